import { hasMarker } from '../../base/bytes.ts';
import {
  type Infer,
  type Layout,
  array,
  bytes,
  described,
  i32,
  magic,
  mapped,
  numbers,
  struct,
  u16,
  u32,
} from '../../binary/index.ts';
import { layoutFormat } from '../format.ts';
import { BLOCK_MARKER } from './archive.ts';
import { resourceFormat } from './resource.ts';

/** The header has one word for each frame. */
export const MOST_FRAMES = 256;

const headerFields = {
  width: described(i32, 'of each frame', 'pixels'),
  height: described(i32, 'of each frame', 'pixels'),
  hotSpot: described(array(i32, 2), 'x and y, taken off the position where it is drawn', 'pixels'),
  frameCount: i32,
  palette555: numbers(u16, 256),
  palette565: numbers(u16, 256),
  frameWords: described(numbers(u32, 256), 'glyph metrics in fonts; 0 in pictures'),
  pointers: described(array(u32, 2), 'replaced on load'),
};
const header = struct(headerFields);
const rowOffsets = described(numbers(u32), 'where each row of each frame starts in `runs`');
const whole = struct({
  ...headerFields,
  rowOffsets,
  runs: described(
    bytes(),
    'below 0x80: so many transparent pixels; else (byte - 0x80) palette indices follow',
  ),
});

/** A 2D picture or font. The runs stay as stored, since several encodings give the same picture. */
export type Stamp = Infer<typeof whole>;

const layout: Layout<Stamp> = {
  ...whole,
  read(reader) {
    const start = reader.offset;
    const fields = header.read(reader);
    const { width, height, frameCount } = fields;
    if (Math.min(width, height, frameCount) < 0) {
      reader.fail(`No picture has ${frameCount} frames of ${width} x ${height} pixels.`, start);
    }
    const offsets = reader.readField('rowOffsets', rowOffsets, height * frameCount);
    return { ...fields, rowOffsets: offsets, runs: reader.take(reader.remaining) };
  },
  write(writer, stamp) {
    whole.write(writer, stamp);
    if (stamp.rowOffsets.length !== stamp.height * stamp.frameCount) {
      writer.fail('There must be one row offset for each row of each frame.');
    }
  },
};

const summarise = ({ width, height, frameCount, hotSpot }: Stamp) => ({
  width,
  height,
  frames: frameCount,
  hotSpot,
});

/** `.stp` and `.fnt`: a menu picture or a font. */
export const stampFormat = resourceFormat({
  id: 'viper/stamp',
  name: 'Viper Racing picture or font',
  extensions: ['.stp', '.fnt'],
  tag: 'PMTS',
  version: 3,
  layout,
  summarise,
});

/** How add-on tracks ship their menu picture. Track managers read this form; the game does not. */
export const looseStampFormat = layoutFormat({
  id: 'viper/loose-stamp',
  name: 'Viper Racing menu picture',
  extensions: ['.stp', '.trm'],
  layout: mapped(
    struct({ marker: magic(BLOCK_MARKER), stamp: layout }),
    ({ stamp }) => stamp,
    (stamp) => ({ stamp }),
  ),
  detect: (data) => hasMarker(data, BLOCK_MARKER),
  summarise,
});
