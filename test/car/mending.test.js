import { describe, expect, it } from 'vitest';
import { withGapsBacked } from '../../src/car/body/back-faces.ts';
import { meshOfParts } from '../../src/car/mesh/car-mesh.ts';
import { newMaterial } from '../../src/media/parts.ts';
import { reattacherFor } from '../../src/mesh/contact.ts';
import { merged } from '../../src/mesh/merge.ts';
import { cornersOfFace, faceCount, meshBounds, normalOfFace, vertexCount } from '../../src/mesh/mesh.ts';
import { stitched } from '../../src/mesh/stitch.ts';

/** A fan over points of the plane z = 0, each given as x and y. */
const fan = (...points) => ({
  positions: Float32Array.from(points.flatMap(([x, y]) => [x, y, 0])),
  indices: Uint32Array.from(points.slice(2).flatMap((_, at) => [0, at + 1, at + 2])),
});
const panel = (left, right, bottom, top) => fan([left, bottom], [right, bottom], [right, top], [left, top]);

describe('a mirror whose stalk is simplified away', () => {
  const [door, stalk, mirror] = [panel(0, 1, 0, 1), panel(0.9, 1.15, 0.5, 0.51), panel(1.1, 1.3, 0.4, 0.6)];
  const without = merged([door, mirror]);

  it('is moved onto the body', () => {
    const { min, max } = meshBounds(reattacherFor(merged([door, stalk, mirror]))(without));
    expect([min[0], max[0], max[1]]).toEqual([0, expect.closeTo(1.2, 2), 1]);
  });

  it('stays if it floats in the model too', () => expect(reattacherFor(without)(without)).toEqual(without));
});

it('fills the slit between a lamp and a panel that has lost a corner of their edge', () => {
  const lamp = fan([0.5, 0.1], [1, 0], [1, 1], [0, 1], [0, 0]);
  const [before, after] = [fan([0.5, 0.1], [0, 0], [0.5, -1], [1, 0]), fan([0, 0], [0.5, -1], [1, 0])];
  const open = merged([after, lamp]);
  const closed = stitched(open, lamp, before);
  expect([vertexCount(closed), faceCount(closed)]).toEqual([vertexCount(open), faceCount(open) + 2]);
  expect(cornersOfFace(closed, faceCount(open)).map(([x]) => x)).toEqual([0, 1, 0.5]);
});

it('lines the solid faces that are seen from behind, once, with no new vertices', () => {
  const mesh = meshOfParts([
    { ...panel(0, 1, 0, 1), material: newMaterial('paint') },
    { ...panel(1, 2, 0, 1), material: { ...newMaterial('glass'), transparency: 'alpha' } },
  ]);
  const result = withGapsBacked(withGapsBacked(mesh));
  const sides = Array.from({ length: faceCount(result) }, (_, face) => normalOfFace(result, face)[2]);
  expect([vertexCount(result), sides]).toEqual([8, [1, 1, 1, 1, -1, -1]]);
});
