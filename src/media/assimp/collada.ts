// What Assimp loses of a Collada file, or trips over.
import { groupBy, sumBy } from '../../base/collections.ts';
import { enforceLimit } from '../../base/limits.ts';
import { decodeText, encodeText } from '../../base/text.ts';
import { type XmlElement, walkXml } from '../../base/xml.ts';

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

/** A node may repeat others, so a few lines can unfold into more nodes than Assimp has memory for. */
function enforceNodeCount(elements: readonly XmlElement[]): void {
  const children = groupBy(elements, ({ parent }) => parent);
  const byUrl = new Map(elements.map((element) => [`#${element.attributes.id}`, element]));
  const counts = new Map<XmlElement, number>();
  function countOf(element: XmlElement | undefined, depth: number): number {
    if (!element) return 0;
    enforceLimit('nesting', depth);
    if (element.name === 'instance_node') return countOf(byUrl.get(element.attributes.url ?? ''), depth + 1);
    const count =
      counts.get(element) ?? 1 + sumBy(children.get(element) ?? [], (child) => countOf(child, depth + 1));
    enforceLimit('sceneObjects', count);
    counts.set(element, count);
    return count;
  }
  for (const scene of elements.filter(({ name }) => name === 'visual_scene')) countOf(scene, 0);
}

export function openCollada(file: Uint8Array): Collada {
  const text = decodeText(file);
  const namesById = new Map<string, string>();
  const cameraIds = new Set<string | undefined>();
  const credits = new Set<string>();
  const kept: string[] = [];
  const nodes: XmlElement[] = [];
  let faces = 0;
  let [from, isFromBlender] = [0, false];
  walkXml(text, (element) => {
    const { name, attributes, parent, text: content, offset } = element;
    if (['visual_scene', 'node', 'instance_node'].includes(name)) nodes.push(element);
    if (['triangles', 'polylist', 'polygons'].includes(name))
      enforceLimit('triangles', (faces += Number(attributes.count) || 0));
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
  enforceNodeCount(nodes);
  return {
    bytes: encodeText(kept.join('') + text.slice(from)),
    namesById,
    cameraIds,
    credit: [...credits].join(', ').slice(0, LONGEST_CREDIT),
    isFromBlender,
  };
}
