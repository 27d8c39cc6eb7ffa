/** Fetches ImageMagick's WebAssembly. `imports` in package.json picks the way for each platform. */
declare module '#magick-wasm' {
  export default function load(): Promise<Uint8Array>;
}

declare module 'assimpjs' {
  interface Result {
    IsSuccess(): boolean;
    GetFile(index: number): { GetContent(): Uint8Array };
  }
  export default function start(): Promise<{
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
