// 7-Zip reads all three kinds of pack, with their checksums. It only ever writes to its standard
// output, so no name in a pack is used as a path.
import type { FSStream, SevenZipModule } from '7z-wasm';
import { enforceLimit } from '../../base/limits.ts';
import { decodeText } from '../../base/text.ts';

/** One entry of a listing: 7-Zip's own field names, such as `Path`, `Size` and `Encrypted`. */
export type Listed = Partial<Record<string, string>>;

const NEWLINE = 10;

type CodePage = { decode(bytes: Uint8Array): string };

type Sink = (bytes: Uint8Array) => void;

export interface Run {
  isSound: boolean;
  complaints: string;
  askedForPassword: boolean;
}

export interface SevenZip {
  packedBytes: number;
  list(): Run & { entries: Listed[] };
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

/**
 * 7-Zip prints a name as it is stored. That is UTF-8 or else, from Windows' own ZIP and from old RARs, a DOS code
 * page that the pack does not name. Western Europe's, 850, has the accented letters of 437 in the same places.
 */
function decodeLine(bytes: Uint8Array, dos: CodePage): string {
  const line = decodeText(bytes);
  return line.includes('\ufffd') ? dos.decode(bytes) : line;
}

/** Takes bytes one by one, and gives `take` each line. */
function lineReader(dos: CodePage, take: (line: string) => void): (byte: number) => void {
  const bytes: number[] = [];
  return (byte) =>
    byte === NEWLINE ? take(decodeLine(Uint8Array.from(bytes.splice(0)), dos)) : void bytes.push(byte);
}

function addToListing(entries: Listed[], line: string): void {
  const [, field, value] = /^([A-Z][\w ]*) = (.*)/.exec(line) ?? [];
  if (field === 'Path') enforceLimit('packFiles', entries.push({}));
  const entry = entries.at(-1);
  if (entry && field) entry[field] ??= value;
}

/** `type` is 7-Zip's name for the format, which keeps it from trying the dozens of others that it knows. */
type Open = (pack: Uint8Array, type: string) => SevenZip;

export async function startSevenZip(): Promise<Open> {
  // Both are large, and most jobs open no pack.
  const [{ default: start }, { cp850 }] = await Promise.all([import('7z-wasm'), import('iconv-lite/codecs')]);
  let complaints = '';
  let output: Sink = () => {};
  let askedForPassword = false;
  const program = await start({
    stderr: lineReader(cp850, (line) => (complaints += `${line}\n`)),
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
      return { isSound: status === 0, complaints, askedForPassword };
    } catch (error) {
      // Its own exceptions arrive as bare numbers.
      if (error instanceof Error && error.name !== 'RuntimeError') throw error;
      return { isSound: false, complaints, askedForPassword };
    } finally {
      host.exitCode = exitCode;
      program.FS.unlink('/pack');
    }
  }

  return (pack, type) => ({
    packedBytes: pack.length,
    list() {
      const entries: Listed[] = [];
      const readByte = lineReader(cp850, (line) => addToListing(entries, line));
      return { ...run(pack, ['l', '-slt', '-ba', `-t${type}`], (bytes) => bytes.forEach(readByte)), entries };
    },
    extract: (sink) => run(pack, ['x', '-so', `-t${type}`], sink),
  });
}
