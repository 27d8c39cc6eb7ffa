import { describe, expect, it } from 'vitest';
import { reachedMeshes } from '../../src/engine/draw-walk.ts';
import { newArchive } from '../../src/formats/viper/archive.ts';
import { graphicsFormat, litVertexColumns } from '../../src/formats/viper/graphics.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { filledImage } from '../../src/media/draw.ts';
import { paintedImage } from '../../src/media/image.ts';
import { newMaterial, newObject } from '../../src/media/parts.ts';
import { reversedFaces } from '../../src/mesh/mesh.ts';
import { partsToMesh } from '../../src/assets/mesh.ts';
import { renderScene } from '../../src/render/scene.ts';
import { renderTrack } from '../../src/render/track.ts';
import { gridMesh } from '../../src/assets/shapes.ts';
import { SKY_MEMBERS } from '../../src/assets/sky.ts';
import { imageToTexture } from '../../src/assets/texture.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { BLUE, GREEN, RED, WHITE, largestDifference, pixelAt, quarters, wallPart } from '../support/media.js';
import { listener } from '../support/reporter.js';
import { beanLoop, ribbonScene } from '../support/ribbon-scene.js';

const SKY = [0, 255, 255, 255];
const links = { sibling: -1, child: -1 };
/** It sees from -z to +z each way at distance z. */
const camera = { position: [0, 0, 0], target: [0, 0, 1], fieldOfViewDegrees: 90 };
const expectColour = (actual, expected) =>
  expect(largestDifference(actual, expected), `${actual}`).toBeLessThan(10);
const cornersOf = (image) =>
  [
    [12, 12],
    [28, 12],
    [12, 28],
    [28, 28],
  ].flatMap(([x, y]) => pixelAt(image, x, y));
const middleOf = (image) => pixelAt(image, 20, 20);

function meshNode(texture, part, { bgra = WHITE, ...changes } = {}) {
  const { vertices, ...mesh } = partsToMesh([part], { textureOf: () => texture });
  const lit = {
    ...litVertexColumns.create(4),
    positions: vertices.positions,
    uvs: vertices.uvs,
    colours: Uint8Array.from([bgra, bgra, bgra, bgra].flat()),
  };
  return { kind: 'mesh', ...links, modelHandle: -1, ...mesh, vertices: lit, ...changes };
}

function seen(meshes, pictures = {}, view = {}) {
  const nodes = meshes.map((node, index) => ({
    ...node,
    sibling: index + 1 < meshes.length ? index + 1 : -1,
  }));
  const sky = Object.fromEntries(SKY_MEMBERS.map((name) => [name, filledImage(16, 16, SKY)]));
  const textures = Object.entries({ ...sky, ...pictures }).map(([name, image]) =>
    textureFormat.toMember(name, imageToTexture(image)),
  );
  const archive = newArchive([graphicsFormat.toMember('track.grf', { nodes }), ...textures]);
  return renderTrack(archive, { camera, width: 40, height: 40, ...view });
}

const wall = wallPart({ z: 1.25 });
const farWall = wallPart({ z: 5, half: 4 });

describe('renderTrack', () => {
  it('shows a texture upright and unmirrored, from the front only', () => {
    const pictures = { 'a.tex': quarters(32) };
    expectColour(cornersOf(seen([meshNode('A.TEX', wall)], pictures)), [RED, GREEN, BLUE, WHITE].flat());
    expectColour(
      middleOf(seen([meshNode('a.tex', { ...wall, indices: reversedFaces(wall.indices) })], pictures)),
      SKY,
    );
  });

  it.each([
    ['gone.tex', RED],
    ['a.Tex', BLUE],
    ['', WHITE],
    ['=a.tex', GREEN],
  ])('follows the rule for the name "%s"', (name, colour) => {
    expectColour(middleOf(seen([meshNode(name, wall)], { 'a.tex': filledImage(16, 16, GREEN) })), colour);
  });

  it('multiplies in baked colours, and hides what is behind in either order', () => {
    const nodes = [meshNode('', wall, { bgra: [10, 100, 200, 255] }), meshNode('', farWall)];
    for (const order of [nodes, nodes.toReversed()])
      expect(middleOf(seen(order))).toEqual([200, 100, 10, 255]);
  });

  it('looks through keyed texels and blends alpha ones over what is listed later', () => {
    const pictures = {
      'fence.tex': paintedImage(16, 16, (x) => (x < 8 ? [0, 0, 0, 0] : GREEN)),
      'glass.tex': filledImage(16, 16, [0, 0, 255, 136]),
    };
    expectColour(
      cornersOf(seen([meshNode('fence.tex', wall), meshNode('', farWall)], pictures)),
      [WHITE, GREEN, WHITE, GREEN].flat(),
    );
    expectColour(
      middleOf(seen([meshNode('glass.tex', wall), meshNode('', farWall)], pictures)),
      [119, 119, 255, 255],
    );
  });

  it('draws thin wires in their own colour at any distance', () => {
    const wires = paintedImage(64, 64, (x, y) => (y % 16 === 2 ? WHITE : [0, 0, 0, 0]));
    const fence = wallPart({ positions: Float32Array.of(-1, 1, 1, 9, 1, 12, 9, -1, 12, -1, -1, 1) });
    const { data } = seen([meshNode('a.tex', fence)], { 'a.tex': wires });
    const channel = (index) => data.filter((_, at) => at % 4 === index);
    // The sky and the wires both have full green, and only the wires have red.
    expect([Math.min(...channel(1)), Math.max(...channel(0))]).toEqual([255, 255]);
  });

  it('keeps perspective on a floor that passes under the camera', () => {
    const floor = wallPart({ positions: Float32Array.of(-9, -1, 9, 9, -1, 9, 9, -1, -5, -9, -1, -5) });
    const image = seen([meshNode('a.tex', floor)], { 'a.tex': quarters(256) });
    // The floor's middle is 2 m ahead and 1 m down, which is row 30.
    expectColour(
      [...pixelAt(image, 5, 28), ...pixelAt(image, 5, 31), ...pixelAt(image, 35, 39)],
      [RED, BLUE, WHITE].flat(),
    );
  });

  it('uses the small levels far away', () => {
    const chequers = paintedImage(256, 256, (x, y) => ((x + y) % 2 ? WHITE : [0, 0, 0]));
    expectColour(
      cornersOf(seen([meshNode('a.tex', wall)], { 'a.tex': chequers })),
      Array(4).fill([128, 128, 128, 255]).flat(),
    );
  });

  it.each([1, 2])('turns a billboard of mode %i to the camera, and drops it far away', (mode) => {
    const facingZ = wallPart({ half: 20, indices: reversedFaces(wall.indices) });
    const board = (x) => [meshNode('', facingZ, { kind: 'placed', mode, id: 0, position: [x, 0, 0] })];
    const east = { camera: { ...camera, target: [1, 0, 0] } };
    expectColour(middleOf(seen(board(100), {}, east)), WHITE);
    expectColour(middleOf(seen(board(301), {}, east)), SKY);
  });

  it('stands a wobble upright', () => {
    const lying = wallPart({ positions: Float32Array.of(-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1) });
    const node = meshNode('a.tex', lying, { kind: 'placed', mode: 4, id: 0, position: [0, 0, 1.25] });
    expectColour(cornersOf(seen([node], { 'a.tex': quarters(32) })), [RED, GREEN, BLUE, WHITE].flat());
  });

  it.each([
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
  ])('has the first sky tile toward (%i, %i), with the second on its right', (x, z) => {
    const tiles = Object.fromEntries(
      [RED, GREEN, BLUE, WHITE].map((colour, index) => [SKY_MEMBERS[index], filledImage(16, 16, colour)]),
    );
    const image = seen([{ kind: 'group', type: 0, ...links }], tiles, {
      camera: { ...camera, target: [x, 0, z] },
    });
    expectColour(
      [12, 20, 28].flatMap((column) => pixelAt(image, column, 17)),
      [WHITE, RED, GREEN].flat(),
    );
  });

  it('has a menu view, a driver view and a plan of a built track', () => {
    const { archive } = compileTrack(ribbonScene(beanLoop()), listener());
    const menu = renderTrack(archive);
    expect([menu.width, menu.height]).toEqual([180, 120]);
    const [driver, further, above] = [
      { kind: 'driver' },
      { kind: 'driver', metres: 400 },
      { kind: 'above' },
    ].map((view) => renderTrack(archive, { width: 60, ...view }));
    expect(pixelAt(driver, 30, 44)).not.toEqual(pixelAt(driver, 30, 0));
    expect(largestDifference(driver.data, further.data)).toBeGreaterThan(20);
    expect(largestDifference(above.data, filledImage(60, 45, pixelAt(above, 0, 0)).data)).toBeGreaterThan(20);
  });
});

describe('the draw walk', () => {
  const isReached = (parent, viewpoint) =>
    reachedMeshes({ nodes: [{ ...links, child: 1, ...parent }, meshNode('', wall)] }, viewpoint).length === 1;
  const north = { position: [0, 0, 0], forward: [0, 0, 1] };

  it('culls spheres by depth alone', () => {
    const centres = [
      [9000, 0, 0],
      [0, 0, -10],
      [0, 0, -11],
      [0, 0, 1159],
      [0, 0, 1160],
    ];
    expect(
      centres.map((centre) => isReached({ kind: 'sphere', culls: 1, centre, radius: 10 }, north)),
    ).toEqual([true, true, false, true, false]);
  });

  it('chooses bands by distance, and the nearest ones for a whole track', () => {
    const bands = [
      [0, 100],
      [100, 200],
      [-1, 200],
    ].map(([near, far]) => ({ kind: 'band', centre: [100, 0, 0], near, far }));
    expect(bands.map((band) => isReached(band, north))).toEqual([false, true, false]);
    expect(bands.map((band) => isReached(band))).toEqual([true, false, false]);
  });

  it('ends on a tree that links back', () => {
    expect(
      reachedMeshes({
        nodes: [{ kind: 'group', sibling: -1, child: 1 }, meshNode('', wall, { sibling: 1 })],
      }),
    ).toHaveLength(1);
  });
});

describe('renderScene', () => {
  const picture = (changes, view) =>
    renderScene(
      { objects: [newObject('wall', [wallPart({ material: newMaterial('', changes) })])] },
      {
        width: 40,
        height: 40,
        yawDegrees: 180,
        pitchDegrees: 0,
        shadow: false,
        background: [0, 0, 0, 0],
        ...view,
      },
    );

  it('frames the model, and leaves a transparent background so', () => {
    const image = picture({ texture: { name: 'a', image: quarters(30) }, finish: 'luminous' });
    expectColour(cornersOf(image), [RED, GREEN, BLUE, WHITE].flat());
    expect([pixelAt(image, 1, 20)[3], pixelAt(image, 4, 20)[3]]).toEqual([0, 255]);
  });

  it('draws more faces than can wait for their colours at once', () => {
    const material = newMaterial('', { texture: { name: 'a', image: quarters(30) }, finish: 'luminous' });
    const fine = gridMesh([200, 200], material, (u, v) => [u, -v, 0]);
    const view = { width: 160, height: 160, yawDegrees: 180, pitchDegrees: 0, shadow: false };
    const corners = (image) => [40, 120].flatMap((y) => [40, 120].flatMap((x) => pixelAt(image, x, y)));
    expectColour(
      corners(renderScene({ objects: [newObject('wall', [fine])] }, view)),
      [RED, GREEN, BLUE, WHITE].flat(),
    );
  });

  it('lights matt faces, and shows the back only of double-sided ones', () => {
    const [grey] = middleOf(picture({}));
    expect(grey > 150 && grey < 240).toBe(true);
    expect(middleOf(picture({}, { yawDegrees: 0 }))[3]).toBe(0);
    expect(middleOf(picture({ doubleSided: true }, { yawDegrees: 0 }))).toEqual(middleOf(picture({})));
  });
});
