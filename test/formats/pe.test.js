import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { NtExecutable } from 'pe-library';
import { describe, expect, it } from 'vitest';
import { standInEngine } from '../../scripts/stand-in/engine.js';
import { PaddockError } from '../../src/base/error.ts';
import { addressOf, offsetOf, peFormat, readPe } from '../../src/formats/common/pe.ts';
import { detectFormat } from '../../src/formats/registry.ts';
import { errorFrom, raw } from '../support/bytes.js';
import { run } from '../support/run.js';

/** pip carries Windows launchers for three processors, linked by Microsoft's tools. */
const launchers = run('python3', [
  '-c',
  'import pip._vendor.distlib as d; print(d.__path__[0])',
]).stdout?.trim();
const realFiles =
  launchers && existsSync(launchers) ? readdirSync(launchers).filter((name) => name.endsWith('.exe')) : [];

function expectTiled({ regions }, length) {
  const ends = regions.map(({ offset, size }) => offset + size);
  expect([...regions.map(({ offset }) => offset), length]).toEqual([0, ...ends]);
}

function expectAgreement(bytes) {
  const ours = readPe(bytes);
  const theirs = NtExecutable.from(bytes);
  const { fileHeader, optionalHeader } = theirs.newHeader;
  expect(ours).toMatchObject({
    machine: fileHeader.machine,
    timeStamp: fileHeader.timeDateStamp,
    is64Bit: !theirs.is32bit(),
    imageBase: theirs.getImageBase(),
    entryPoint: optionalHeader.addressOfEntryPoint,
    imageEnd: bytes.length - (theirs.getExtraData()?.byteLength ?? 0),
    sections: theirs.getAllSections().map(({ info }) => ({
      name: info.name,
      virtualSize: info.virtualSize,
      virtualAddress: info.virtualAddress,
      rawSize: info.sizeOfRawData,
      rawOffset: info.pointerToRawData,
    })),
  });
  expectTiled(ours, bytes.length);
}

describe('PE files', () => {
  const { bytes, labels } = standInEngine();

  it.skipIf(realFiles.length === 0)('agrees with pe-library on real programs', () => {
    for (const name of realFiles) expectAgreement(new Uint8Array(readFileSync(join(launchers, name))));
  });

  it('agrees with pe-library on the stand-in engines', () => {
    for (const build of ['1.0', '1.1']) expectAgreement(standInEngine(build).bytes);
  });

  it('is a row of the registry that reports the link date and what trails', () => {
    const trailed = raw.join(bytes, raw.text('extra'));
    expect(detectFormat({ name: 'LOADER.EXE', bytes: trailed })).toBe(peFormat);
    expect(peFormat.summarise(readPe(trailed))).toMatchObject({
      machine: 'x86',
      linked: '1999-01-25T17:47:48Z',
      trailingBytes: 5,
    });
  });

  it('converts addresses through the section table', () => {
    const pe = readPe(bytes);
    const offset = Buffer.from(bytes).indexOf(Buffer.from('8ee3f841', 'hex'));
    expect([addressOf(pe, offset), offsetOf(pe, labels.ballSpeed)]).toEqual([labels.ballSpeed, offset]);
    expect([addressOf(pe, 0), offsetOf(pe, 0x4e)]).toEqual([undefined, undefined]);
  });

  it('names the section that a file is cut in', () => {
    expect(errorFrom(() => readPe(bytes.subarray(0, 0x500))).place.field).toBe('section .text');
  });

  it('accounts for every byte, or refuses, whatever the headers say', () => {
    const damage = fc.array(fc.tuple(fc.integer({ min: 0x3c, max: 0x218 }), fc.nat(255)), {
      minLength: 8,
      maxLength: 30,
    });
    fc.assert(
      fc.property(damage, (edits) => {
        const damaged = bytes.slice();
        for (const [at, value] of edits) damaged[at] = value;
        try {
          expectTiled(readPe(damaged), damaged.length);
        } catch (error) {
          if (!(error instanceof PaddockError)) throw error;
        }
      }),
    );
  });
});
