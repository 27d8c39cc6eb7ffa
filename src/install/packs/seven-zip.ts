// 7-Zip reads all three kinds of pack, with their checksums. It only ever writes to its standard
// output, so no name in a pack is used as a path.
import type { FSStream, SevenZipModule } from '7z-wasm';
import { decodeText } from '../../base/text.ts';
import { Writer } from '../../binary/index.ts';

/** One entry of a listing: 7-Zip's own field names, such as `Path`, `Size` and `Encrypted`. */
export type Listed = Partial<Record<string, string>>;

const NEWLINE = 10;

type Sink = (bytes: Uint8Array) => void;

export interface Run {
  isSound: boolean;
  complaints: string;
  askedForPassword: boolean;
}

export interface SevenZip {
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

function parseListing(text: string): Listed[] {
  const entries: Listed[] = [];
  for (const [, field, value] of text.matchAll(/^([A-Z][\w ]*) = (.*)$/gm)) {
    if (field === 'Path') entries.push({});
    const entry = entries.at(-1);
    if (entry) entry[field] ??= value;
  }
  return entries;
}

/** `type` is 7-Zip's name for the format, which keeps it from trying the dozens of others that it knows. */
export async function loadSevenZip(pack: Uint8Array, type: string): Promise<SevenZip> {
  const { default: start } = await import('7z-wasm');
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
  program.FS.createDataFile('/', 'pack', pack, true, false, true);

  function run(words: string[], sink: Sink): Run {
    [complaints, output] = ['', sink];
    // Under Node, 7-Zip sets the exit code of the whole process.
    const host = (globalThis as { process?: { exitCode?: unknown } }).process ?? {};
    const { exitCode } = host;
    try {
      const status: unknown = program.callMain([...words, `-t${type}`, '-bsp0', '/pack']);
      return { isSound: status === 0, complaints, askedForPassword };
    } catch (error) {
      // Its own exceptions arrive as bare numbers.
      if (error instanceof Error && error.name !== 'RuntimeError') throw error;
      return { isSound: false, complaints, askedForPassword };
    } finally {
      host.exitCode = exitCode;
    }
  }

  return {
    list() {
      const listing = new Writer();
      const result = run(['l', '-slt', '-ba'], (bytes) => listing.put(bytes));
      return { ...result, entries: parseListing(decodeText(listing.finish())) };
    },
    extract: (sink) => run(['x', '-so'], sink),
  };
}
