import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

export default () => readFile(createRequire(import.meta.url).resolve('@imagemagick/magick-wasm/magick.wasm'));
