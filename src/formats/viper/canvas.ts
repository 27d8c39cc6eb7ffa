import {
  type Infer,
  type Layout,
  array,
  bytes,
  described,
  i32,
  struct,
  u8,
  u16,
  u32,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

export const PixelFormat = { argb4444: 1, argb1555: 2, rgb555: 3, rgb565: 4, argb8888: 5 } as const;

const OWNS_PIXELS = 0x82;

export const bytesPerPixel = (format: number): number => (format === PixelFormat.argb8888 ? 4 : 2);

const headerFields = {
  format: described(u8, '1 ARGB4444, 2 ARGB1555, 3 RGB555, 4 RGB565, 5 ARGB8888 (bytes B, G, R, A)'),
  flags: described(u8, '0x82 owns its pixels, 0x80 borrows them'),
  padding: u16,
  pointer: described(u32, 'replaced on load'),
  width: described(i32, 'of the picture', 'pixels'),
  height: described(i32, 'of the picture', 'pixels'),
  pitch: described(i32, 'from one row to the next', 'bytes'),
  clip: described(array(i32, 4), 'left, top, right and bottom; the ends are exclusive', 'pixels'),
};
const header = struct(headerFields);
const whole = struct({
  ...headerFields,
  pixels: described(bytes(), '`height` rows of `pitch` bytes, from the top'),
  trailing: bytes(),
});

/** A picture of the Paint Kit. */
export type Canvas = Infer<typeof whole>;

const rowsFit = ({ format, width, height, pitch }: Infer<typeof header>) =>
  width >= 0 && height >= 0 && pitch >= width * bytesPerPixel(format);

const layout: Layout<Canvas> = {
  ...whole,
  read(reader) {
    const start = reader.offset;
    const fields = header.read(reader);
    const { width, height, pitch } = fields;
    if (!rowsFit(fields)) {
      const problem = `No canvas of ${width} x ${height} pixels has rows of ${pitch} bytes.`;
      reader.failIn('pitch', problem, start + 0x10);
    }
    const pixels = reader.inside('pixels', () => reader.take(height * pitch));
    return { ...fields, pixels, trailing: reader.take(reader.remaining) };
  },
  write(writer, canvas) {
    whole.write(writer, canvas);
    if (!rowsFit(canvas) || canvas.pixels.length !== canvas.height * canvas.pitch) {
      writer.fail('The width, height and pitch do not agree with the pixels.');
    }
  },
};

/** A canvas of zeros with tight rows. At 256 x 256 in the default format, the Paint Kit accepts it. */
export function blankCanvas(width: number, height: number, format: number = PixelFormat.argb8888): Canvas {
  const pitch = width * bytesPerPixel(format);
  return {
    format,
    flags: OWNS_PIXELS,
    padding: 0,
    pointer: 0,
    width,
    height,
    pitch,
    clip: [0, 0, width, height],
    pixels: new Uint8Array(height * pitch),
    trailing: new Uint8Array(),
  };
}

/** `.cvs`: a picture of the Paint Kit. */
export const canvasFormat = resourceFormat({
  id: 'viper/canvas',
  name: 'Viper Racing Paint Kit canvas',
  extensions: ['.cvs'],
  tag: 'VNAC',
  version: 1,
  layout,
  summarise: ({ width, height, format }) => ({
    width,
    height,
    pixels: Object.keys(PixelFormat)[format - 1]?.toUpperCase() ?? format,
  }),
});
