// 7-Zip reads all three kinds of pack, with their checksums. It only ever writes to its standard
// output, so no name in a pack is used as a path.
import type { FSStream, SevenZipModule } from '7z-wasm';
import { enforceLimit } from '../base/limits.ts';
import { decodeText } from '../base/text.ts';

/** One entry of a listing: 7-Zip's own field names, such as `Path`, `Size` and `Encrypted`. */
export type ListingEntry = Partial<Record<string, string>>;

const NEWLINE = 10;

type Sink = (bytes: Uint8Array) => void;

export interface Run {
  succeeded: boolean;
  complaints: string;
  askedForPassword: boolean;
}

export interface SevenZip {
  packedBytes: number;
  list(): Run & { entries: ListingEntry[] };
  /** Gives `sink` the content of every entry, end to end in the order listed. If it throws, 7-Zip stops. */
  extract(sink: Sink): Run;
}

function redirectOutput({ FS }: SevenZipModule, sink: Sink): void {
  const device = FS.makedev(80, 0);
  FS.registerDevice(device, {
    write(_: FSStream, memory: Int8Array, offset: number, length: number) {
      sink(new Uint8Array(memory.buffer, memory.byteOffset + offset, length));
      return length;
    },
  });
  FS.mkdev('/output', 0o666, device);
  // The next file opened takes the descriptor that was closed.
  FS.close((FS as unknown as { getStream(descriptor: number): FSStream }).getStream(1));
  FS.open('/output', 'w');
}

/** Takes bytes one by one, and gives `take` each line. */
function lineReader(take: (line: Uint8Array) => void): (byte: number) => void {
  const bytes: number[] = [];
  return (byte) => (byte === NEWLINE ? take(Uint8Array.from(bytes.splice(0))) : void bytes.push(byte));
}

/** Each entry with its `Path` line as 7-Zip printed it, which is as the pack stores it. */
type Listing = { entry: ListingEntry; pathLine: Uint8Array }[];

function addToListing(listing: Listing, line: Uint8Array): void {
  const [, field, value] = /^([A-Z][\w ]*) = (.*)/.exec(decodeText(line)) ?? [];
  if (field === 'Path') enforceLimit('packFiles', listing.push({ entry: {}, pathLine: line }));
  const entry = listing.at(-1)?.entry;
  if (entry && field) entry[field] ??= value;
}

/** A ZIP entry from DOS or Windows has its name in a DOS code page, unless a flag or an extra field says Unicode. */
const hasDosName = (entry: ListingEntry) =>
  entry['Host OS'] === 'FAT' && !/\b(UTF8|up)\b/.test(entry.Characteristics ?? '');

/** `type` is 7-Zip's name for the format, which keeps it from trying the dozens of others that it knows. */
type Open = (pack: Uint8Array, type: string) => SevenZip;

export async function startSevenZip(): Promise<Open> {
  // Both are large, and most jobs open no pack.
  const [{ default: start }, { cp850 }] = await Promise.all([import('7z-wasm'), import('iconv-lite/codecs')]);
  let complaints = '';
  let output: Sink = () => {};
  let askedForPassword = false;
  const program = await start({
    printErr: (line) => (complaints += `${line}\n`),
    stdin() {
      askedForPassword = true;
      return NEWLINE;
    },
  });
  redirectOutput(program, (bytes) => output(bytes));

  function run(pack: Uint8Array, words: string[], sink: Sink): Run {
    [complaints, output] = ['', sink];
    program.FS.createDataFile('/', 'pack', pack, true, false, true);
    // Under Node, 7-Zip sets the exit code of the whole process.
    const host = (globalThis as { process?: { exitCode?: unknown } }).process ?? {};
    const { exitCode } = host;
    try {
      const status: unknown = program.callMain([...words, '-bsp0', '/pack']);
      return { succeeded: status === 0, complaints, askedForPassword };
    } catch (error) {
      // Its own exceptions arrive as bare numbers.
      if (error instanceof Error && error.name !== 'RuntimeError') throw error;
      return { succeeded: false, complaints, askedForPassword };
    } finally {
      host.exitCode = exitCode;
      program.FS.unlink('/pack');
    }
  }

  return (pack, type) => ({
    packedBytes: pack.length,
    list() {
      const listing: Listing = [];
      const readByte = lineReader((line) => addToListing(listing, line));
      const result = run(pack, ['l', '-slt', '-ba', `-t${type}`], (bytes) => bytes.forEach(readByte));
      // Western Europe's code page has the accented letters of the original, 437, in the same places.
      const entries = listing.map(({ entry, pathLine }) =>
        hasDosName(entry) ? { ...entry, Path: cp850.decode(pathLine.subarray('Path = '.length)) } : entry,
      );
      return { ...result, entries };
    },
    extract: (sink) => run(pack, ['x', '-so', `-t${type}`], sink),
  });
}
