import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decode } from '../../src/binary/index.ts';
import { fromJson, toJson } from '../../src/formats/json/document.ts';
import { readBlocks, writeBlocks } from '../../src/formats/pod/blocks.ts';
import { carFormat } from '../../src/formats/pod/car.ts';
import { circuitFormat } from '../../src/formats/pod/circuit.ts';
import { decimal, text } from '../../src/formats/pod/fields.ts';
import { textsFormat } from '../../src/formats/pod/small-blocks.ts';
import { detectFormat } from '../../src/formats/registry.ts';
import { shortest } from '../../src/formats/json/numbers.ts';
import { circuitToScene } from '../../src/assets/pod/models.ts';
import { errorFrom, expectSameBytes, hex, raw } from '../support/bytes.js';
import { carFile, circuitFile, pbdf, textsFile } from './block-files.js';

const VARIANTS = [3, 4, 6, 7, 8, 9];
const flipped = (bytes, at) => bytes.with(at, bytes.at(at) ^ 1);

describe('blocks', () => {
  it('gives the known vectors', () => {
    const bytes = writeBlocks({ key: 0x5ca8, blockSize: 20 }, raw.u32(0, 0, 9, 9, 0, 1, 2, 3));
    expect(bytes.subarray(20)).toEqual(raw.u32(0x50a4a89c, 0x00000001, 0xaf5b5766, 0x3ae9c89a, 6));
    expect(decode(text, hex('05 B1 BB BC B2 AF'))).toBe('NEANT');
  });

  it('detects any key and block size, and writes the same bytes', () => {
    const key = fc.oneof(fc.constantFrom(0x5ca8, 0xd13f), fc.integer({ min: 1, max: 0xffff }));
    const property = fc.property(
      key,
      fc.integer({ min: 5, max: 70 }),
      fc.uint8Array({ maxLength: 900, size: 'max' }),
      (key, words, data) => {
        const bytes = pbdf([data], { key, blockSize: 4 * words });
        const { blocks, stream } = readBlocks(bytes);
        expect(blocks).toEqual({ key, blockSize: 4 * words });
        expectSameBytes(stream.subarray(12, 12 + data.length), data);
        expectSameBytes(writeBlocks(blocks, stream), bytes);
      },
    );
    fc.assert(property);
  });

  it('says where a file is damaged or cut', () => {
    const bytes = carFile({ blockSize: 0x1000 });
    const faultIn = (damaged) => errorFrom(() => readBlocks(damaged));
    expect(faultIn(flipped(bytes, 0x2010))).toMatchObject({
      problem: expect.stringMatching(/^Block 3 /),
      place: { offset: 0x2000 },
    });
    expect(faultIn(flipped(bytes, 100)).place.offset).toBe(0);
    expect(faultIn(bytes.subarray(0, 0x3000)).message).toMatch(
      `0x3000: The header gives the file ${bytes.length} bytes`,
    );
    expect(faultIn(flipped(bytes, -1)).problem).toMatch(/checksum/);
  });

  it('tells what a renamed file holds under a key that does not', () => {
    const blocks = { key: 0x5ca8, blockSize: 0x400 };
    const files = [circuitFile(blocks), carFile(blocks), pbdf([raw.zeros(90_000)], blocks)];
    expect(files.map((bytes) => detectFormat({ name: 'x', bytes }).id)).toEqual([
      'pod/circuit',
      'pod/car',
      'pod/blocks',
    ]);
  });

  it('keeps a wrong last checksum under the chained cipher', () => {
    const bytes = flipped(circuitFile({ key: 0x5ca8 }), -1);
    const circuit = circuitFormat.read(bytes);
    expect(circuitFormat.warnings(circuit)).toEqual([expect.stringMatching(/checksum/)]);
    expectSameBytes(circuitFormat.write(circuit), bytes);
  });

  it('loses no bit of a fixed-point number in JSON', () => {
    const stored = fc.oneof(
      fc.integer(),
      fc.integer({ min: -(2 ** 20), max: 2 ** 20 - 1 }).map((each) => each * 2048),
    );
    fc.assert(
      fc.property(stored, (each) => Math.round(shortest(decode(decimal, raw.u32(each))) * 65536) === each),
      { numRuns: 2000 },
    );
  });

  it('reads the start of a text table', () => {
    expect(textsFormat.read(textsFile()).content.texts).toEqual({
      typeCount: 1,
      textCount: 2,
      size: 8,
      text: 'Oui\0Non\0',
    });
  });
});

describe('circuits', () => {
  const forms = ['retail', 'first', 'arcade'].flatMap((edition) =>
    VARIANTS.map((variant) => ({ edition, variant })),
  );

  it.each([...forms, { edition: 'retail', variant: 4, key: 0x5ca8, named: 1 }])(
    'knows %o by content, to its end',
    (form) => {
      const bytes = circuitFile(form);
      const circuit = circuitFormat.read(bytes);
      expect(circuit).toMatchObject({ edition: form.edition, variant: form.variant, gaps: {} });
      expect(circuit.stopped).toBeUndefined();
      expect(circuit.rest.every((byte) => byte === 0xcd)).toBe(true);
      expect(circuit.content.sectors.list[0].faces[0].corners).toEqual([4, 0, 1, 2, 3]);
      expect(circuit.content.easy.graph.length).toBe(4321 * 65536);
      expectSameBytes(circuitFormat.write(circuit), bytes);
    },
  );

  it('keeps a gap, and moves the offsets when a section grows across blocks', () => {
    const options = { blockSize: 64, gap: raw.text('stale') };
    const circuit = circuitFormat.read(circuitFile({ ...options, pages: 0 }));
    expect(circuit.gaps).toEqual({ normal: raw.text('stale') });
    const larger = circuitFormat.read(circuitFile(options));
    circuit.content.textures = larger.content.textures;
    const rewritten = circuitFormat.read(circuitFormat.write(circuit));
    expect(rewritten.offsets).toEqual(larger.offsets);
    expect(rewritten.stopped).toBeUndefined();
  });

  it.each([4, 3])('shows what it read of a variant %i that stops part-way, and keeps the rest', (variant) => {
    const bytes = circuitFile({ variant, afterTextures: raw.u32(0, 0x7fffffff) });
    const circuit = circuitFormat.read(bytes, { fileName: `A.BL${variant}` });
    expect(circuitFormat.summarise(circuit)).toMatchObject({
      name: 'Beltane',
      variant,
      mainPages: 1,
      stoppedAt: expect.stringMatching(/^sectors\.list, offset 0x/),
    });
    expectSameBytes(fromJson(toJson(circuitFormat, circuit)).bytes, bytes);
  });
});

describe('a damaged or edited circuit', () => {
  it('still gives the sectors before a broken one', () => {
    const { blocks, stream } = readBlocks(circuitFile());
    const cornersOfSecond = Buffer.from(stream).indexOf(raw.u32(3, 0, 1, 2));
    const bytes = writeBlocks(blocks, stream.with(cornersOfSecond, 9));
    const circuit = circuitFormat.read(bytes, { fileName: 'A.BL4' });
    expect(circuitFormat.summarise(circuit)).toMatchObject({
      sectors: 1,
      faces: 1,
      stoppedAt: expect.stringMatching(/^sectors\.list\[1\]/),
    });
    expect(circuitToScene(circuit).objects.map(({ name }) => name)).toEqual(['sector0']);
    expectSameBytes(circuitFormat.write(circuit), bytes);
  });

  it('has its face counts worked out again, unless they were wrong', () => {
    const circuit = circuitFormat.read(circuitFile());
    const { faces } = circuit.content.sectors.list[0];
    faces.push(faces[0]);
    const quad = { corners: [0, 1, 2, 3] };
    const expected = circuitFormat.read(circuitFile({ firstSector: { faces: [quad, quad] } }));
    const start = (file) => readBlocks(circuitFormat.write(file)).stream.subarray(4, expected.restPosition);
    expectSameBytes(start(circuit), start(expected));
    expect(Buffer.from(start(circuit)).includes(raw.u32(2, 0, 2, 4, 0, 1, 2, 3))).toBe(true);

    const wrong = circuitFile({ firstSector: { quads: 7 } });
    expect(circuitFormat.read(wrong).content.sectors.list[0].quadCount).toBe(7);
    expectSameBytes(circuitFormat.write(circuitFormat.read(wrong)), wrong);
  });

  it('is refused with the place when a counted list is malformed', () => {
    const circuit = circuitFormat.read(circuitFile());
    circuit.content.sectors.list[0].faces = [null];
    expect(errorFrom(() => circuitFormat.write(circuit)).place.field).toBe(
      'content.sectors.list[0].faces[0]',
    );
  });
});

describe('cars', () => {
  const forms = ['retail', 'first'].flatMap((edition) => VARIANTS.map((variant) => ({ edition, variant })));

  it.each([...forms, { edition: 'retail', variant: 4, set: 'GOURAUD', named: 0 }])(
    'knows %o by content, to its end',
    (form) => {
      const bytes = carFile(form);
      const car = carFormat.read(bytes);
      expect(car).toMatchObject({ edition: form.edition, variant: form.variant });
      expect(car.rest.every((byte) => byte === 0xcd)).toBe(true);
      expect(car.content).toMatchObject({
        name: 'Alien',
        physics: {
          chassisMass: 850.5,
          drive: 3,
          speedFactorCount: 6,
          rearLeft: { position: [-1.25, 1, 0], radius: 0.3 },
        },
        setup: { acceleration: 60, brakes: 70, grip: 50, steering: 40, speed: 80 },
      });
      expectSameBytes(carFormat.write(car), bytes);
    },
  );

  it('has each physics field at its offset', () => {
    const { physics } = carFormat.read(carFile()).content;
    const stored = new DataView(readBlocks(carFile()).stream.buffer, 12 + 6);
    const offsets = {
      0x3c: physics.frontRight.damper,
      0x40: physics.frontRight.mass,
      0x90: physics.frontRight.friction,
      0x94: physics.frontRight.grip[0],
      0xac: physics.frontRight.stiffness,
      0xbc: physics.frontRight.minimumZ,
      0x44c: physics.speedFactors[0],
      0x484: physics.steeringMaximum,
      0x508: physics.inertia[0],
      0x518: physics.changeUpSpeed,
      0x528: physics.gravityFactor,
      0x530: physics.finFactors[0],
      0x548: physics.brakeMaximum,
    };
    for (const [offset, value] of Object.entries(offsets))
      expect(Math.round(value * 65536)).toBe(stored.getInt32(Number(offset), true));
  });
});

it.each([
  ['circuit', circuitFormat, circuitFile({ pages: 0, variant: 3 })],
  ['car', carFormat, carFile({ set: 'GOURAUD' })],
])('writes back a %s whose contents are damaged inside sound blocks', (_, format, sound) => {
  const { blocks, stream } = readBlocks(sound);
  const end = stream.findLastIndex((byte) => byte !== 0xcd);
  const offset = fc.oneof(fc.integer({ min: 8, max: 3000 }), fc.integer({ min: end - 4000, max: end }));
  const property = fc.property(offset, fc.constantFrom(0, 1, 2, 0x7f, 0xff), (at, byte) => {
    const bytes = writeBlocks(blocks, stream.with(at, byte));
    expectSameBytes(format.write(format.read(bytes)), bytes);
  });
  fc.assert(property);
});
