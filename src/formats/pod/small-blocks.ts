// The PBDF files of one section or none: `.BBM` pictures, `.BMD` texts and the rest (docs/formats/pod.md).
import { type Infer, bytes, characters, countOf, described, struct, u8, u32 } from '../../binary/index.ts';
import type { Format, WritableFormat } from '../format.ts';
import { dependent } from './fields.ts';
import { kindOfBlocks } from './kinds.ts';
import {
  type Section,
  type Sectioned,
  openStream,
  readSections,
  summariseBlocks,
  warningsOfBlocks,
  writeSections,
} from './sections.ts';

function blocksFormat<Content>(
  kind: ReturnType<typeof kindOfBlocks>,
  sections: Section<Content>[],
  row: Pick<Format, 'id' | 'name' | 'extensions' | 'fileName'>,
  facts: (content: Partial<Content>) => object | undefined,
): WritableFormat<Sectioned<Content>> {
  return {
    ...row,
    detect: (data, name) => kindOfBlocks(data, name) === kind,
    read: (data) => readSections(openStream(data), sections),
    write: (file) => writeSections(file, () => sections),
    warnings: warningsOfBlocks,
    summarise: (file) => ({ ...facts(file.content), ...summariseBlocks(file) }),
  };
}

const picture = struct({
  displayTime: described(u32, 'how long it is shown', 'ms'),
  whiteBackground: described(u8, 'black if 0'),
  size: countOf('bitmap', u32),
  bitmap: described(bytes(), 'a Windows bitmap without its 14-byte file header'),
});
export type Picture = Infer<typeof picture>;

export const pictureFormat = blocksFormat<{ picture: Picture }>(
  'picture',
  [{ name: 'picture', layout: picture }],
  { id: 'pod/picture', name: 'POD picture', extensions: ['.bbm'], fileName: /\.bbm$/i },
  ({ picture: found }) =>
    found && {
      displayMilliseconds: found.displayTime,
      background: found.whiteBackground ? 'white' : 'black',
      bitmapBytes: found.bitmap.length,
    },
);

const texts = dependent(struct({ typeCount: u32, textCount: u32, size: u32 }), ({ size }) =>
  struct({ text: characters(size) }),
);

export const textsFormat = blocksFormat<{ texts: Infer<typeof texts> }>(
  'texts',
  [{ name: 'texts', layout: texts }],
  { id: 'pod/texts', name: 'POD text table', extensions: ['.bmd'], fileName: /\.bmd$/i },
  ({ texts: found }) =>
    found && { typeCount: found.typeCount, textCount: found.textCount, textBytes: found.size },
);

/** Any other file in blocks. Its deciphered bytes can still be seen and changed, as `rest`. */
export const otherBlocksFormat = blocksFormat<object>(
  'other',
  [],
  { id: 'pod/blocks', name: 'POD data file', extensions: [] },
  () => undefined,
);
