import { validateBytes } from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { readArchive } from '../../src/formats/viper/archive.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { boundsOf, faceNormal, pointAt } from '../../src/geometry/vector.ts';
import { readModel, writeGlb, writeObj } from '../../src/media/model-file.ts';
import { newMaterial, newObject, partsOf } from '../../src/media/parts.ts';
import { vertexCountOf } from '../../src/mesh/mesh.ts';
import { withVertices } from '../../src/mesh/select.ts';
import { readInput } from '../../src/node/files.ts';
import { groundToScene, sceneToGround } from '../../src/assets/ground.ts';
import { meshToParts, partsToMesh, textureNameOf } from '../../src/assets/mesh.ts';
import { simplifyParts } from '../../src/mesh/simplify.ts';
import { imageToTexture } from '../../src/assets/texture.ts';
import { trackToScene } from '../../src/assets/track-model.ts';
import { errorFrom } from '../support/bytes.js';
import { largestDifference, quarters, wallPart } from '../support/media.js';
import { listener } from '../support/reporter.js';
import { lacksShared, sampleBytes, samplePath } from '../support/shared.js';

const through = {
  GLB: async (scene) => readModel(inputAmong({ name: 'a.glb', bytes: await writeGlb(scene) })),
  OBJ: (scene) => writeObj(scene, 'a.obj').then((files) => readModel(inputAmong(files[0], files))),
};
const textured = (name, changes) =>
  wallPart({ material: newMaterial('m', { texture: { name }, ...changes }) });

describe('game meshes', () => {
  const mesh = partsToMesh([textured('=Body.png'), textured('lamp.png'), wallPart({ z: 2 })]);
  Object.assign(mesh.materials[0], { shading: 1, blending: 1, group: 9, unknown: 77, padding: 5 });
  Object.assign(mesh.materials[1], { shading: 2 });

  it('gives each material its own ranges, and every vertex a unit normal', () => {
    expect(mesh.materials[2]).toMatchObject({
      texture: '',
      vertexStart: 8,
      vertexEnd: 12,
      faceStart: 4,
      faceEnd: 6,
    });
    expect([...mesh.faces.indices.subarray(12)]).toEqual([8, 9, 10, 8, 10, 11]);
    expect(largestDifference(pointAt(mesh.vertices.normals, 11), [0, 0, -1])).toBe(0);
  });

  it.each(['GLB', 'OBJ'])(
    'comes back from %s with the same bytes, with its pictures or without',
    async (kind) => {
      for (const lookUp of [undefined, () => imageToTexture(quarters(16))]) {
        const back = await through[kind]({ objects: [newObject('car', meshToParts(mesh, lookUp))] });
        expect(meshFormat.toFile(partsToMesh(partsOf(back)))).toEqual(meshFormat.toFile(mesh));
      }
    },
  );

  it('takes flags from the mesh it replaces when another program has dropped them', () => {
    expect(partsToMesh([textured('=body.png')], { like: mesh }).materials[0]).toMatchObject({
      shading: 1,
      unknown: 77,
    });
  });

  it('follows a change of finish made in another program', () => {
    const [part] = meshToParts(mesh);
    part.material.finish = 'luminous';
    expect(partsToMesh([part], { like: mesh }).materials[0]).toMatchObject({ shading: 2, unknown: 77 });
  });

  it.each(['C:\\art\\body.png', 'body.png.001', 'body.tex.png', 'body'])(
    'names the texture of %s',
    (name) => {
      expect(textureNameOf(textured(name).material)).toBe('body.tex');
    },
  );

  it('refuses what the game could not load', () => {
    expect(errorFrom(() => partsToMesh([textured('twelve_chars.png')])).message).toMatch(/too long/);
    expect(errorFrom(() => partsToMesh([])).message).toMatch(/no triangles/);
  });

  it.skipIf(lacksShared)('agrees with vrmod both ways', async () => {
    const theirs = meshFormat.read(sampleBytes('peer', 'models', 'letter.mod')).content;
    const ours = partsToMesh(
      partsOf(await readModel(await readInput(samplePath('peer', 'models', 'letter.obj')))),
    );
    expect(ours.materials).toMatchObject(theirs.materials);
    expect(ours.faces).toEqual(theirs.faces);
    for (const column of ['positions', 'normals', 'uvs'])
      expect(largestDifference(ours.vertices[column], theirs.vertices[column])).toBeLessThan(1e-5);
  });

  it.skipIf(lacksShared)("exports vrmod's track as a valid, textured GLB", async () => {
    const scene = trackToScene(readArchive(sampleBytes('peer', 'track', 'kidney.tra')));
    expect(partsOf(scene).every(({ material }) => material.texture.image)).toBe(true);
    const { issues } = await validateBytes(await writeGlb(scene));
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  });
});

describe('simplifying', () => {
  /** A unit ball, with uvs that follow x and y. */
  function ball(steps) {
    const [positions, indices] = [[], []];
    for (let row = 0; row <= steps; row++) {
      for (let column = 0; column < steps; column++) {
        const [down, round] = [(Math.PI * row) / steps, (2 * Math.PI * column) / steps];
        positions.push(Math.sin(down) * Math.cos(round), Math.cos(down), Math.sin(down) * Math.sin(round));
        const [here, next] = [row * steps + column, row * steps + ((column + 1) % steps)];
        if (row < steps) indices.push(here, next, next + steps, here, next + steps, here + steps);
      }
    }
    const points = Float32Array.from(positions);
    return wallPart({
      positions: points,
      indices: Uint32Array.from(indices),
      uvs: points.filter((_, at) => at % 3 < 2),
    });
  }
  const smooth = ball(40);
  const loose = withVertices(
    smooth,
    smooth.indices,
    smooth.indices.map((_, at) => at),
  );
  const flatShaded = {
    ...loose,
    normals: loose.positions.map((_, at) => loose.positions[at - (at % 9) + (at % 3)]),
  };
  const islandForEachFace = { ...loose, uvs: loose.uvs.map((_, at) => Math.floor(at / 6) / 4000) };

  it.each([
    ['smooth', smooth],
    ['flat-shaded', flatShaded],
    ['many-island', islandForEachFace],
  ])('uses the budget and keeps the outline of a %s model', async (_, part) => {
    const result = await simplifyParts([part], 300);
    expect(vertexCountOf(result)).toBeLessThanOrEqual(300);
    expect(vertexCountOf(result)).toBeGreaterThan(240);
    const { min, max } = boundsOf([result[0].positions]);
    expect(largestDifference([...min, ...max], [-1, -1, -1, 1, 1, 1])).toBeLessThan(0.15);
  });

  it('keeps uvs where they were, and never stretches a face between two islands', async () => {
    const [{ positions, uvs }] = await simplifyParts([flatShaded], 200);
    expect(
      largestDifference(
        uvs,
        positions.filter((_, at) => at % 3 < 2),
      ),
    ).toBeLessThan(1e-6);
    const [patchy] = await simplifyParts([islandForEachFace], 200);
    expect(
      patchy.indices.every(
        (vertex, at) => patchy.uvs[2 * vertex] === patchy.uvs[2 * patchy.indices[at - (at % 3)]],
      ),
    ).toBe(true);
  });

  it.each([3, 10, 100])('reaches %i vertices from many loose pieces', async (budget) => {
    const count = vertexCountOf(
      await simplifyParts(
        Array.from({ length: 200 }, (_, z) => wallPart({ z })),
        budget,
      ),
    );
    expect(count).toBeLessThanOrEqual(budget);
    expect(count).toBeGreaterThan(0);
  });
});

describe('the ground as a scene', () => {
  const vertices = Float32Array.of(0, 1, 0, 0, 1, 4, 4, 1, 0, 9, 0, 0, 12, 0, 0, 9, 0, 4);

  it.each(['GLB', 'OBJ'])('keeps its codes through %s, with every face up', async (kind) => {
    const scene = groundToScene({ triangles: { vertices, surfaces: Int16Array.of(10, 16) } });
    const { corners, surfaces } = sceneToGround(await through[kind](scene));
    expect([...surfaces]).toEqual([10, 16]);
    expect(corners.subarray(0, 9)).toEqual(vertices.subarray(0, 9));
    expect(faceNormal(...[3, 4, 5].map((corner) => pointAt(corners, corner)))[1]).toBe(12);
  });

  it('says which materials it took as road', () => {
    const reporter = listener();
    const parts = ['Surface_20.001', 'tarmac'].map((name) => wallPart({ material: newMaterial(name) }));
    expect([...sceneToGround({ objects: [newObject('a', parts)] }, reporter).surfaces]).toEqual([
      20, 20, 0, 0,
    ]);
    expect(reporter.heard).toEqual([expect.stringContaining('"tarmac"')]);
  });
});
