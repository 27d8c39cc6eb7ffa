// What Assimp loses of a Collada file, or trips over.
import { decodeText, encodeText } from '../../base/text.ts';
import { walkXml } from '../../base/xml.ts';

const LONGEST_CREDIT = 1000;
/** What exporters write for an author who has given no name. */
const NOBODY = /^(Blender User|Someone|Anonymous)$/i;

export interface Collada {
  /** As UTF-8, and without animations, which are never used and often make Assimp fail. */
  bytes: Uint8Array;
  /** Assimp calls each node by its id, in which exporters replace dots and spaces. */
  namesById: Map<string, string>;
  cameraIds: Set<string | undefined>;
  credit: string;
  isFromBlender: boolean;
}

export function openCollada(file: Uint8Array): Collada {
  const text = decodeText(file);
  const namesById = new Map<string, string>();
  const cameraIds = new Set<string | undefined>();
  const credits = new Set<string>();
  const kept: string[] = [];
  let [from, isFromBlender] = [0, false];
  walkXml(text, ({ name, attributes, parent, text: content, offset }) => {
    if (name === 'node' && attributes.id && attributes.name) namesById.set(attributes.id, attributes.name);
    if (
      /^library_animation(s|_clips)$/.test(name) &&
      parent?.name === 'COLLADA' &&
      text[offset - 1] !== '/'
    ) {
      kept.push(text.slice(from, offset + 1));
      from = Math.max(offset + 1, text.indexOf(`</${name}`, offset));
    }
    if (name === 'instance_camera') cameraIds.add(parent?.attributes.id);
    if (parent?.name !== 'contributor') return;
    const said = content.replace(/\s+/g, ' ').trim();
    if (name === 'authoring_tool') isFromBlender ||= /^Blender \d/.test(said);
    if (name === 'author' && said && !NOBODY.test(said)) credits.add(`by ${said}`);
    if (name === 'copyright' && said) credits.add(said);
  });
  return {
    bytes: encodeText(kept.join('') + text.slice(from)),
    namesById,
    cameraIds,
    credit: [...credits].join(', ').slice(0, LONGEST_CREDIT),
    isFromBlender,
  };
}
