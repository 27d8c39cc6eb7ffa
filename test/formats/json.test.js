import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeText, encodeText } from '../../src/base/text.ts';
import { fromJson, toJson } from '../../src/formats/json/document.ts';
import { shortest } from '../../src/formats/json/numbers.ts';
import { printValue } from '../../src/formats/json/print.ts';
import { reviveValue } from '../../src/formats/json/revive.ts';
import { physicsFormat } from '../../src/formats/viper/physics.ts';
import { errorFrom, expectSameBytes, raw } from '../support/bytes.js';
import { circuitFormat } from '../../src/formats/pod/circuit.ts';
import { graphicsFormat } from '../../src/formats/viper/graphics.ts';
import { optionsFormat } from '../../src/formats/viper/options.ts';
import { circuitFile } from '../pod/block-files.js';
import * as sample from './samples/viper.js';

const json = decodeText(toJson(physicsFormat, physicsFormat.read(sample.physics)));
const withEdit = (from, to) => fromJson(encodeText(json.replace(from, to))).bytes;

describe('the JSON form', () => {
  it('prints the shortest decimals, and words for what JSON lacks', () => {
    const list = new Float32Array(raw.join(raw.f32(0.7, -0, Infinity, 1e20), raw.u32(0x7f800001)).buffer);
    const text = printValue([Math.fround(0.1), 0.123456789012, -0, list, raw.u8(1, 255)]);
    const parsed = JSON.parse(text);
    expect(parsed).toEqual([
      0.1,
      0.123456789012,
      { $number: '-0' },
      { $f32: [0.7, '-0', 'Infinity', 1e20, 'NaN:7f800001'] },
      { $hex: '01ff' },
    ]);
    expectSameBytes(new Uint8Array(reviveValue(parsed)[3].buffer), new Uint8Array(list.buffer));
  });

  it('needs no more than nine digits for any float, and loses none', () => {
    const property = fc.property(fc.float({ noNaN: true, noDefaultInfinity: true }), (value) => {
      const decimal = shortest(value);
      expect(Math.fround(decimal)).toBe(value);
      if (!Number.isSafeInteger(value)) expect(Number(decimal.toPrecision(9))).toBe(decimal);
    });
    fc.assert(property, { numRuns: 2000 });
  });

  it('says what it holds, and in which units', () => {
    expect(JSON.parse(json)).toMatchObject({
      format: 'viper/physics',
      formatVersion: 2,
      value: { content: { power_max: 0x38 } },
      units: { power_max: 'hp', mass: 'lb' },
    });
  });

  it('changes only the bytes of an edited field', () => {
    const expected = sample.physics.slice();
    expected.set(raw.f32(612.5), 20 + 0x38);
    expectSameBytes(withEdit('"power_max": 56,', '"power_max": 612.5, // tuned'), expected);
  });

  it('still reads a file of format version 1', () => {
    const stored = `{ "format": "viper/table", "formatVersion": 1, "value": {
      "tag": "BATS", "version": 0, "backPointer": 0, "marker": "!IGM",
      "content": { "columnWidths": [4, 3], "unusedOffsets": [99], "rows": [["10", "0"], ["200", "x"]],
        "trailing": { "$hex": "" }, "kept": { "rows[0][0]": "31300055" } } } }`;
    expectSameBytes(fromJson(encodeText(stored)).bytes, sample.table);
  });

  it.each([
    ['"power_max": 56,', '', /^content.power_max: This is missing/],
    ['"power_max": 56', '"power_max": "56"', /^content.power_max: This must be a number/],
    ['"num_gears": 6', '"num_gears": 5.5', /^content.num_gears: This must be a whole number/],
    ['"$hex": ""', '"$hex": "f"', /^content.trailing: This must be pairs of hex digits/],
    ['"power_max": 56', '"power_max": 56,5', /^line \d+: This is not valid JSON/],
    ['"formatVersion": 2', '"formatVersion": 3', /Update Paddock/],
    ['"mass"', '"powr_max": 1, "mass"', /^content.powr_max: This .* has no such field/],
    ['viper/physics', 'viper/fysics', /no format "viper\/fysics"/],
  ])('refuses %s changed to %s', (from, to, message) => {
    expect(errorFrom(() => withEdit(from, to)).message).toMatch(message);
  });
});

it('says that an empty file is empty', () => {
  expect(() => fromJson(new Uint8Array())).toThrow('This file is empty.');
});

it("names an archive's own field when it is not a number", () => {
  const value = { preloadCount: 0, preloadSlack: true, members: [], trailing: { $hex: '' } };
  const text = JSON.stringify({ format: 'viper/archive', formatVersion: 1, value });
  expect(errorFrom(() => fromJson(encodeText(text))).place.field).toBe('preloadSlack');
});

it('takes true fields that the written file no longer shows', () => {
  const graphics = graphicsFormat.read(sample.graphics);
  // Nodes that no link reaches are read back as a gap, so the later ones change their places.
  graphics.content.nodes[2].child = -1;
  expectSameBytes(fromJson(toJson(graphicsFormat, graphics)).bytes, graphicsFormat.write(graphics));

  const circuit = circuitFormat.read(circuitFile());
  circuit.content.animations.totalPlaced = circuit.content.animations.groups.flatMap(
    (it) => it.placed,
  ).length;
  circuit.blocks.lastChecksum = { stored: 1, computed: 2 };
  expectSameBytes(fromJson(toJson(circuitFormat, circuit)).bytes, circuitFile());
});

it('gives its ending to a line that was added to an options file without one', () => {
  const json = toJson(optionsFormat, { lines: ['version 1\r\n', 'fog 1', 'sky 0\r', 'mirror 1\r\n'] });
  expectSameBytes(fromJson(json).bytes, raw.text('version 1\r\nfog 1\r\nsky 0\r\nmirror 1\r\n'));
});
