// Node and bundlers load different entries of wavefile, whose exports differ. This one is the same for all.
declare module 'wavefile/dist/wavefile.js' {
  import type * as exported from 'wavefile';
  const wavefile: typeof exported;
  export default wavefile;
}
