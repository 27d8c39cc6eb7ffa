// A bundler gives this as the file's address.
import file from '@imagemagick/magick-wasm/magick.wasm';

export default async () => new URL(file, import.meta.url);
