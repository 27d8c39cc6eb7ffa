// A track has room for few textures, so past that the least seen pictures share sheets, at a smaller size.
import { groupBy, sumBy } from '../../../base/collections.ts';
import { memoise } from '../../../base/memoise.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatSome } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { clamp, wrap } from '../../../geometry/scalar.ts';
import { largest } from '../../../geometry/series.ts';
import { drawImage } from '../../../media/draw.ts';
import { type Image, blankImage, dropAlpha, paintedImage } from '../../../media/image.ts';
import { resizeImage } from '../../../media/resize.ts';
import type { Material, MeshPart } from '../../../media/scene.ts';
import { vertexCount } from '../../../mesh/mesh.ts';
import { areaOfPart } from '../items.ts';

/** Left for flat colours and the project's props. */
const SPARE_TEXTURES = 4;
/** Opaque, keyed and blended pictures each need sheets of their own, of which the last may be part empty. */
const PART_EMPTY_SHEETS = 2;
/** Cells along the side of a sheet, from the sharpest. */
const GRIDS = [2, 4, 8, 16];
/** Pixels round each picture, so that filtering does not blend in its neighbours. */
const GUTTER = 1;
/** A coordinate this far outside the picture is rounding, and no repeat. */
const UV_SLACK = 0.01;

/** The whole repeats of a picture that faces show along one axis. */
interface Span {
  first: number;
  count: number;
  isClamped: boolean;
}

/** A picture in one look, which would cost one texture. */
interface PictureUse {
  name: string;
  image: Image;
  transparency: Material['transparency'];
  parts: MeshPart[];
  spans: Span[];
}

function spanOf(parts: readonly MeshPart[], axis: number, isClamped = false): Span {
  let [least, most] = [Infinity, -Infinity];
  for (const { uvs = [0, 0] } of parts) {
    for (let at = axis; at < uvs.length; at += 2)
      [least, most] = [Math.min(least, uvs[at]), Math.max(most, uvs[at])];
  }
  const first = Math.floor(least + UV_SLACK);
  return { first, count: Math.max(1, Math.ceil(most - UV_SLACK) - first), isClamped };
}

function usesOf(all: readonly MeshPart[]): PictureUse[] {
  return [...groupBy(all, ({ material }) => material.texture)].flatMap(([texture, pictured]) => {
    if (!texture?.image) return [];
    const { name, image, clampU, clampV } = texture;
    return [...groupBy(pictured, ({ material }) => material.transparency)].map(([transparency, parts]) => {
      const spans = [spanOf(parts, 0, clampU), spanOf(parts, 1, clampV)];
      return { name, image, transparency, parts, spans };
    });
  });
}

const repeats = ({ spans }: PictureUse) => spans.some(({ count }) => count > 1);

/**
 * The uses that must share, and how finely sheets are divided. A picture that repeats loses most, so goes
 * last.
 */
function chooseAtlasPictures(
  uses: readonly PictureUse[],
  room: number,
): { shared: PictureUse[]; grid: number } {
  const areaOfUse = memoise((use: PictureUse) => sumBy(use.parts, areaOfPart));
  const ranked = uses.toSorted(
    (a, b) => Number(repeats(a)) - Number(repeats(b)) || areaOfUse(a) - areaOfUse(b),
  );
  const excess = uses.length + PART_EMPTY_SHEETS - room;
  const countFor = (grid: number) => excess + Math.ceil(excess / (grid * grid - 1));
  const grid =
    GRIDS.find((tried) => ranked[countFor(tried) - 1] && !repeats(ranked[countFor(tried) - 1])) ??
    GRIDS.find((tried) => countFor(tried) <= uses.length) ??
    largest(GRIDS);
  return { shared: ranked.slice(0, countFor(grid)), grid };
}

/** A square that shows every repeat of a picture that its faces do, with a gutter round it. */
function cellImage({ image, transparency, spans }: PictureUse, side: number): Image {
  const inner = side - 2 * GUTTER;
  const [width, height] = spans.map(({ count }) => Math.ceil(inner / count));
  const small = resizeImage(transparency === 'opaque' ? dropAlpha(image) : image, width, height);
  const sourceOf = (pixel: number, { first, count, isClamped }: Span, size: number) => {
    const along = (clamp(pixel - GUTTER, 0, inner - 1) + 0.5) / inner;
    const source = Math.floor(size * (first + count * along));
    return isClamped ? clamp(source, 0, size - 1) : wrap(source, size);
  };
  return paintedImage(side, side, (x, y) => {
    const at = 4 * (sourceOf(y, spans[1], height) * width + sourceOf(x, spans[0], width));
    return [small.data[at], small.data[at + 1], small.data[at + 2], small.data[at + 3]];
  });
}

/** Each part of the uses, and the same part on one new sheet. */
function onSheet(uses: readonly PictureUse[], grid: number, name: string): [MeshPart, MeshPart][] {
  const { textureSide } = gameLimits;
  const side = textureSide / grid;
  const texture = { name, image: blankImage(textureSide, textureSide), clampU: true, clampV: true };
  return uses.flatMap((use, cell) => {
    const corner = [side * (cell % grid), side * Math.floor(cell / grid)] as const;
    drawImage(texture.image, cellImage(use, side), corner);
    const inCell = (value: number, at: number) => {
      const { first, count } = use.spans[at % 2];
      return (corner[at % 2] + GUTTER + ((side - 2 * GUTTER) * (value - first)) / count) / textureSide;
    };
    return use.parts.map((part): [MeshPart, MeshPart] => {
      const uvs = (part.uvs ?? new Float32Array(2 * vertexCount(part))).map(inCell);
      return [part, { ...part, uvs, material: { ...part.material, texture } }];
    });
  });
}

/** Gives each of the parts as it must be drawn, for all of them to fit the game's budget of textures. */
export function withinTextureBudget(
  parts: readonly MeshPart[],
  reporter: Reporter,
): (part: MeshPart) => MeshPart {
  const uses = usesOf(parts);
  const room = gameLimits.advisedTrackTextures - SPARE_TEXTURES;
  if (uses.length <= room) return (part) => part;
  const { shared, grid } = chooseAtlasPictures(uses, room);
  const sheets = [...groupBy(shared, ({ transparency }) => transparency).values()].flatMap((alike) => [
    ...groupBy(alike, (use) => Math.floor(alike.indexOf(use) / (grid * grid))).values(),
  ]);
  const moved = new Map(sheets.flatMap((sheet, at) => onSheet(sheet, grid, `pdsheet${at + 1}`)));
  reporter.note(
    `A track has room for about ${gameLimits.advisedTrackTextures} textures, so the least seen share sheets, ` +
      `at ${gameLimits.textureSide / grid} pixels each: ${formatSome(shared.map(({ name }) => `"${name}"`))}.`,
    { code: 'scene/textures-merged' },
  );
  return (part) => moved.get(part) ?? part;
}
