import { encode } from 'fast-png';
import type { Image } from './image.ts';

export function encodePng({ width, height, data }: Image): Uint8Array {
  return encode({ width, height, data, channels: 4, depth: 8 });
}
