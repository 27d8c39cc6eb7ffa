import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { distance, pointAt } from '../../src/geometry/vector.ts';
import { convertFile } from '../../src/jobs/convert/convert.ts';
import { newIo, openDocument } from '../../src/media/gltf/document.ts';
import { readModel, writeGlb } from '../../src/media/model-file.ts';
import { newMaterial, newObject, partsOf } from '../../src/media/parts.ts';
import { merged } from '../../src/mesh/merge.ts';
import { vertexCountOf } from '../../src/mesh/mesh.ts';
import { linearToScreen } from '../../src/media/srgb.ts';
import { blender, lacksBlender } from '../support/media.js';
import { listener } from '../support/reporter.js';
import { run, scratchFolder } from '../support/run.js';

/** Five by three squares of a metre, from `south` northward, with other light at each vertex. */
function field(south) {
  const places = Array.from({ length: 24 }, (_, at) => [at % 6, 0, south + Math.floor(at / 6)]);
  const squares = [...places.keys()].filter((at) => at % 6 < 5 && at < 18);
  return {
    positions: Float32Array.from(places.flat()),
    indices: Uint32Array.from(squares.flatMap((at) => [0, 6, 7, 0, 7, 1].map((step) => at + step))),
    colours: Uint8Array.from(places.flatMap(([x, , z]) => [255 - 30 * x, 255 - 25 * z, 255, 255])),
    material: newMaterial(`field ${south}`, { finish: 'luminous' }),
  };
}
const fields = { objects: [newObject('fields', [field(0), field(3)])] };

const cornersOf = (scene) => {
  const { positions, indices, colours } = merged(partsOf(scene));
  return Array.from(indices, (vertex) => ({
    place: pointAt(positions, vertex),
    colour: [...colours.subarray(4 * vertex, 4 * vertex + 3)],
  }));
};

describe('a GLB with vertex colours', () => {
  it('keeps its faces joined, so that moving a point tears nothing', async () => {
    const input = inputAmong({ name: 'a.glb', bytes: await writeGlb(fields) });
    const [first] = (await openDocument(input)).getRoot().listMeshes()[0].listPrimitives();
    expect(first.getAttribute('POSITION').getCount()).toBe(24);
    const scene = await readModel(input);
    expect(cornersOf(scene)).toEqual(cornersOf(fields));
    expect(vertexCountOf(partsOf(scene))).toBe(48);
  });

  /** As it comes back from a program that makes `change` to each primitive. */
  async function readAfter(change, reporter) {
    const document = await openDocument(inputAmong({ name: 'a.glb', bytes: await writeGlb(fields) }));
    document.getRoot().listMeshes()[0].listPrimitives().forEach(change);
    return readModel(inputAmong({ name: 'a.glb', bytes: await newIo().writeBinary(document) }), reporter);
  }

  it('gets them back if the export leaves them out', async () => {
    const reporter = listener();
    const scene = await readAfter((primitive) => primitive.setAttribute('COLOR_0', null), reporter);
    expect(cornersOf(scene)).toEqual(cornersOf(fields));
    expect(reporter.notes).toEqual([expect.stringMatching(/left out the vertex colours of "fields"/)]);
  });

  it('takes them as painted in any other program', async () => {
    const scene = await readAfter((primitive) =>
      primitive.getAttribute('COLOR_0').setElement(0, [1, 0, 0, 1]),
    );
    const isFirstVertex = ({ place }, at) => distance(place, [0, 0, at < 90 ? 0 : 3]) === 0;
    const painted = cornersOf(fields).map((it, at) =>
      isFirstVertex(it, at) ? { ...it, colour: [255, 0, 0] } : it,
    );
    expect(cornersOf(scene)).toEqual(painted);
  });
});

const lacksFault = lacksBlender || !run('blender', ['--version']).stdout.includes('Blender 3.4');

describe.skipIf(lacksFault)('vertex colours from Blender 3.4', () => {
  const converted = ['converted brushed', 'merged brushed converted'];
  const restored = ['untouched', 'merged', 'merged cut', 'subdivided', 'cut', 'flipped'];
  const lost = ['whitened', 'merged whitened', 'subdivided brushed'];
  const soundBalls = ['POINT FLOAT_COLOR graded 1', 'POINT FLOAT_COLOR graded 2'];
  const plainBall = 'CORNER BYTE_COLOR plain 1';
  const lostBall = 'CORNER BYTE_COLOR graded 1';
  const files = new Map();

  beforeAll(async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'in.glb'), await writeGlb(fields));
    const edits = [...converted, ...restored, ...lost];
    const balls = [...soundBalls, plainBall, lostBall];
    const script = readFileSync(fileURLToPath(new URL('blender-colours.py', import.meta.url)), 'utf8');
    const calls = [...edits.map((name) => `edited("${name}")`), ...balls.map((name) => `made("${name}")`)];
    blender([script, ...calls].join('\n'), folder);
    for (const name of [...edits, ...balls]) {
      const [bytes, truth] = ['glb', 'json'].map((kind) => readFileSync(join(folder, `${name}.${kind}`)));
      files.set(name, { input: inputAmong({ name: 'a.glb', bytes }), truth: JSON.parse(truth) });
    }
  }, 120_000);

  /** Gives what was reported. */
  async function expectColoursAsInBlender(name) {
    const { input, truth } = files.get(name);
    const reporter = listener();
    const corners = cornersOf(await readModel(input, reporter));
    const isSame = (corner, { place, linear }) =>
      distance(corner.place, place) < 1e-3 &&
      linear.every((share, channel) => Math.abs(255 * linearToScreen(share) - corner.colour[channel]) < 1.5);
    expect(corners.filter((corner) => !truth.some((real) => isSame(corner, real)))).toEqual([]);
    expect(truth.filter((real) => !corners.some((corner) => isSame(corner, real)))).toEqual([]);
    return reporter.heard;
  }

  it.each([...converted, ...soundBalls])('arrive as they were: %s', async (name) => {
    expect(await expectColoursAsInBlender(name)).toEqual([]);
  });

  it.each(restored)('are put back on a mesh that was %s', async (name) => {
    expect(await expectColoursAsInBlender(name)).toEqual([
      expect.stringMatching(/"fields", so Paddock put back/),
    ]);
  });

  it('arrive where there is only one', async () => {
    expect(await expectColoursAsInBlender(plainBall)).toEqual([expect.stringMatching(/only one/)]);
  });

  it.each([...lost, lostBall])('are refused where they are lost: %s', async (name) => {
    await expect(readModel(files.get(name).input)).rejects.toThrow(
      /vertex colours of "(fields|Sphere)".*mixes up.*domain Vertex and type Color/s,
    );
  });

  it('do not stop a mesh that has no use for them', async () => {
    expect((await convertFile(files.get(lostBall).input, 'ball.mod'))[0].name).toBe('ball.mod');
  });
});
