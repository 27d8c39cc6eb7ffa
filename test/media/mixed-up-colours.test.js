import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { withColoursUnmixed } from '../../src/media/mixed-up-colours.ts';
import { readModel, writeGlb } from '../../src/media/model-file.ts';
import { newObject, withFaces } from '../../src/media/parts.ts';
import { objectAt } from '../../src/media/transform.ts';
import { errorFrom } from '../support/bytes.js';
import { blender, lacksBlender, wallPart } from '../support/media.js';
import { listener } from '../support/reporter.js';
import { scratchFolder } from '../support/run.js';

const greys = (...levels) => Uint8Array.from(levels.flatMap((grey) => [grey, grey, grey, 255]));
const wall = (...levels) =>
  wallPart({ indices: Uint32Array.of(2, 3, 0, 0, 1, 2), colours: greys(...levels) });
const original = newObject('wall', [wall(40, 90, 160, 250)]);
const coloursOf = (object, before = original) => withColoursUnmixed(object, before)[0].colours;

describe('colours from Blender 3.4', () => {
  it('come back corner for corner on a mesh that was only reshaped', () => {
    const mixed = wall(160, 40, 250, 40);
    const turned = { ...mixed, positions: mixed.positions.map((metres) => -3 * metres) };
    expect(coloursOf(newObject('wall', [turned]))).toEqual(greys(40, 90, 160, 250));
  });

  it('come from the nearest old vertex where faces are gone, also after a move', () => {
    const half = withFaces(wall(160, 40, 250, 40), [0]);
    const moved = objectAt('wall', [half], { position: [9, 0, 0], axes: original.axes });
    expect(coloursOf(moved)).toEqual(greys(40, 160, 250));
  });

  it.each([7, 250])('keep one colour, %i, painted all over', (grey) => {
    const painted = wall(grey, grey, grey, grey);
    expect(coloursOf(newObject('wall', [painted]))).toEqual(painted.colours);
  });

  it('are not taken for painted when only the first corners are alike', () => {
    const before = newObject('wall', [wall(40, 90, 40, 40)]);
    expect(coloursOf(newObject('wall', [wall(40, 40, 40, 40)]), before)).toEqual(greys(40, 90, 40, 40));
  });

  it('are refused where part was painted', () => {
    const { message } = errorFrom(() => coloursOf(newObject('wall', [wall(160, 7, 250, 40)])));
    expect(message).toMatch(/"wall" has new vertex colours.*domain Vertex and type Color/);
  });

  it.skipIf(lacksBlender)(
    'are right, with no warning, once they are converted as the message says',
    async () => {
      const folder = scratchFolder();
      writeFileSync(join(folder, 'in.glb'), await writeGlb({ objects: [original] }));
      blender(
        `
bpy.ops.import_scene.gltf(filepath='in.glb')
bpy.ops.export_scene.gltf(filepath='plain.glb')
mesh = bpy.context.object.data
mesh.attributes.active = mesh.color_attributes[0]
bpy.ops.geometry.attribute_convert(domain='POINT', data_type='FLOAT_COLOR')
bpy.ops.export_scene.gltf(filepath='converted.glb')`,
        folder,
      );
      const read = async (name, reporter) =>
        (await readModel(inputAmong({ name, bytes: readFileSync(join(folder, name)) }), reporter)).objects[0];
      const reporter = listener();
      const converted = await read('converted.glb', reporter);
      expect(converted.parts[0].colours).toEqual(greys(40, 90, 160, 250));
      expect([converted.hasMixedUpColours, reporter.heard]).toEqual([undefined, []]);
      expect(coloursOf(await read('plain.glb'))).toEqual(greys(40, 90, 160, 250));
    },
  );
});
