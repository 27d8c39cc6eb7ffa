import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { encodeText } from '../../src/base/text.ts';
import { reachedMeshes } from '../../src/engine/draw-walk.ts';
import { graphicsFormat } from '../../src/formats/viper/graphics.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { convertFile } from '../../src/jobs/convert/convert.ts';
import { filledImage } from '../../src/media/draw.ts';
import { writeGlb } from '../../src/media/model-file.ts';
import { rejoined, withTwinFacesApart } from '../../src/media/modeller.ts';
import { newMaterial, newObject } from '../../src/media/parts.ts';
import { encodePng } from '../../src/media/png.ts';
import { partsToMesh } from '../../src/assets/mesh.ts';
import { textureToImage } from '../../src/assets/texture.ts';
import { editableToGraphics } from '../../src/track/edit/graphics.ts';
import { samples as dofSamples } from '../formats/samples/dof.js';
import { expectSameBytes } from '../support/bytes.js';
import { RED, blender, lacksBlender, pixelAt, quarters, wallPart } from '../support/media.js';
import { listener } from '../support/reporter.js';
import { scratchFolder } from '../support/run.js';

const convert = (name, bytes, output, options, reporter) =>
  convertFile(inputAmong({ name, bytes }), output, options, reporter);

/** A wall that shows from both sides, with a different grey at each corner. */
const twoSided = wallPart({
  indices: Uint32Array.of(2, 3, 0, 0, 1, 2, 0, 2, 1, 0, 3, 2),
  colours: Uint8Array.from([40, 90, 160, 250].flatMap((grey) => [grey, grey, grey, 255])),
  material: newMaterial('wall.tex', { finish: 'luminous' }),
});

describe('vertices on the way through a modeller', () => {
  it('gives a face that backs on to another its own, and joins them again', () => {
    const apart = withTwinFacesApart(twoSided);
    expect([...apart.indices]).toEqual([2, 3, 0, 0, 1, 2, 4, 5, 6, 7, 8, 9]);
    expect(rejoined(apart)).toEqual(twoSided);
  });

  it('joins normals that differ by rounding, and keeps a crease', () => {
    const { indices } = rejoined({
      positions: new Float32Array(9),
      normals: Float32Array.of(0, 1, 0, 0.01, 1, 0, 0.2, 1, 0),
      indices: Uint32Array.of(0, 1, 2),
    });
    expect([...indices]).toEqual([0, 0, 1]);
  });
});

describe.skipIf(lacksBlender)('a trip through Blender', () => {
  it('changes only what was edited, and keeps back faces and baked light', async () => {
    const textureOf = () => 'wall.tex';
    const files = {
      'still.mod': meshFormat.toFile(partsToMesh([twoSided])),
      'still.grf': graphicsFormat.toFile(
        editableToGraphics({ objects: [newObject('a', [twoSided])] }, textureOf),
      ),
    };
    files['moved.grf'] = files['still.grf'];
    const folder = scratchFolder();
    for (const [name, bytes] of Object.entries(files)) {
      writeFileSync(join(folder, `${name}.glb`), (await convert(name, bytes, 'a.glb'))[0].bytes);
    }
    const script = `
import glob
for name in glob.glob('*.glb'):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=name)
    if name.startswith('moved'): bpy.data.objects[0].location.z += 5
    bpy.ops.export_scene.gltf(filepath=name)`;
    blender(script, folder);

    async function broughtBack(name) {
      const glb = new Uint8Array(readFileSync(join(folder, `${name}.glb`)));
      return (await convert('a.glb', glb, name, { like: { name, bytes: files[name] } }))[0].bytes;
    }
    expectSameBytes(await broughtBack('still.mod'), files['still.mod']);
    expectSameBytes(await broughtBack('still.grf'), files['still.grf']);

    const [{ faces, vertices }] = reachedMeshes(graphicsFormat.read(await broughtBack('moved.grf')).content);
    const corners = Array.from({ length: vertices.colours.length / 4 }, (_, vertex) =>
      [...vertices.positions.subarray(3 * vertex, 3 * vertex + 2), vertices.colours[4 * vertex]].join(),
    );
    expect(faces.indices).toHaveLength(12);
    expect(corners.sort()).toEqual(['-1,4,250', '-1,6,40', '1,4,160', '1,6,90']);
  });
});

describe('what convert assumes', () => {
  it('says how it took the axes of an OBJ ground, unless it was told', async () => {
    const obj = encodeText('usemtl surface0\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n');
    const [guessing, told] = [listener(), listener()];
    await convert('a.obj', obj, 'a.bpp', {}, guessing);
    await convert('a.obj', obj, 'a.bpp', { gameFrame: true }, told);
    expect([guessing.heard, told.heard]).toEqual([[expect.stringMatching(/z is negated.*--game-frame/)], []]);
  });

  it('warns when a new picture has lost the transparency of the old', async () => {
    const [like] = await convert('a.png', encodePng(filledImage(16, 16, [0, 0, 0, 0])), 'a.tex');
    const reporter = listener();
    await convert('a.png', encodePng(filledImage(16, 16, RED)), 'a.tex', { like }, reporter);
    expect(reporter.heard).toEqual([expect.stringMatching(/but the picture has none/)]);
  });

  it('names a nameless picture after its mesh', async () => {
    const material = newMaterial('paint', { texture: { name: 'Image_0', image: quarters(16) } });
    const glb = await writeGlb({ objects: [newObject('a', [wallPart({ material })])] });
    expect((await convert('a.glb', glb, 'cone.mod')).map(({ name }) => name)).toEqual([
      'cone.mod',
      'cone_t.tex',
    ]);
  });

  it.each([
    ['paint', 'wall.tex'],
    ['wall.tex', 'wallff00ff.tex'],
  ])('multiplies the picture of the material %s by its colour, as %s', async (name, textureName) => {
    const texture = { name: 'wall', image: quarters(16) };
    const material = newMaterial(name, { texture, colour: [1, 0, 1, 1] });
    const glb = await writeGlb({ objects: [newObject('a', [wallPart({ material })])] });
    const [, file] = await convert('a.glb', glb, 'cone.mod');
    expect(file.name).toBe(textureName);
    expect(pixelAt(textureToImage(textureFormat.read(file.bytes).content), 15, 15)).toEqual([
      255, 0, 255, 255,
    ]);
  });

  it('says that a .mod has no place for vertex colours', async () => {
    const reporter = listener();
    await convert('a.glb', await writeGlb({ objects: [newObject('a', [twoSided])] }), 'a.mod', {}, reporter);
    expect(reporter.warnings).toEqual([expect.stringMatching(/cannot hold vertex colours/)]);
  });

  it("turns a .dof into a mesh in the game's frame", async () => {
    const [{ bytes }] = await convert('road.dof', dofSamples['racer/dof'][0], 'road.mod');
    const { vertices, materials } = meshFormat.read(bytes).content;
    expect([Math.min(...vertices.positions), materials[0].texture]).toEqual([-1, 'road.tex']);
  });
});
