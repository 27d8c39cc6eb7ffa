// Which of the names that bear on an object decides what it is.
import { sumBy } from '../../../base/collections.ts';
import { PaddockError } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatList, formatSome } from '../../../base/words.ts';
import { Surface } from '../../../engine/surfaces.ts';
import type { MeshPart, Scene, SceneObject } from '../../../media/scene.ts';
import {
  type Label,
  ROLE_WORDS,
  type Role,
  labelOfName,
  labelOfRole,
  plainLabel,
  wordsOf,
} from '../../names.ts';
import { type Item, areaOfPart, isRoadItem, partsOfItems } from '../items.ts';
import type { SceneOptions } from '../options.ts';

const MARKERS: readonly Role[] = ['start', 'camera'];
const TRACK_WORDS = ['track', 'racetrack', 'circuit'];

interface Rule {
  pattern: string;
  label: Label;
  isUsed: boolean;
}

/** Whether `name` fits a pattern in which * is any text. Both are in lower case. */
function fits(name: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return name === first || name.replace(/\.\d+$/, '') === first;
  let at = name.startsWith(first) ? first.length : -1;
  for (const piece of rest) {
    const found = at < 0 ? -1 : name.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && name.slice(at).endsWith(last);
}

function knownRole(role: string | number, field: string): Label {
  const label = labelOfRole(role);
  if (label) return label;
  throw new PaddockError(`"${role}" is not something that an object can be.`, {
    code: 'scene/unknown-role',
    field,
    remedy: `Use a surface code, or one of ${formatList(ROLE_WORDS, 'or')}.`,
  });
}

class Labeller {
  readonly rules: Rule[];

  constructor(names: SceneOptions['names'] = {}) {
    const literalLength = ({ pattern }: Rule) => pattern.replaceAll('*', '').length;
    this.rules = Object.entries(names)
      .map(([pattern, role]) => ({ pattern, label: knownRole(role, `names.${pattern}`), isUsed: false }))
      .sort((a, b) => literalLength(b) - literalLength(a));
  }

  /** The label of the most exact pattern that fits any of the names. */
  private mapped(names: readonly string[], isCatchAll: boolean): Label | undefined {
    const rule = this.rules.find(
      ({ pattern }) =>
        (pattern === '*') === isCatchAll &&
        names.some((name) => fits(name.toLowerCase(), pattern.toLowerCase())),
    );
    if (rule) rule.isUsed = true;
    return rule?.label;
  }

  labelOf(object: SceneObject, part?: MeshPart): Label | undefined {
    const { name, parents, extras } = object;
    const property = extras?.paddock;
    const stated =
      this.mapped(part ? [name, part.material.name] : [name], false) ??
      (typeof property === 'string' || typeof property === 'number'
        ? knownRole(property, `${name}.paddock`)
        : undefined);
    const own = stated ?? (object.isCamera ? cameraLabel(name) : labelOfName(name));
    if (!part) return own ?? parents.map(labelOfName).find((label) => label?.role === 'centreline');

    const ofMaterial = materialLabel(part);
    if (ofMaterial && refines(ofMaterial, own, object)) return ofMaterial;
    const inherited = () => parents.map(labelOfName).find((label) => label && !MARKERS.includes(label.role));
    return own ?? this.mapped(parents, false) ?? ofMaterial ?? inherited() ?? this.mapped([name], true);
  }
}

function cameraLabel(name: string): Label {
  return labelOfName(name)?.role === 'ignore'
    ? plainLabel('ignore')
    : { ...plainLabel('camera'), words: wordsOf(name) };
}

/** A material says what a surface is made of. It makes no sign or marker out of whatever it is painted on. */
function materialLabel({ material }: MeshPart): Label | undefined {
  const label = labelOfName(material.name);
  const counts = label && (['ground', 'wall', 'scenery'].includes(label.role) || label.isHidden);
  return counts ? label : undefined;
}

/** Whether a material overrules its object: a collision shape inside a tree, or the kerb of a road. */
function refines(ofMaterial: Label, own: Label | undefined, { parts }: SceneObject): boolean {
  if (!own || own.role === 'ignore') return false;
  if (ofMaterial.role === 'solid') return true;
  if (own.role === 'auto') return true;
  return own.role === 'ground' && !own.isExplicit && parts.length > 1 && ofMaterial.role !== 'scenery';
}

function itemsOfObject(object: SceneObject, labeller: Labeller): Item[] {
  const items = new Map<string, Item>();
  for (const part of object.parts.length > 0 ? object.parts : [undefined]) {
    const named = labeller.labelOf(object, part);
    const label = named ?? plainLabel('scenery');
    const key = JSON.stringify(label);
    const item = items.get(key) ?? { object, label, parts: [], isUnnamed: !named };
    if (part) item.parts.push(part);
    items.set(key, item);
  }
  return [...items.values()];
}

export const isNameOfTrack = (name: string): boolean =>
  wordsOf(name).some((word) => TRACK_WORDS.includes(word));

export const isCalledTrack = ({ object }: Item): boolean => isNameOfTrack(object.name);

/** With next to no road named, whatever is called a track is the next best thing, as in a kit of tiles. */
function withTrackGuessed(items: Item[], reporter: Reporter): Item[] {
  const isTrack = (item: Item) => item.isUnnamed && item.parts.length > 0 && isCalledTrack(item);
  if (!items.some(isTrack)) return items;
  const areaOfAll = (some: Item[]) => sumBy(partsOfItems(some), areaOfPart);
  const roads = items.filter((item) => isRoadItem(item) && item.label.surface === Surface.road);
  if (areaOfAll(roads) > areaOfAll(items.filter(isTrack)) / 4) return items;
  const names = items.filter(isTrack).map(({ object }) => `"${object.name}"`);
  reporter.note(
    `${roads.length > 0 ? 'Little' : 'Nothing'} is named as road, so ${formatSome(names, 3)} counted as "auto".`,
    { code: 'scene/road-named' },
  );
  return items.map((item) =>
    isTrack(item) ? { ...item, label: plainLabel('auto'), isUnnamed: false } : item,
  );
}

/** Everything in a scene, with what it is. */
export function labelledItems({ objects }: Scene, names: SceneOptions['names'], reporter: Reporter): Item[] {
  const labeller = new Labeller(names);
  const items = objects.flatMap((object) => itemsOfObject(object, labeller));
  const unused = labeller.rules.filter(({ isUsed }) => !isUsed).map(({ pattern }) => `"${pattern}"`);
  if (unused.length > 0)
    reporter.warn(`No object or material is called ${formatSome(unused)}.`, { code: 'scene/name-unmatched' });
  return withTrackGuessed(items, reporter);
}
