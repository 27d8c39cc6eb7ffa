import { hasMarker, viewOf } from '../../base/bytes.ts';
import {
  type Infer,
  Reader,
  array,
  bytes,
  described,
  fixedString,
  magic,
  struct,
  u16,
  u32,
} from '../../binary/index.ts';
import type { Format } from '../format.ts';

export const Machine = { x86: 0x14c, x64: 0x8664, arm64: 0xaa64 } as const;

const dosHeader = struct({ magic: magic('MZ'), dosFields: bytes(58), peOffset: u32 });

const fileHeader = struct({
  magic: magic('PE\0\0'),
  machine: described(u16, '0x14C is 32-bit x86'),
  sectionCount: u16,
  timeStamp: described(u32, 'when it was linked', 'seconds since 1970'),
  symbolTable: u32,
  symbolCount: u32,
  optionalHeaderSize: u16,
  characteristics: u16,
});

const sectionHeader = struct({
  name: fixedString(8),
  virtualSize: u32,
  virtualAddress: described(u32, 'from the image base'),
  rawSize: u32,
  rawOffset: u32,
  relocationsAndLines: bytes(12),
  characteristics: u32,
});

export type Section = Infer<typeof sectionHeader>;

export interface Region {
  name: string;
  offset: number;
  size: number;
}

/** A Windows program or DLL, as far as its headers and sections go. */
export interface PeFile {
  machine: number;
  timeStamp: number;
  is64Bit: boolean;
  imageBase: number;
  /** From the image base. */
  entryPoint: number;
  sections: Section[];
  /** Where the headers and sections end. The loader ignores whatever follows. */
  imageEnd: number;
  /** Every byte of the file lies in exactly one of these, in file order. */
  regions: Region[];
}

const OPTIONAL_MAGIC = { pe32: 0x10b, pe64: 0x20b };

function readOptionalHeader(reader: Reader, size: number) {
  const start = reader.offset;
  const header = viewOf(reader.take(size));
  const kind = size >= 32 ? header.getUint16(0, true) : 0;
  if (kind !== OPTIONAL_MAGIC.pe32 && kind !== OPTIONAL_MAGIC.pe64) {
    reader.fail('This is neither a 32-bit nor a 64-bit program header.', start);
  }
  const is64Bit = kind === OPTIONAL_MAGIC.pe64;
  return {
    is64Bit,
    entryPoint: header.getUint32(16, true),
    imageBase: is64Bit ? Number(header.getBigUint64(24, true)) : header.getUint32(28, true),
  };
}

/** `parts` in file order, with gaps named and overlaps given to the earlier part. */
function tile(parts: readonly Region[]): Region[] {
  const regions: Region[] = [];
  let end = 0;
  for (const { name, offset, size } of parts.toSorted((a, b) => a.offset - b.offset)) {
    if (size <= 0 || offset + size <= end) continue;
    if (offset > end) regions.push({ name: 'padding', offset: end, size: offset - end });
    const start = Math.max(offset, end);
    end = offset + size;
    regions.push({ name, offset: start, size: end - start });
  }
  return regions;
}

export function readPe(data: Uint8Array): PeFile {
  const reader = new Reader(data);
  const parts: Region[] = [];
  const part = <T>(name: string, read: () => T): T => {
    const { offset } = reader;
    const value = reader.inside(name, read);
    parts.push({ name, offset, size: reader.offset - offset });
    return value;
  };

  const { peOffset } = part('DOS header', () => dosHeader.read(reader));
  part('DOS stub', () => reader.take(peOffset - reader.offset));
  const header = part('file header', () => fileHeader.read(reader));
  const optional = part('optional header', () => readOptionalHeader(reader, header.optionalHeaderSize));
  const sections = part('section table', () => array(sectionHeader, header.sectionCount).read(reader));
  for (const { name, rawOffset, rawSize } of sections) {
    // Uninitialised data has a size but no place in the file.
    if (rawOffset === 0 || rawSize === 0) continue;
    reader.offset = Math.min(rawOffset, data.length);
    part(`section ${name}`, () => reader.take(rawSize));
  }

  const imageEnd = parts.reduce((end, { offset, size }) => Math.max(end, offset + size), 0);
  const regions = tile([...parts, { name: 'trailing data', offset: imageEnd, size: data.length - imageEnd }]);
  return { machine: header.machine, timeStamp: header.timeStamp, ...optional, sections, imageEnd, regions };
}

export function isPe(data: Uint8Array): boolean {
  if (data.length < dosHeader.leastSize || !hasMarker(data, 'MZ')) return false;
  return hasMarker(data, 'PE\0\0', dosHeader.read(new Reader(data)).peOffset);
}

/** Where the byte at a file offset is loaded. Each section is shifted by a different amount. */
export function addressOf({ imageBase, sections }: PeFile, offset: number): number | undefined {
  const section = sections.find(
    ({ rawOffset, rawSize }) => offset >= rawOffset && offset < rawOffset + rawSize,
  );
  return section && imageBase + section.virtualAddress + offset - section.rawOffset;
}

/** The file offset of the byte that is loaded at `address`. */
export function offsetOf({ imageBase, sections }: PeFile, address: number): number | undefined {
  for (const { virtualAddress, rawOffset, rawSize } of sections) {
    const into = address - imageBase - virtualAddress;
    if (into >= 0 && into < rawSize) return rawOffset + into;
  }
  return undefined;
}

const machineName = (machine: number) =>
  Object.entries(Machine).find(([, value]) => value === machine)?.[0] ?? `0x${machine.toString(16)}`;

export const peFormat: Format<PeFile> = {
  id: 'common/pe',
  name: 'Windows program',
  extensions: ['.exe', '.dll'],
  detect: isPe,
  read: readPe,
  summarise: ({ machine, timeStamp, imageBase, regions }) => ({
    machine: machineName(machine),
    linked: new Date(timeStamp * 1000).toISOString().replace('.000', ''),
    imageBase: `0x${imageBase.toString(16)}`,
    trailingBytes: regions.find(({ name }) => name === 'trailing data')?.size ?? 0,
    regions,
  }),
};
