import type { Image } from '../../media/image.ts';
import type { OutlineFields } from '../project/schema.ts';
import type { TextureRole } from '../themes/textures.ts';

/** A project's fields with their defaults filled in, and its pictures read. */
export interface OutlineSettings extends Required<OutlineFields> {
  title: string;
  textures: Partial<Record<TextureRole | 'sky', Image>>;
}
