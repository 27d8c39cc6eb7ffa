import Delaunator from 'delaunator';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/base/random.ts';
import { examine } from '../../src/check/check.ts';
import { groundAt } from '../../src/engine/ground-query.ts';
import { groundFormat } from '../../src/formats/viper/ground.ts';
import { buildGround } from '../../src/track/ground-tree/build.ts';
import { errorFrom } from '../support/bytes.js';
import { segmentOnGround } from '../support/ground-segment.js';
import { beanLoop, ribbonScene } from '../support/ribbon-scene.js';

/** Each triangle's surface code is its number, so that an answer can be traced. */
function groundOf(triangles) {
  const mesh = { corners: Float32Array.from(triangles.flat(2)), surfaces: Int16Array.from(triangles.keys()) };
  return groundFormat.read(groundFormat.toFile(buildGround(mesh))).content;
}

const flat = (height, ...plan) => plan.map(([x, z]) => [x, height, z]);

/** How far a point is outside a triangle in plan view; negative inside. */
function distanceOutside(corners, x, z) {
  const [a, b, c] = corners.map((corner) => corner.map(Math.fround));
  const turn = Math.sign((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]));
  const beyond = (from, to) => {
    const [dx, dz] = [to[0] - from[0], to[2] - from[2]];
    return (turn * (dz * (x - from[0]) - dx * (z - from[2]))) / Math.hypot(dx, dz);
  };
  return Math.max(beyond(a, b), beyond(b, c), beyond(c, a));
}

/** Points well inside a triangle must get that triangle, and points near its edges one that is close by. */
function wrongAnswers(triangles, random) {
  const ground = groundOf(triangles);
  return triangles.flatMap((corners, number) =>
    Array.from({ length: 6 }, () => {
      // Cubed, so that many points fall near edges and corners.
      const weights = corners.map(() => random() ** 3 + 1e-6);
      const total = weights[0] + weights[1] + weights[2];
      const [x, z] = [0, 2].map(
        (axis) => weights.reduce((sum, weight, i) => sum + weight * corners[i][axis], 0) / total,
      );
      const answer = groundAt(ground, x, z)?.surface;
      const isInside = distanceOutside(corners, x, z) < -0.004;
      const isRight = isInside
        ? answer === number
        : answer === undefined || distanceOutside(triangles[answer], x, z) < 0.05;
      return isRight ? [] : [{ x, z, number, answer }];
    }).flat(),
  );
}

function triangulated(points) {
  const { triangles } = Delaunator.from(points);
  const corner = (i) => [points[triangles[i]][0], 0.02 * points[triangles[i]][0], points[triangles[i]][1]];
  return Array.from({ length: triangles.length / 3 }, (_, t) => [
    corner(3 * t),
    corner(3 * t + 1),
    corner(3 * t + 2),
  ]);
}

describe('the ground tree', () => {
  it('answers rightly for random ground, with slivers and holes, anywhere in the world', () => {
    const place = fc.constantFrom(0, -4700, 4700);
    fc.assert(
      fc.property(fc.integer(), place, place, fc.constantFrom(1, 0.05, 0.002), (seed, x, z, squash) => {
        const random = seededRandom(seed);
        const points = Array.from({ length: 150 }, () => [
          500 * (random() - 0.5),
          500 * squash * (random() - 0.5),
        ]);
        const placed = points.map(([u, v]) =>
          [x + 0.8 * u - 0.6 * v, z + 0.6 * u + 0.8 * v].map(Math.fround),
        );
        expect(
          wrongAnswers(
            triangulated(placed).filter(() => random() > 0.1),
            random,
          ),
        ).toEqual([]);
      }),
      { numRuns: 30 },
    );
  });

  it.each([27, 33, 39])(
    'has no wrong leaf, however thin, among sharp tips with steps between them (%i)',
    (seed) => {
      const random = seededRandom(seed);
      const near = ([x, z]) => [x + 0.3 * random(), z + 0.3 * random()];
      const points = Array.from({ length: 150 }, () => [700 + 300 * random(), 700 + 300 * random()]);
      const stepped = triangulated([...points, ...points.map(near)].map((point) => point.map(Math.fround)))
        .filter(() => random() > 0.1)
        .map((corners, at) => corners.map(([x, y, z]) => [x, y + (at % 7), z]));
      const bytes = groundFormat.toFile(groundOf(stepped));
      const codes = examine({ name: 'a.bpp', bytes })
        .findings.all()
        .map(({ code }) => code);
      expect(codes.filter((code) => code !== 'ground/contact-code')).toEqual([]);
    },
  );

  it('answers rightly in a fan of a thousand slivers', () => {
    const rim = (i) => [300 * Math.cos(i / 160), 300 * Math.sin(i / 160)];
    const fan = Array.from({ length: 1000 }, (_, i) => flat(0, [0, 0], rim(i), rim(i + 1)));
    expect(wrongAnswers(fan, seededRandom(1))).toEqual([]);
  });

  it('has ground all over a disc that is one polygon of 20,000 corners', () => {
    const corners = 20_000;
    const rim = (i) => [Math.cos, Math.sin].map((wave) => 10 * wave((2 * Math.PI * i) / corners));
    const ground = groundOf(
      Array.from({ length: corners - 2 }, (_, i) => flat(0, rim(0), rim(i + 1), rim(i + 2))),
    );
    const places = Array.from({ length: corners }, (_, i) =>
      rim(7919 * i).map((v) => 0.999 * v * Math.sqrt(i / corners)),
    );
    expect(places.filter(([x, z]) => !groundAt(ground, x, z))).toEqual([]);
    expect(groundAt(ground, 10.1, 0)).toBeUndefined();
    expect(ground.nodes.a.length / corners).toBeLessThan(4);
  });

  it('gives the road where two edges that are almost in line run on into it', () => {
    // The seam between these becomes the first divider, and shaves a hairline off the land beside the road.
    const distant = Array.from({ length: 8 }, (_, i) => {
      const x = -100 - (i >> 1);
      return flat(0, [x, -0.00005], [x + 1, -0.00005], [x + 201, i % 2 ? 90 : -90]);
    });
    const land = [-5, 5].map((z) => flat(0, [0, 0.00002], [10, 0.0001], [0, z]));
    const road = flat(0.25, [0, -9], [0, 9], [-19, 0]);
    expect(groundAt(groundOf([...land, road, ...distant]), -0.015, 0).height).toBe(0.25);
  });

  it('has ground on every edge and corner inside a ribbon, in few nodes', () => {
    const centreline = beanLoop();
    const ground = buildGround(ribbonScene(centreline).ground);
    for (const {
      position: [x, y, z],
    } of centreline) {
      expect(groundAt(ground, x, z)).toMatchObject({ surface: 0, height: expect.closeTo(y, 2) });
      expect(segmentOnGround(ground, [x + 0.3, y + 1, z + 0.2], [x + 0.3, y - 1, z + 0.2])).toBeDefined();
    }
    expect(ground.nodes.a.length / ground.triangles.surfaces.length).toBeLessThan(2.5);
  });

  it('has no ground beyond a triangle, not even past the tip of a sliver', () => {
    const ground = groundOf([flat(1, [0, 0], [100, 0], [100, 0.01])]);
    expect(groundAt(ground, 90, 0.004).height).toBe(1);
    for (const [x, z] of [
      [-0.2, 0],
      [100.2, 0],
      [50, 0.2],
      [50, -0.2],
      [9000, 0],
    ])
      expect(groundAt(ground, x, z)).toBeUndefined();
  });

  it('closes a hairline crack', () => {
    const ground = groundOf([flat(1, [0, -5], [-5, 0], [0, 5]), flat(1, [0.01, -5], [5, 0], [0.01, 5])]);
    expect(groundAt(ground, 0.005, 1).height).toBe(1);
  });

  it('turns faces up and leaves out those that stand upright', () => {
    const wall = [
      [0, 0, 0],
      [0, 3, 0],
      [4, 0, 0],
    ];
    const ground = groundOf([flat(0, [0, 0], [4, 0], [0, 4]), wall, flat(0, [4, 0], [0, 4], [4, 4])]);
    expect([...ground.triangles.surfaces]).toEqual([0, 2]);
    expect([ground.triangles.normals[1], ground.triangles.normals[4]]).toEqual([1, 1]);
  });

  it('finds the one neighbour of a face that is there 20,000 times', () => {
    const heap = Array(20_000).fill(flat(0, [0, 0], [40, 0], [0, 40]));
    const ground = groundOf(heap.toSpliced(77, 0, flat(2, [40, 0], [0, 40], [40, 40])));
    expect([groundAt(ground, 5, 5).height, groundAt(ground, 35, 35).height]).toEqual([expect.closeTo(0), 2]);
  });

  it('refuses a heap of 2,000 level triangles that all cross each other', () => {
    const random = seededRandom(1);
    const corner = () => [20 * random(), 20 * random()];
    const heap = Array.from({ length: 2000 }, () => flat(0, corner(), corner(), corner()));
    expect(() => groundOf(heap)).toThrow(/triangles overlap here/);
  });

  it('accepts a doubled face but refuses a bridge, and says where', () => {
    const road = flat(0, [0, 0], [40, 0], [0, 40]);
    expect(groundAt(groundOf([road, road]), 5, 5).height).toBeCloseTo(0);
    const { position } = errorFrom(() => groundOf([road, flat(5, [10, 10], [12, 10], [10, 12])])).place;
    expect(position).toEqual([expect.closeTo(10.7, 0), expect.any(Number), expect.closeTo(10.7, 0)]);
  });

  it('refuses no ground, and corners that are not numbers', () => {
    expect(() => groundOf([])).toThrow(/no ground/);
    expect(() => groundOf([flat(NaN, [0, 0], [1, 0], [0, 1])])).toThrow(/corners is damaged/);
  });
});
