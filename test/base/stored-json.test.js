import { expect, it } from 'vitest';
import { parseJson } from '../../src/base/jsonc.ts';
import { encodeText } from '../../src/base/text.ts';
import { readProject } from '../../src/track/project/schema.ts';

const project = (...lines) =>
  readProject(encodeText(['{', '"formatVersion": 1,', ...lines, '}'].join('\r\n')));
const POINTS = '"points": [{ "x": 0, "z": 0 }, { "x": 90, "z": 0 }, { "x": 0, "z": 90 }],';

it('refuses a field that is set twice, and names both lines', () => {
  expect(() => project('"theme": "desert",', POINTS, '"theme": "parkland",')).toThrow(
    'line 5, theme: This is also set on line 3. Remove one of the two.',
  );
});

it('takes the same field in different objects, or in a comment', () => {
  expect(project('"theme": "desert",', '// "theme": "alpine",', POINTS).theme).toBe('desert');
});

it("keeps the later of two fields in other programs' JSON, and takes none for a prototype", () => {
  const value = parseJson(
    encodeText('{ "a": [1, { "b": null },], "__proto__": { "c": 1 }, "d": 2, "d": 3 }'),
  );
  expect(value).toStrictEqual({ a: [1, { b: null }], d: 3 });
  expect(value.c).toBeUndefined();
});

it('quotes a word that JSON does not have', () => {
  expect(() => project('"width": NaN')).toThrow('line 3: This is not valid JSON (invalid symbol "NaN").');
});
