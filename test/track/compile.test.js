import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Cache } from '../../src/base/cache.ts';
import { silent } from '../../src/base/reporter.ts';
import { readObjects } from '../../src/engine/objects.ts';
import { findMember } from '../../src/formats/viper/archive.ts';
import { graphicsFormat, isMeshNode } from '../../src/formats/viper/graphics.ts';
import { tableFormat } from '../../src/formats/viper/table.ts';
import { renderTrack } from '../../src/render/track.ts';
import { compileTrack, draftTrack } from '../../src/track/compile/compile.ts';
import { compileGraphics } from '../../src/track/compile/graphics.ts';
import { errorFrom, expectSameBytes } from '../support/bytes.js';
import { beanLoop, ribbonScene } from '../support/ribbon-scene.js';
import { scratchFolder } from '../support/run.js';
import { lacksShared, referee } from '../support/shared.js';

const panel = (changes) => ({
  texture: 'tarmac.tex',
  positions: [-0.5, 0, 0.1, 0.5, 0, 0.1, 0, 2, 0.1],
  uvs: [0, 1, 1, 1, 0.5, 0],
  indices: [0, 1, 2],
  ...changes,
});

/** The bean, with one of each kind of prop on its verge. */
function furnishedScene() {
  const scene = ribbonScene(beanLoop());
  const verge = (index) => {
    const corners = scene.ground.corners.slice(18 * index, 18 * index + 3);
    return [...corners];
  };
  const [x, , z] = scene.ground.corners.slice(18 * 200);
  return {
    ...scene,
    signs: [{ foot: verge(100), height: 2, radius: 0.2, visuals: [panel()] }],
    billboards: [{ position: verge(150), isUpright: true, visuals: [panel()] }],
    solids: [{ kind: 'sphere', centre: verge(120), radius: 0.5 }],
    obstacles: [
      {
        shape: 'cube',
        model: 'crate.mod',
        visuals: [
          panel(),
          { ...panel(), positions: Array.from(panel().positions, (metres) => metres + 0.5) },
        ],
        position: [x + 0.5, z + 0.5],
        yawDegrees: 30,
        massKilograms: 10,
      },
    ],
    cameras: [{ position: [0, 20, 0], direction: [1, -0.2, 0] }],
  };
}

describe('a compiled track', () => {
  let track;
  beforeAll(() => (track = compileTrack(furnishedScene())));

  it('looks as its draft did, at the start and round the obstacle', () => {
    const scene = furnishedScene();
    const draft = draftTrack(scene, silent, new Cache()).toPicture();
    const [x, y, z] = scene.ground.corners.slice(18 * 200);
    for (const view of [{}, { camera: { position: [x + 1, y + 4, z + 8], target: [x, y, z] } }])
      expectSameBytes(renderTrack(draft, view).data, renderTrack(track.archive, view).data);
  });

  it.each([
    [0, [1, 1]],
    [40, [0, 1]],
  ])('that climbs %d m culls its road and its trees as %j', (climb, expected) => {
    const scene = ribbonScene(beanLoop());
    scene.centreline[100].position[1] += climb;
    scene.visuals.push(panel({ texture: 'tree.tex' }));
    scene.textures.set('tree.tex', { ...scene.textures.get('lawn.tex'), transparency: 'keyed' });
    const draft = draftTrack(scene, silent, new Cache()).toPicture();
    const { nodes } = graphicsFormat.fromMember(findMember(draft, 'track.grf'));
    const sphereOf = (texture) => nodes.find(({ child }) => nodes[child]?.materials?.[0].texture === texture);
    expect(['tarmac.tex', 'tree.tex'].map((texture) => sphereOf(texture).culls)).toEqual(expected);
  });

  it('has the 15 members, its textures and its obstacle', () => {
    const expected = `aidef.ccs camera.tab crate.mod default.ili lawn.tex rdefault.ili sky1.tex sky2.tex sky3.tex sky4.tex
      tarmac.tex track.bpp track.bsp track.grf track.ild track.obt track.sol Trackmap.stp`;
    expect(new Set(track.archive.members.map(({ name }) => name))).toEqual(new Set(expected.split(/\s+/)));
  });

  it('has the same bytes every time', () => {
    expectSameBytes(compileTrack(furnishedScene()).bytes, track.bytes);
  });

  it('gives masses in pounds, and each gate its left post first', () => {
    const objects = readObjects(tableFormat.fromMember(findMember(track.archive, 'track.obt')));
    expect(objects.find(({ kind }) => kind === 'obstacle').massPounds).toBeCloseTo(22.05, 1);
    // The lap starts heading north, so left is west.
    expect(objects[0].left[0]).toBeLessThan(objects[0].right[0] - 20);
  });

  it("stores a sign's model in its tube's frame", () => {
    const { nodes } = graphicsFormat.fromMember(findMember(track.archive, 'track.grf'));
    const { vertices, id } = nodes.find(({ mode }) => mode === 4);
    expect([id, ...vertices.positions.slice(6)]).toEqual([0, 0, Math.fround(0.1), -2]);
  });

  it.skipIf(lacksShared)('gets no error from the referee', () => {
    const file = join(scratchFolder(), 'bean.tra');
    writeFileSync(file, track.bytes);
    expect(referee(file).errors).toBe(0);
  });
});

it('refuses a wall across the road, and says where', () => {
  const scene = ribbonScene(beanLoop());
  const centre = scene.centreline[150].position;
  scene.solids.push({
    kind: 'box',
    centre,
    axes: [
      [0, 0, -1],
      [0, 1, 0],
      [1, 0, 0],
    ],
    halfExtents: [0.3, 3, 15],
  });
  const { position } = errorFrom(() => compileTrack(scene)).place;
  expect(Math.hypot(position[0] - centre[0], position[2] - centre[2])).toBeLessThan(20);
});

describe('graphics', () => {
  const meshesOf = (visuals) =>
    compileGraphics({ visuals, billboards: [], signs: [] }).nodes.filter(isMeshNode);

  it('are cut to the vertex limit without losing a triangle', () => {
    const meshes = meshesOf(ribbonScene(beanLoop()).visuals);
    expect(Math.max(...meshes.map(({ vertices }) => vertices.unused.length))).toBeLessThanOrEqual(500);
    expect(meshes.reduce((sum, { faces }) => sum + faces.spare.length, 0)).toBe(1800);
  });

  it('store colours blue first, darker on the side away from the sun', () => {
    const colours = [200, 100, 50, 255, 200, 100, 50, 255, 200, 100, 50, 255];
    const firstColour = (changes) => [
      ...meshesOf([panel({ colours, ...changes })])[0].vertices.colours.slice(0, 4),
    ];
    expect(() => firstColour({ colours: colours.slice(3) })).toThrow('four colour values');
    expect(firstColour({ isLit: true })).toEqual([50, 100, 200, 255]);
    expect(firstColour({ indices: [0, 1, 2] })[2]).toBeLessThan(firstColour({ indices: [0, 2, 1] })[2]);
  });
});
