import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../../src/base/jsonc.ts';
import { encodeText } from '../../src/base/text.ts';
import { loopLength } from '../../src/geometry/polyline.ts';
import {
  insertionIndex,
  placeAfter,
  planShape,
  pointsAlong,
  withPointMoved,
} from '../../src/studio/designer/plan-shape.ts';
import { withItem, withItemsChanged, withList, withValue } from '../../src/studio/designer/project-text.ts';
import { starterLayout } from '../../src/track/project/new-project.ts';

const TEXT = `// My track.
{
  "formatVersion": 1,
  // The lap.
  "points": [
    // The straight.
    { "x": 0, "z": 0 },
    // A hairpin, on a hill.
    { "x": 300, "z": 0, "height": 4 },
    { "x": 150, "z": 200 }
  ]
}
`;
const valueOf = (text) => parseJson(encodeText(text));

describe("an edit of a project's text", () => {
  test('changes only what it is about, in the manner of the file', () => {
    expect(withValue(TEXT, ['points', 0, 'bank'], -5)).toBe(TEXT.replace('"z": 0 }', '"z": 0, "bank": -5 }'));
    expect(withValue(TEXT, ['points', 1, 'height'], undefined)).toBe(TEXT.replace(', "height": 4', ''));
    expect(withValue(TEXT, ['width'], 9)).toBe(TEXT.replace('1,\n', '1,\n  "width": 9,\n'));
    expect(withItem(TEXT, ['points'], 1, { x: 9, z: 1, bank: undefined })).toBe(
      TEXT.replace('"z": 0 },\n', '"z": 0 },\n    { "x": 9, "z": 1 },\n'),
    );
    expect(withValue(TEXT, ['points', 2], undefined)).toBe(TEXT.replace(',\n    { "x": 150, "z": 200 }', ''));
  });

  test('moves many points at once', () => {
    expect(withItemsChanged(TEXT, ['points'], [{ x: -1.5, z: 2 }, {}, { z: 1000 }])).toBe(
      TEXT.replace('"x": 0, "z": 0', '"x": -1.5, "z": 2').replace('200', '1000'),
    );
  });

  test("keeps a user's text as it was typed", () => {
    const title = 'a": "$&, \\u0000 // ]';
    const edited = withList(withValue(TEXT, ['title'], title), 'points', [{ x: 1, z: 2 }]);
    expect(valueOf(edited)).toEqual({ formatVersion: 1, title, points: [{ x: 1, z: 2 }] });
  });

  test('ends the lines of a new list as the file does', () => {
    const edited = withList('{\r\n  "points": []\r\n}', 'points', [{ x: 1 }, { x: 2 }]);
    expect(edited).toBe('{\r\n  "points": [\r\n    { "x": 1 },\r\n    { "x": 2 }\r\n  ]\r\n}');
  });

  const layouts = [
    TEXT,
    TEXT.replaceAll('\n', '\r\n'),
    TEXT.replace('200 }', '200, }, // Last.'),
    JSON.stringify(valueOf(TEXT)),
  ];
  const step = fc.tuple(fc.constantFrom('add', 'remove', 'set', 'clear', 'sign'), fc.nat(20));

  test('gives the right value and loses no comment, however the file is laid out', () => {
    fc.assert(
      fc.property(fc.constantFrom(...layouts), fc.array(step, { maxLength: 12 }), (start, steps) => {
        const expected = valueOf(start);
        const { points } = expected;
        let text = start;
        for (const [action, number] of steps) {
          const index = number % points.length;
          if (action === 'add') {
            text = withItem(text, ['points'], index + 1, { x: number, z: 1 });
            points.splice(index + 1, 0, { x: number, z: 1 });
          } else if (action === 'sign') {
            const { signs } = (expected.props ??= { signs: [] });
            text = withItem(text, ['props', 'signs'], signs.length, { at: [number, 2] });
            signs.push({ at: [number, 2] });
          } else if (action === 'remove' && points.length > 1) {
            text = withValue(text, ['points', index], undefined);
            points.splice(index, 1);
          } else {
            points[index].height = action === 'set' ? number : undefined;
            text = withValue(text, ['points', index, 'height'], points[index].height);
          }
        }
        expect(valueOf(text)).toEqual(expected);
        expect(text.match(/\/\/[^\r\n]*/g)).toEqual(start.match(/\/\/[^\r\n]*/g));
      }),
    );
  });
});

test('a list that is missing begins on a line of its own', () => {
  expect(withItem(TEXT, ['props', 'signs'], 0, { text: 'A' })).toMatch(
    /1,\n {2}"props": .*"A".*,\n {2}\/\/ The lap/,
  );
});

describe('the plan', () => {
  test('puts a point that is added on the road between its neighbours', () => {
    const { points } = starterLayout({});
    const shape = planShape({ points });
    const indices = points.map((_, index) => insertionIndex(shape, placeAfter(shape, index)));
    expect(indices).toEqual(points.map((_, index) => index + 1));
  });

  test('pulls the neighbours of a point only when asked, and across the end of the list', () => {
    const points = Array.from({ length: 40 }, (_, i) => ({
      x: 200 * Math.sin(i / 6.37),
      z: 200 * Math.cos(i / 6.37),
    }));
    const rises = (pulls) =>
      withPointMoved(points, 0, [0, 240], pulls).map(({ z }, i) => Math.round(z - points[i].z));
    expect(rises(false)).toEqual([40, ...Array(39).fill(0)]);
    expect(rises(true)).toEqual([40, 33, 19, 5, ...Array(33).fill(0), 5, 18, 33]);
  });

  test('makes a few points of a shaky stroke', () => {
    const stroke = Array.from({ length: 200 }, (_, i) => {
      const radius = 300 + (i % 3) * 2;
      return [radius * Math.sin(i / 32), radius * Math.cos(i / 32)];
    });
    const points = pointsAlong(stroke, 2);
    expect(points.length).toBeLessThan(20);
    expect(loopLength(planShape({ points }).curve) / (2 * Math.PI * 302)).toBeCloseTo(1, 1);
  });
});
