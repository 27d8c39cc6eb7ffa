// Every row of the registry is held to the same promises. A new row needs only a sample: each file in
// `samples/` exports `samples`, lists of bytes by format id.
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { unlessRefused } from '../../src/base/refusal.ts';
import { decodeText, encodeText } from '../../src/base/text.ts';
import { fromJson, toJson } from '../../src/formats/json/document.ts';
import { detectFormat, formats } from '../../src/formats/registry.ts';
import { expectSameBytes, raw } from '../support/bytes.js';

const samples = {};
for (const file of readdirSync(new URL('samples', import.meta.url))) {
  Object.assign(samples, (await import(`./samples/${file.replace(/\.js$/, '')}.js`)).samples);
}

const AWKWARD_WORDS = [0, 1, 2, 3, 17, 257, -1, -2, 0x7fffffff, 0x80000000, 0x7f800001];

/** A file with a few bytes or words changed, most often near its start, and perhaps cut short or extended. */
function damaged(bytes) {
  const offset = fc.oneof(fc.nat(Math.min(bytes.length - 1, 120)), fc.nat(bytes.length - 1));
  const edit = fc.oneof(
    fc.tuple(
      offset,
      fc.nat(255).map((byte) => raw.u8(byte)),
    ),
    fc.tuple(
      offset.map((at) => at - (at % 4)),
      fc.constantFrom(...AWKWARD_WORDS).map((word) => raw.u32(word)),
    ),
  );
  const length = fc.oneof({ weight: 4, arbitrary: fc.constant(bytes.length) }, fc.nat(bytes.length + 9));
  return fc.tuple(fc.array(edit, { minLength: 1, maxLength: 4 }), length).map(([edits, size]) => {
    const copy = raw.join(bytes, raw.zeros(12));
    for (const [at, part] of edits) copy.set(part, at);
    return copy.slice(0, size);
  });
}

/** The holder and key of each field of parsed JSON, taking only the first two items of a list. */
function* placesIn(holder) {
  for (const key of Object.keys(holder).slice(0, Array.isArray(holder) ? 2 : Infinity)) {
    yield [holder, key];
    if (typeof holder[key] === 'object') yield* placesIn(holder[key]);
  }
}

const WRONG_VALUES = [
  undefined,
  null,
  'text',
  -1,
  0.5,
  1e40,
  true,
  [],
  [null],
  {},
  { $hex: '00' },
  { $f32: [1] },
];

describe.each(formats.map((format) => [format.id, format]))('%s', (id, format) => {
  const files = samples[id] ?? [];
  const runs = (bytes, most) => ({ numRuns: Math.min(most, Math.ceil((most * 3000) / bytes.length)) });

  it('knows its samples by content', () => {
    expect(files).not.toHaveLength(0);
    for (const bytes of files) expect(detectFormat({ name: 'FILE', bytes })?.id).toBe(id);
  });

  it('reads damaged bytes and writes them back, or refuses them with our error', () => {
    for (const sample of files) {
      const property = fc.property(damaged(sample), (bytes) => {
        const value = unlessRefused(() => format.read(bytes));
        if (value === undefined) return;
        format.summarise(value);
        if (!format.write) return;
        expectSameBytes(format.write(value), bytes);
        expectSameBytes(fromJson(toJson(format, value)).bytes, bytes);
      });
      fc.assert(property, runs(sample, 80));
    }
  });

  it.runIf(format.write)(
    'gives the same bytes back, also through JSON that another tool has rewritten',
    () => {
      for (const bytes of files) {
        expectSameBytes(format.write(format.read(bytes)), bytes);
        const rewritten = JSON.stringify(JSON.parse(decodeText(toJson(format, format.read(bytes)))));
        expectSameBytes(fromJson(encodeText(rewritten)).bytes, bytes);
      }
    },
  );

  it.runIf(format.write)(
    'writes wrongly edited JSON as a readable file, or refuses it with our error',
    () => {
      for (const bytes of files) {
        const json = decodeText(toJson(format, format.read(bytes)));
        const property = fc.property(fc.nat(), fc.constantFrom(...WRONG_VALUES), (choice, wrong) => {
          const document = { ...JSON.parse(json), units: 0, meanings: 0 };
          const places = [...placesIn(document)];
          const [holder, key] = places[choice % places.length];
          holder[key] = wrong;
          const written = unlessRefused(() => fromJson(encodeText(JSON.stringify(document))));
          if (written) format.read(written.bytes);
        });
        fc.assert(property, runs(bytes, 80));
      }
    },
  );
});
