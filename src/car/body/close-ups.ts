// The game's textures are 256 pixels wide, which blurs the lettering of a larger picture. So the islands with most
// to show get textures of their own, cut from that picture. No island is split, so that costs no vertex.
import { groupBy, maxBy, sumBy } from '../../base/collections.ts';
import { clamp } from '../../geometry/scalar.ts';
import { largest, smallest } from '../../geometry/series.ts';
import { length } from '../../geometry/vector.ts';
import { type Image, blankImage, pixelWords } from '../../media/image.ts';
import type { Material } from '../../media/scene.ts';
import { normalOfFace } from '../../mesh/mesh.ts';
import { gathered } from '../../mesh/select.ts';
import { type CarMesh, originOfFace } from '../mesh/car-mesh.ts';
import { END_WEIGHT } from './importance.ts';
import { coloursOfFace, contrastOf, facesByIsland } from './islands.ts';
import { SKIN_SIDE } from './skin-layout.ts';

const MOST_CLOSE_UPS = 3;
/** The square metres of black on white that a close-up must make twice as sharp, to be worth a texture. */
const LEAST_WORTH = 0.15;
/** Filtering reads beyond an island's edge. */
const MARGIN_PIXELS = 2;

/** From and to, in pixels across the picture and then down it. */
type Box = [from: number, to: number][];

interface Crop {
  material: Material;
  image: Image;
  box: Box;
}

interface Island extends Crop {
  vertices: Set<number>;
  /** Its area, more at the ends, by the square of the contrast in it. */
  detail: number;
}

/** Those in pictures that are too large for the game. */
function largeIslands(mesh: CarMesh): Island[] {
  return facesByIsland(mesh).flatMap((faces) => {
    const { material } = originOfFace(mesh, faces[0]);
    const image = material.texture?.image;
    if (!image || Math.max(image.width, image.height) <= SKIN_SIDE) return [];
    const vertices = new Set(gathered(mesh.indices, 3, faces));
    const box = [image.width, image.height].map((side, axis): Box[0] => {
      const pixels = Array.from(vertices, (vertex) => side * mesh.uvs[2 * vertex + axis]);
      const [least, most] = [smallest(pixels), largest(pixels)];
      return [least - clamp(least, 0, MARGIN_PIXELS), most + clamp(side - most, 0, MARGIN_PIXELS)];
    });
    const detail = sumBy(faces, (face) => {
      const normal = normalOfFace(mesh, face);
      return (
        ((length(normal) + END_WEIGHT * Math.abs(normal[2])) / 2) * contrastOf(coloursOfFace(mesh, face)) ** 2
      );
    });
    return { vertices, material, image, box, detail };
  });
}

/** Along each side it is the whole, the game's size, or half as much again. */
function cropsOf({ material, image }: Island): Crop[] {
  const [across, down] = [image.width, image.height].map((side) => {
    const spans: Box = [[0, side]];
    for (const size of [1.5 * SKIN_SIDE, SKIN_SIDE])
      for (let from = 0; from + size <= side; from += SKIN_SIDE / 8) spans.push([from, from + size]);
    return spans;
  });
  return across.flatMap((x) => down.map((y) => ({ material, image, box: [x, y] })));
}

/** How much sharper an island is in a crop, where 1 is twice as sharp; 0 if it does not lie in it. */
function gainOf(island: Island, { material, image, box }: Crop): number {
  const isInside = box.every(([from, to], axis) => island.box[axis][0] >= from && island.box[axis][1] <= to);
  const [width, height] = box.map(([from, to]) => to - from);
  return material === island.material && isInside
    ? Math.sqrt((image.width * image.height) / (width * height)) - 1
    : 0;
}

function bestCrops(islands: readonly Island[]): Crop[] {
  const candidates = [...groupBy(islands, ({ material }) => material).values()].flatMap(([first]) =>
    cropsOf(first),
  );
  const detailed = islands.filter(({ detail }) => detail > 0);
  const worthOf = (crops: Crop[]) =>
    sumBy(detailed, (island) => island.detail * Math.max(0, ...crops.map((crop) => gainOf(island, crop))));
  const crops: Crop[] = [];
  while (crops.length < MOST_CLOSE_UPS && detailed.length > 0) {
    const best = maxBy(candidates, (crop) => worthOf([...crops, crop]));
    if (worthOf([...crops, best]) - worthOf(crops) < LEAST_WORTH) break;
    crops.push(best);
  }
  return crops;
}

function materialOf({ material, image, box: [[left, right], [top, bottom]] }: Crop): Material {
  const cut = blankImage(right - left, bottom - top);
  const [from, to] = [pixelWords(image), pixelWords(cut)];
  for (let y = top; y < bottom; y++)
    to.set(from.subarray(y * image.width + left, y * image.width + right), (y - top) * cut.width);
  return { ...material, texture: { name: 'close-up', image: cut, clampU: true, clampV: true } };
}

/** A body's levels, the nearest first, with each island in the close-up that suits it, if any does. */
export function withCloseUps(levels: readonly CarMesh[]): CarMesh[] {
  const islands = levels.map(largeIslands);
  const crops = bestCrops(islands[0]);
  const origins = crops.map((crop) => ({ object: levels[0].origins[0].object, material: materialOf(crop) }));
  return levels.map((mesh, lod) => {
    const [uvs, tags] = [mesh.uvs.slice(), mesh.tags.slice()];
    for (const island of islands[lod]) {
      const gains = crops.map((crop) => gainOf(island, crop));
      const best = gains.indexOf(Math.max(...gains));
      if (!(gains[best] > 0)) continue;
      const sides = [island.image.width, island.image.height];
      for (const vertex of island.vertices) {
        tags[vertex] = mesh.origins.length + best;
        crops[best].box.forEach(([from, to], axis) => {
          uvs[2 * vertex + axis] = (sides[axis] * uvs[2 * vertex + axis] - from) / (to - from);
        });
      }
    }
    return { ...mesh, uvs, tags, origins: [...mesh.origins, ...origins] };
  });
}
