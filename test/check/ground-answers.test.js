import { expect, test } from 'vitest';
import { examine } from '../../src/check/check.ts';
import { groundFormat, groundNodeColumns } from '../../src/formats/viper/ground.ts';
import { buildGround } from '../../src/track/ground-tree/build.ts';

/** A field, and west of it a sliver whose tip touches it. The sliver's leaf runs on into the field, 0.4 mm wide. */
function findingsWith(stepMetres, strayMetres) {
  const field = [[0, 0, -9], [0, 0, 9], [9, 0, 0]]; // prettier-ignore
  const sliver = [[0, stepMetres, 1], [-9, stepMetres, 0.95], [-9, stepMetres, 1.05]]; // prettier-ignore
  const ground = buildGround({
    corners: Float32Array.from([field, sliver].flat(2)),
    surfaces: Int16Array.of(10, 10),
  });
  // a, b, c, less, greater, and the triangles that stand for a missing child.
  const rows = [
    [1, 0, 0, -1, 1, 1, -1],
    [1, 0, -strayMetres, 2, -1, -1, 0],
    [0, 1, -1.0002, 3, -1, -1, 0],
    [0, 1, -0.9998, -1, -1, 0, 1],
  ];
  const nodes = groundNodeColumns.create(rows.length);
  ['a', 'b', 'c', 'less', 'greater', 'lessTriangle', 'greaterTriangle'].forEach((name, column) =>
    nodes[name].set(rows.map((row) => row[column])),
  );
  const { findings } = examine({ name: 'a.bpp', bytes: groundFormat.toFile({ ...ground, nodes }) });
  return findings.all().map(({ code }) => code);
}

test.each([
  [0.5, 0.015, ['ground/wrong-answer']],
  [0.04, 0.015, ['ground/blurred-edge']],
  [0.01, 0.015, []],
  [0.5, 0.002, []],
])('a hairline leaf that is %f m too high, for %f m past a tip, gives %j', (step, stray, codes) => {
  expect(findingsWith(step, stray)).toEqual(codes);
});
