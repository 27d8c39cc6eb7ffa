/** Fetches ImageMagick's WebAssembly. `imports` in package.json picks the way for each platform. */
declare module '#magick-wasm' {
  export default function load(): Promise<Uint8Array>;
}

declare module 'assimpjs' {
  interface Memory {
    buffer: ArrayBuffer;
    grow(pages: number): number;
  }
  interface Result {
    IsSuccess(): boolean;
    GetFile(index: number): { GetContent(): Uint8Array };
  }
  export default function start(output: Record<'print' | 'printErr', () => void>): Promise<{
    /** What its WebAssembly exports, under names that the minifier chose. */
    asm: Record<string, Memory | (() => unknown)>;
    ConvertFile(
      name: string,
      to: 'glb2',
      bytes: Uint8Array,
      exists: () => boolean,
      read: () => Uint8Array,
    ): Result;
  }>;
}

// Node and bundlers load different entries of wavefile, whose exports differ. This one is the same for all.
declare module 'wavefile/dist/wavefile.js' {
  import type * as exported from 'wavefile';
  const wavefile: typeof exported;
  export default wavefile;
}

declare module 'pbf' {
  export default class Pbf {
    constructor(bytes: Uint8Array);
    pos: number;
    length: number;
    /** The wire type of the field that is being read. */
    type: number;
    /** A field that `read` leaves alone is skipped. */
    readFields(read: (field: number) => unknown): void;
    readVarint(isSigned?: boolean): number;
    readBytes(): Uint8Array;
    readString(): string;
  }
}
