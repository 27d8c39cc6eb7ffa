import { memoise } from '../base/memoise.ts';
import { type Archive, findMember } from '../formats/viper/archive.ts';
import { type Texture, textureFormat } from '../formats/viper/texture.ts';

/** The texture that a material names, if it is to be had. */
export type TextureLookup = (name: string) => Texture | undefined;

/** Looks in the archives in turn, and reads each texture once. As in the game, a leading `=` is dropped. */
export function texturesIn(...archives: Pick<Archive, 'members'>[]): TextureLookup {
  const members = archives
    .flatMap((archive) => archive.members)
    .filter(({ tag }) => tag === textureFormat.tag);
  const read = memoise((name: string) => {
    const member = findMember({ members }, name);
    return member && textureFormat.fromMember(member);
  });
  return (name) => read(name.replace(/^=/, '').toLowerCase());
}
