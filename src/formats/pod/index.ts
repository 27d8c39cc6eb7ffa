import type { Format } from '../format.ts';
import { carFormat } from './car.ts';
import { circuitFormat } from './circuit.ts';
import { displayFormat } from './display.ts';
import { carListFormat, circuitListFormat } from './lists.ts';
import { menusFormat } from './menus.ts';
import { musicFormats } from './music.ts';
import { pageFormat } from './page.ts';
import { phoneBookFormat } from './phone-book.ts';
import { setupsFormat } from './setups.ts';
import { otherBlocksFormat, pictureFormat, textsFormat } from './small-blocks.ts';

/** Those with a signature or checksums come first; the rest are known only by fitting. */
export const podFormats: readonly Format[] = [
  pageFormat,
  circuitFormat,
  carFormat,
  pictureFormat,
  textsFormat,
  otherBlocksFormat,
  circuitListFormat,
  carListFormat,
  menusFormat,
  displayFormat,
  ...musicFormats,
  setupsFormat,
  phoneBookFormat,
];
