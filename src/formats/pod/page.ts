// One texture page as a file. The game has no such files: this is how a page leaves a circuit or a car.
import { hasMarker } from '../../base/bytes.ts';
import { type Infer, bytes, described, magic, struct, u8, u16 } from '../../binary/index.ts';
import { layoutFormat } from '../format.ts';
import { dependent, onlyIf } from './fields.ts';
import { PALETTE_BYTES } from './records.ts';

const SIGNATURE = 'PODPAGE1';

const page = dependent(
  struct({
    signature: magic(SIGNATURE),
    side: described(u16, 'the page is square', 'px'),
    indexed: described(
      u8,
      'if set, a palette of 256 RGB colours and an index for each pixel follow; else RGB565 words',
    ),
    blackIsClear: described(u8, 'set if a face that shows this page treats black as transparent'),
  }),
  ({ side, indexed }) =>
    struct({
      palette: onlyIf(indexed !== 0, bytes(PALETTE_BYTES)),
      pixels: bytes(side * side * (indexed ? 1 : 2)),
    }),
);

export type Page = Infer<typeof page>;

export const pageFormat = layoutFormat<Page>({
  id: 'pod/page',
  name: 'POD texture page',
  extensions: ['.page'],
  layout: page,
  detect: (data) => hasMarker(data, SIGNATURE),
  summarise: ({ side, indexed, blackIsClear }) => ({
    side,
    colours: indexed ? 'palette' : 'RGB565',
    blackIsClear: blackIsClear !== 0,
  }),
});
