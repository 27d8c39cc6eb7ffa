// What a name says about its object (docs/guides/track-from-blender.md).
import { surfaceCodeIn } from '../assets/ground.ts';
import { camelToWords } from '../base/words.ts';
import { Surface } from '../engine/surfaces.ts';
import { APRON } from './faces.ts';

const NAMED_SURFACES = {
  road: Surface.road,
  grass: Surface.grass,
  dirt: Surface.dirt,
  water: Surface.water,
  kerb: Surface.kerb,
  apron: APRON,
} as const;

/** What an object can be besides ground (docs/guides/track-from-blender.md). */
const OTHER_ROLES = [
  'wall',
  'scenery',
  'billboard',
  'sign',
  'obstacle',
  'solid',
  'auto',
  'start',
  'camera',
  'centreline',
  'racingline',
  'sky',
  'unwalled',
  'ignore',
] as const;

export type Role = 'ground' | (typeof OTHER_ROLES)[number];

export const ROLE_WORDS = [...Object.keys(NAMED_SURFACES), ...OTHER_ROLES];

export interface Label {
  role: Role;
  /** The surface code of ground. */
  surface: number;
  /** It collides, but is not drawn. */
  isHidden: boolean;
  /** The words of the name, in lower case. Some refine the role, as `ball` does an obstacle. */
  words: string[];
  /** Said by a code or by the project, so that a material's name cannot change it. */
  isExplicit: boolean;
}

type Meaning = (typeof OTHER_ROLES)[number] | keyof typeof NAMED_SURFACES;

/**
 * Of the words in a name, the one listed first here decides: a `road_sign` is a sign, and a `start_wall`
 * a wall. Plurals count too, except for markers, where they name a group.
 */
const VOCABULARY: readonly (readonly [Meaning, string])[] = [
  ['ignore', 'ignore'],
  ['unwalled', 'unwalled'],
  ['scenery', 'scenery'],
  ['auto', 'auto'],
  ['centreline', 'centreline centerline'],
  ['racingline', 'racingline raceline'],
  ['billboard', 'billboard'],
  ['obstacle', 'obstacle'],
  ['solid', 'solid'],
  ['wall', 'wall barrier fence armco guardrail'],
  ['sign', 'sign wobble'],
  ['scenery', 'tree bush building house grandstand tower gantry lamp banner decal marking decoration'],
  ['kerb', 'kerb curb rumble rumbl'],
  ['apron', 'apron'],
  ['water', 'water lake river pond'],
  ['dirt', 'dirt gravel sand mud'],
  ['grass', 'grass verge infield infil'],
  ['road', 'road asphalt tarmac pitlane'],
  ['grass', 'terrain ground landscape'],
  ['sky', 'sky skybox skydome'],
  ['camera', 'camera cam'],
  ['start', 'start startline'],
];

const ENTRIES = VOCABULARY.map(([meaning, words]) => {
  const singulars = words.split(' ');
  const plurals =
    meaning === 'camera' || meaning === 'start'
      ? []
      : singulars.map((word) => word.replace(/(s|sh)?$/, (end) => (end ? `${end}es` : 's')));
  return { meaning, words: new Set([...singulars, ...plurals]) };
});

const HIDING_WORDS = ['hidden', 'invisible', 'collision', 'collider'];
export const SOLID_SHAPES = ['box', 'sphere', 'tube'] as const;

/** `PitWall_02.001` as pit, wall, 02 and 001. */
export function wordsOf(name: string): string[] {
  return (
    camelToWords(name)
      .toLowerCase()
      .replace(/(cent(?:re|er)|racing|race|guard|pit)[\s_-](line|rail|lane)/, '$1$2')
      .match(/\p{L}+|\d+/gu) ?? []
  );
}

function labelFor(meaning: Meaning | number, words: string[], isExplicit = false): Label {
  const isHidden = words.some((word) => HIDING_WORDS.includes(word));
  const surfaces: Partial<Record<string, number>> = NAMED_SURFACES;
  const surface = typeof meaning === 'number' ? meaning : surfaces[meaning];
  const role = surface === undefined ? (meaning as Role) : 'ground';
  return { role, surface: surface ?? Surface.road, isHidden, words, isExplicit };
}

export const plainLabel = (meaning: Meaning): Label => labelFor(meaning, [meaning]);

function meaningOfWords(words: readonly string[]): Meaning | undefined {
  return ENTRIES.find((entry) => words.some((word) => entry.words.has(word)))?.meaning;
}

/** In Assetto Corsa, a leading number other than 0 makes a mesh solid, and the key after it says of what. */
function assettoCorsaMeaning(name: string): Meaning | undefined {
  if (/^AC_(START_\d|TIME_0_[LR])/i.test(name)) return 'start';
  if (/^AC_POBJECT/i.test(name)) return 'obstacle';
  if (/^AC_[A-Z]/.test(name)) return 'ignore';
  const [, number, key] = /^(\d+)([A-Z]{3,})/.exec(name) ?? [];
  if (!key) return undefined;
  if (Number(number) === 0) return 'scenery';
  if (/^(PIT|CONC|ASPH|TRM)/.test(key)) return 'road';
  const begins = (word: string) => key.toLowerCase().startsWith(word);
  return ENTRIES.find(({ words }) => [...words].some(begins))?.meaning ?? 'dirt';
}

/** Nothing when the name has no word of the convention. */
export function labelOfName(name: string): Label | undefined {
  const words = wordsOf(name);
  // In "road_surface_01" the number only counts the pieces.
  const code = /surface[ _0]\d/i.test(name) && meaningOfWords(words) ? undefined : surfaceCodeIn(name);
  if (code !== undefined) return labelFor(code, words, true);
  const borrowed = assettoCorsaMeaning(name);
  if (borrowed) return labelFor(borrowed, words, true);
  const meaning = meaningOfWords(words);
  if (meaning) return labelFor(meaning, words);
  if (!words.includes('collision') && !words.includes('collider')) return undefined;
  return labelFor(SOLID_SHAPES.some((shape) => words.includes(shape)) ? 'solid' : 'wall', words);
}

/** What the author wrote in the project or in a custom property: a surface code, or words as in a name. */
export function labelOfRole(role: string | number): Label | undefined {
  const label = labelOfName(String(role).replace(/^\s*(\d+)\s*$/, (_, code) => `surface${Number(code)}`));
  return label && { ...label, isExplicit: true };
}

/** The word of the convention for a surface code, as `grass` is for 10. */
export const surfaceWord = (code: number): string =>
  Object.entries(NAMED_SURFACES).find(([, named]) => named === code)?.[0] ?? `surface${code}`;

/** A name that gives this surface code, whatever the materials are called: `grass surface10`. */
export const surfaceName = (code: number): string =>
  [...new Set([surfaceWord(code), `surface${code}`])].join(' ');
