// What the names and the colour of a face say about whether it is road.
import { groupBy, maxBy } from '../../../base/collections.ts';
import { stemOf } from '../../../base/files.ts';
import { wrap } from '../../../geometry/scalar.ts';
import { total } from '../../../geometry/series.ts';
import { type Vec3, addScaled, scale } from '../../../geometry/vector.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { areaOf } from '../../faces.ts';
import { wordsOf } from '../../names.ts';
import type { PartFace } from '../../scenery/pieces.ts';
import { isBlank } from '../items.ts';

/** What ground seems to be, from the most like a road to the least. */
export const APPEARANCES = ['paved', 'dark', 'pale', 'tinted', 'land'] as const;
export type Appearance = (typeof APPEARANCES)[number];

/** Of the words in a name, the one listed first decides. Dirt and snow make roads as well as land. */
const WORDS: readonly (readonly [Appearance, RegExp])[] = [
  ['paved', /^(road|roadway|asphalt|tarmac|street|highway|raceway|speedway|pitlane)s?$/],
  ['tinted', /^(dirt|gravel|sand|mud|soil|earth|snow|ice|desert|beach|rock)s?$/],
  ['land', /^(grass|lawn|meadow|verge|terrain|land|landscape|island|field|hill|mountain|water|lake|sea)s?$/],
];

/** The brightest that asphalt is painted, from 0 to 1. */
const DARK = 0.45;
/** By how much of the strongest channel the weakest may fall short in a grey. */
const MOST_TINT = 0.22;
/** Shares of a triangle's corners, for places all over it. */
// prettier-ignore
const SAMPLES: readonly Vec3[] = [[1 / 3, 1 / 3, 1 / 3], [0.7, 0.2, 0.1], [0.1, 0.7, 0.2], [0.2, 0.1, 0.7]];

function colourAt({ part: { material, uvs, colours, indices }, index }: PartFace, shares: Vec3): Vec3 {
  const blended = (values: ArrayLike<number>, width: number, at: number) =>
    total(shares.map((share, corner) => share * values[width * indices[3 * index + corner] + at]));
  const pixelAlong = (axis: number, size: number) =>
    wrap(Math.floor(size * (uvs ? blended(uvs, 2, axis) : 0)), size);
  const image = material.texture?.image;
  const texel = image ? 4 * (pixelAlong(1, image.height) * image.width + pixelAlong(0, image.width)) : 0;
  return [0, 1, 2].map((channel) => {
    const vertexColour = colours ? blended(colours, 4, channel) : 255;
    return material.colour[channel] * ((image?.data[texel + channel] ?? 255) / 255) * (vertexColour / 255);
  }) as Vec3;
}

/** Red, green and blue from 0 to 1, over the whole of the faces. */
function colourOf(faces: readonly PartFace[]): Vec3 {
  let sum: Vec3 = [0, 0, 0];
  for (const face of faces) {
    const samples = face.part.colours || face.part.material.texture?.image ? SAMPLES : SAMPLES.slice(0, 1);
    for (const shares of samples) sum = addScaled(sum, colourAt(face, shares), face.area / samples.length);
  }
  return scale(sum, 1 / areaOf(faces));
}

const isTinted = (colour: Vec3) => Math.min(...colour) < (1 - MOST_TINT) * Math.max(...colour) - 0.04;

const isGreenColour = ([red, green, blue]: Vec3) => green > 1.15 * red && green > 1.15 * blue;

export const isGreen = (face: PartFace): boolean => isGreenColour(colourAt(face, SAMPLES[0]));

/** The same for the faces that are coloured alike. */
export const shadeOf = (face: PartFace): string =>
  `${face.part.material.name} ${isGreen(face) ? 'green' : isTinted(colourOf([face]))}`;

function appearanceOfColour(colour: Vec3): Appearance {
  if (isTinted(colour)) return 'tinted';
  return Math.max(...colour) < DARK ? 'dark' : 'pale';
}

function appearanceOfName(name: string): Appearance | undefined {
  const words = wordsOf(name);
  return WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}

/** The name of a part's picture, which often says more than that of its material. */
export const pictureNameOf = ({ material }: MeshPart): string => stemOf(material.texture?.name ?? '');

/** The look of most of the faces; nothing where they are blank, or their picture is lost and has no telling name. */
export function usualAppearanceOf(faces: readonly PartFace[]): Appearance | undefined {
  const alike = groupBy(faces, ({ part }) => pictureNameOf(part) || part.material.colour.join());
  const usual = maxBy([...alike.values()], areaOf);
  const { part } = usual[0];
  const named = appearanceOfName(pictureNameOf(part)) ?? appearanceOfName(part.material.name);
  const colour = colourOf(usual);
  return isGreenColour(colour) ? 'land' : (named ?? (isBlank(part) ? undefined : appearanceOfColour(colour)));
}

/**
 * Tells the look of each of the pieces, which are of one shade each. `namesOf` gives the names on a piece,
 * from the most particular. A name that is on two shades, as "Island" may be on a whole scene, tells nothing.
 */
export function appearancesOf(
  pieces: readonly PartFace[][],
  namesOf: (face: PartFace) => string[],
): Appearance[] {
  const named = pieces.flatMap(([face]) => namesOf(face).map((name) => ({ name, shade: shadeOf(face) })));
  const said = new Map<string, Appearance | undefined>();
  for (const [name, uses] of groupBy(named, ({ name }) => name))
    if (uses.every(({ shade }) => shade === uses[0].shade)) said.set(name, appearanceOfName(name));
  return pieces.map((piece) => {
    if (isGreen(piece[0])) return 'land';
    const byNames = namesOf(piece[0]).flatMap((name) => said.get(name) ?? []);
    return byNames.at(0) ?? appearanceOfColour(colourOf(piece));
  });
}
