// Simplifying a body in its own faces: what must stay closed, lit from the right side, and in its place.
import { describe, expect, it } from 'vitest';
import { sumBy } from '../../src/base/collections.ts';
import { silent } from '../../src/base/reporter.ts';
import { chartsOf } from '../../src/car/body/charts.ts';
import { withCracksLined, withoutLining } from '../../src/car/body/lining.ts';
import { withoutBuriedFaces } from '../../src/car/fit/buried-faces.ts';
import { coveredPixels, orthoView, renderLayers, renderView } from '../../src/car/raster/id-buffer.ts';
import { withRimsTucked } from '../../src/mesh/rims.ts';
import { withSeenBacks } from '../../src/car/body/back-faces.ts';
import { withCloseUps } from '../../src/car/body/close-ups.ts';
import { withPlainIslandsJoined } from '../../src/car/body/islands.ts';
import { ownFacesOf } from '../../src/car/body/own-faces.ts';
import { meshOfParts, originOfFace } from '../../src/car/mesh/car-mesh.ts';
import { colourAt } from '../../src/car/mesh/colour.ts';
import { add, dot, length, pointAt } from '../../src/geometry/vector.ts';
import { paintedImage } from '../../src/media/image.ts';
import { newMaterial } from '../../src/media/parts.ts';
import { collapserOf } from '../../src/mesh/collapse.ts';
import { withAgreeingNormals } from '../../src/mesh/creases.ts';
import { faceCount, meshBounds, normalOfFace, vertexCount } from '../../src/mesh/mesh.ts';
import { sewn } from '../../src/mesh/sew.ts';
import { twinEdges, welded, weldedShape } from '../../src/mesh/weld.ts';

const paint = newMaterial('paint');
const range = (count) => [...Array(count).keys()];

/** `pointOf` takes two numbers from 0 to 1. */
function sheet(across, down, pointOf, material = paint) {
  const points = range((across + 1) * (down + 1)).map((at) =>
    pointOf((at % (across + 1)) / across, Math.floor(at / (across + 1)) / down),
  );
  const indices = range(across * down).flatMap((cell) => {
    const at = cell + Math.floor(cell / across);
    return [at, at + 1, at + across + 2, at, at + across + 2, at + across + 1];
  });
  return { positions: Float32Array.from(points.flat()), indices: Uint32Array.from(indices), material };
}
const panel = (left, right, rows = 1, z = 0) => sheet(1, rows, (u, v) => [left + u * (right - left), v, z]);
const openEdges = (mesh) => twinEdges(weldedShape(mesh).indices).filter((twin) => twin < 0).length;
const facesAgainstNormals = (mesh) =>
  range(faceCount(mesh)).filter((face) => {
    const normals = pointAt(mesh.indices, face).map((vertex) => pointAt(mesh.normals, vertex));
    return !(dot(normalOfFace(mesh, face), normals.reduce(add)) > 0);
  });

describe('sewing', () => {
  it('closes a slit between panels whose corners do not match', () => {
    const mesh = meshOfParts([panel(0, 1, 2), panel(1.005, 2, 3)]);
    // Two edges are left on the left, three on the right, and two each at the top and the bottom.
    expect([openEdges(mesh), openEdges(sewn(mesh, 0.02))]).toEqual([14, 9]);
  });

  it('closes a slit that is shut at both ends', () => {
    const right = sheet(1, 2, (u, v) => [1 + u + (v === 0.5 ? 0.0002 : 0), v, 0]);
    const mesh = meshOfParts([panel(0, 1, 2), right]);
    expect([openEdges(mesh), openEdges(sewn(mesh, 0.02))]).toEqual([12, 8]);
  });

  it('keeps the texture in its place where it cuts a face', () => {
    const texture = { name: 'skin', image: paintedImage(1, 1, () => [0, 0, 0]) };
    const left = {
      ...panel(0, 1),
      uvs: Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1),
      material: { ...paint, texture },
    };
    const { uvs } = sewn(meshOfParts([left, panel(1, 2, 4)]), 0.02);
    expect([...uvs.slice(-6)]).toEqual([1, 0.25, 1, 0.5, 1, 0.75]);
  });

  it.each([
    ['a wider gap', panel(1.05, 2, 3)],
    ['a plate that lies over a panel', panel(0, 1, 1, 0.005)],
  ])('leaves %s', (_, other) => {
    const mesh = meshOfParts([panel(0, 1), other]);
    expect(sewn(mesh, 0.02).positions).toEqual(mesh.positions);
  });
});

describe('a body of two halves that nearly meet, with a small round lamp', () => {
  const half = (side, segments) =>
    sheet(segments, 14, (u, v) => {
      const [turn, rise] = [2 * Math.PI * u * side, (Math.PI / 2) * v];
      return [
        0.9 * Math.cos(turn) * Math.cos(rise),
        0.7 + 0.6 * Math.sin(turn) * Math.cos(rise),
        side * (0.003 + 2 * Math.sin(rise)),
      ];
    });
  const red = newMaterial('red', { colour: [1, 0, 0, 1] });
  const lamp = sheet(
    16,
    1,
    (u, v) => [
      0.05 * v * Math.cos(2 * Math.PI * u),
      0.7 + 0.05 * v * Math.sin(2 * Math.PI * u),
      -2.05 + 0.04 * v,
    ],
    red,
  );
  const simplified = async (most) =>
    (await ownFacesOf(meshOfParts([half(1, 40), half(-1, 31), lamp]), [], false))(most);

  it('stays closed, with every face lit from its own side, and the lamp still round', async () => {
    const mesh = await simplified(200);
    const isLamp = (vertex) => mesh.origins[mesh.tags[vertex]].material === red;
    const only = (wanted) => ({
      ...mesh,
      indices: mesh.indices.filter((vertex) => isLamp(vertex) === wanted),
    });
    expect(vertexCount(mesh)).toSatisfy((count) => count > 180 && count <= 200);
    expect(openEdges(only(false))).toBe(0);
    expect(facesAgainstNormals(mesh)).toEqual([]);
    expect(new Set(weldedShape(only(true)).indices).size).toBeGreaterThanOrEqual(8);
  });
});

describe('a strut over a panel', () => {
  const floor = sheet(1, 1, (u, v) => [u - 0.5, 0, 0.5 - v]);
  const footOf = (strut) => {
    const { positions } = withRimsTucked(meshOfParts([strut, floor]), 0.01);
    return positions[1];
  };
  const strutFrom = (y) => sheet(1, 1, (u, v) => [0.1 * u, y + 0.3 * v, 0]);

  it('is carried on into it from a few millimetres', () => {
    expect(footOf(strutFrom(0.006))).toSatisfy((y) => y < 0 && y > -0.001);
  });

  it.each([
    ['well clear of it', strutFrom(0.02)],
    ['in it already', strutFrom(-0.004)],
    ['lying flat, as a badge does', sheet(1, 1, (u, v) => [0.1 * u, 0.002, -0.1 * v])],
  ])('stays when it is %s', (_, strut) => expect(footOf(strut)).toBe(strut.positions[1]));
});

describe('a tube with a lid', () => {
  const round = (radius, u, z) => [radius * Math.cos(2 * Math.PI * u), radius * Math.sin(2 * Math.PI * u), z];
  const withLid = (radius) =>
    withAgreeingNormals(
      meshOfParts([
        sheet(12, 2, (u, v) => round(0.3 * (1 - v * v), u, 2 * v)),
        sheet(12, 25, (u, v) => round(radius * v, u, 0)),
      ]),
      0.7,
    );
  const pixelsSeenThrough = (mesh) =>
    sumBy([0.07, -0.33, 0.61], (x) => {
      const view = orthoView(meshBounds(mesh), [x, 0.11, -1], 300);
      const { faces } = renderLayers(mesh, view, { cullsBacks: true }).all;
      return coveredPixels(renderView(mesh, view)).filter((pixel) => faces[pixel] < 0).length;
    });

  it('is lined if the lid leaves a crack, with no more vertices, and can be unlined', () => {
    const mesh = withLid(0.294);
    const lined = withCracksLined(mesh);
    expect(pixelsSeenThrough(mesh)).toBeGreaterThan(500);
    expect([pixelsSeenThrough(lined), vertexCount(lined)]).toEqual([0, vertexCount(mesh)]);
    expect(withoutLining(lined).indices).toEqual(mesh.indices);
  });

  it('is left if the lid fits', () => {
    expect(withCracksLined(withLid(0.3)).indices).toEqual(withLid(0.3).indices);
  });
});

it('gives a flap that stands before its own panel a chart of its own', () => {
  // A tongue of the panel's lower edge winds outwards and up, so that its end hides the panel from the side.
  const door = sheet(20, 20, (u, v) => [0, v, -u]);
  const ramp = sheet(1, 1, (u, v) => [0.05 * (1 - v), 0.05 * (v - 1), -0.05 * u]);
  const link = sheet(1, 1, (u, v) => [0.05 + 0.1 * u, 0.05 * v - 0.1, -0.3 * u - 0.05]);
  const flap = sheet(1, 1, (u, v) => [0.15, 0.4 * v - 0.1, -0.35 - 0.2 * u]);
  const charts = chartsOf(weldedShape(meshOfParts([door, ramp, link, flap])), 0.35, []);
  const ofDoor = charts.find((chart) => faceCount(chart) >= 800);
  expect(charts.map(({ side }) => side)).toEqual(['right', 'right']);
  expect(faceCount(ofDoor)).toBe(804);
  expect(meshBounds(charts.find((chart) => chart !== ofDoor)).min[0]).toBeCloseTo(0.15);
});

it('leaves out the buried faces of a model that is very many layers deep, and of no other', () => {
  const nested = (count, rows = 1) =>
    meshOfParts(
      range(count).flatMap((at) =>
        range(6).map((side) =>
          sheet(1, at === 0 ? rows : 1, (u, v) => {
            const point = [2 * u - 1, 2 * v - 1].toSpliced(side % 3, 0, side < 3 ? 1 : -1);
            return point.map((value) => value * (at === 0 ? 1 : 0.9 - at / 1000));
          }),
        ),
      ),
    );
  expect([20, 60].map((count) => faceCount(withoutBuriedFaces(nested(count), silent)))).toEqual([240, 12]);
  // Slivers that no pixel meets are still part of the outside.
  expect(faceCount(withoutBuriedFaces(nested(60, 2000), silent))).toBe(24_000);
});

describe('collapsing', () => {
  const weighted = (mesh, weightOf) => ({
    faces: Float32Array.from(range(faceCount(mesh)), weightOf),
    textures: new Float32Array(faceCount(mesh)),
    edges: new Float32Array(mesh.indices.length),
  });

  it('spends vertices where the weights are, and can go back to more', () => {
    const hills = (x) => sheet(12, 12, (u, v) => [x + u, v, 0.1 * Math.sin(6 * u) * Math.sin(6 * v)]);
    const mesh = withAgreeingNormals(meshOfParts([hills(-2), hills(1)]), 0);
    const collapsed = collapserOf(
      mesh,
      weighted(mesh, (face) => (face < 288 ? 1 : 0.001)),
    );
    const onLeft = collapsed(150).positions.filter((x, at) => at % 3 === 0 && x < 0).length;
    expect(onLeft).toBeGreaterThan(110);
    expect([40, 100].map((most) => vertexCount(collapsed(most)) / most)).toSatisfy((shares) =>
      shares.every((share) => share > 0.8 && share <= 1),
    );
  });

  it('keeps a strut, which could slide away along its own faces', () => {
    const strut = sheet(4, 1, (u, v) => [
      0.02 * Math.cos(2 * Math.PI * u),
      0.02 * Math.sin(2 * Math.PI * u),
      v,
    ]);
    const bowl = sheet(12, 12, (u, v) => [1 + u, v, 0.02 * (u * u + v * v)]);
    const mesh = withAgreeingNormals(meshOfParts([strut, bowl]), -1);
    const weights = weighted(mesh, (face) => length(normalOfFace(mesh, face)));
    expect(meshBounds(collapserOf(mesh, weights)(40)).max[2]).toBe(1);
  });

  it('thins out a fan of thousands of faces', () => {
    const cone = sheet(3000, 1, (u, v) => [v * Math.cos(6 * u), v * Math.sin(6 * u), v]);
    const mesh = withAgreeingNormals(meshOfParts([cone]), 0);
    expect(
      vertexCount(
        collapserOf(
          mesh,
          weighted(mesh, () => 1),
        )(50),
      ),
    ).toBe(50);
  });
});

it('gives new normals only to the faces that point against theirs', () => {
  const mesh = meshOfParts([panel(0, 1, 10), panel(2, 3)]);
  mesh.normals.set(range(26).flatMap((vertex) => [0.6, 0, vertex < 22 ? 0.8 : -0.8]));
  const { normals } = withAgreeingNormals(mesh, 0.7);
  expect([...normals]).toEqual(
    range(26)
      .flatMap((vertex) => (vertex < 22 ? [0.6, 0, 0.8] : [0, 0, 1]))
      .map((value) => expect.closeTo(value)),
  );
});

it('gives a sheet that is seen from behind a back with normals of its own', () => {
  const mesh = withSeenBacks(withAgreeingNormals(meshOfParts([panel(0, 1)]), 0));
  expect([vertexCount(mesh), faceCount(mesh), facesAgainstNormals(mesh)]).toEqual([8, 4, []]);
});

it('does not turn over a part of a surface that is seen only from behind, as that would tear it', () => {
  // One pole is pushed in, and out through the other.
  const ball = sheet(16, 8, (u, v) => {
    const [turn, rise] = [2 * Math.PI * u, Math.PI * (v - 0.5)];
    return [Math.cos(turn) * Math.cos(rise), Math.sin(turn) * Math.cos(rise), Math.sin(rise)];
  });
  const dented = {
    ...ball,
    positions: ball.positions.map((value, at) => (at % 3 === 2 && value > 0.9 ? -1.5 : value)),
  };
  const mesh = meshOfParts([dented]);
  const keysOf = (each) =>
    range(faceCount(each)).map((face) =>
      normalOfFace(each, face)
        .map((value) => value.toFixed(4).replace('-0.0000', '0.0000'))
        .join(),
    );
  const sided = withSeenBacks(mesh);
  expect(faceCount(sided)).toBeGreaterThan(faceCount(mesh));
  expect(keysOf(sided)).toEqual(expect.arrayContaining(keysOf(mesh)));
});

it('leaves no seam between pieces of one plain colour, and keeps a piece that has two', () => {
  const texture = { name: 'skin', image: paintedImage(4, 1, (x) => (x < 3 ? [255, 0, 0] : [0, 0, 255])) };
  const piece = (x, from, to) => ({
    ...panel(x, x + 1),
    uvs: Float32Array.of(from, 0, to, 0, from, 1, to, 1),
    material: { ...paint, texture },
  });
  const parts = [piece(0, 0, 0.2), piece(1, 0.3, 0.45), piece(2, 0.5, 1)];
  const mesh = meshOfParts(parts);
  const joined = welded(withPlainIslandsJoined({ ...mesh, tags: mesh.tags.map(() => 0) }));
  expect(vertexCount(joined)).toBe(10);
  expect(colourAt(joined, { face: 2, weights: [0, 0, 1] })).toEqual([1, 0, 0, 1]);
  expect(joined.uvs.slice(-8)).toEqual(mesh.uvs.slice(-8));
});

it('does not take a large face with a small badge for plain', () => {
  const isBadge = (x, y) => x >= 40 && x < 43 && y >= 14 && y < 17;
  const image = paintedImage(64, 64, (x, y) => (isBadge(x, y) ? [0, 0, 0] : [255, 255, 255]));
  const uvs = Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1);
  const door = meshOfParts([
    { ...panel(0, 1), uvs, material: { ...paint, texture: { name: 'door', image } } },
  ]);
  expect(withPlainIslandsJoined(door).uvs).toEqual(door.uvs);
});

it('cuts a close-up for the lettering in a large picture, and leaves a repeating texture as it is', () => {
  const image = paintedImage(512, 512, (x, y) => [x % 256, y % 256, 255 * ((x + y) % 2)]);
  const piece = (x, from, to) => ({
    ...panel(x, x + 1),
    uvs: Float32Array.of(from, from, to, from, from, to, to, to),
    material: { ...paint, texture: { name: 'skin', image } },
  });
  const mesh = meshOfParts([piece(0, 0.55, 0.95), piece(2, 0.6, 1.3)]);
  const [result] = withCloseUps([mesh]);
  const pictures = [0, 2].map((face) => originOfFace(result, face).material.texture.image);
  expect(pictures.map(({ width, height }) => [width, height])).toEqual([
    [256, 256],
    [512, 512],
  ]);
  const colours = (each) => range(4).map((face) => colourAt(each, { face, weights: [0.2, 0.33, 0.47] }));
  expect(colours(result)).toEqual(colours(mesh));
});
