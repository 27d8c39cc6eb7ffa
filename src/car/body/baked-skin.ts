// Bakes a model's colours, and the shading of details too small to keep, into textures for a simpler mesh.
import { commonest, maxBy, sumBy } from '../../base/collections.ts';
import { clamp, smoothStep } from '../../geometry/scalar.ts';
import { centroidOf } from '../../geometry/triangle-soup.ts';
import { type Vec3, boundsOf, length, pointAt, pointsIn, scale } from '../../geometry/vector.ts';
import { drawImage } from '../../media/draw.ts';
import { type Image, blankImage, pixelWords } from '../../media/image.ts';
import { newMaterial } from '../../media/parts.ts';
import { resizeImage } from '../../media/resize.ts';
import type { Material } from '../../media/scene.ts';
import { merged } from '../../mesh/merge.ts';
import { type Mesh, cornersOfFace, faceCount, meshBounds, vertexCount } from '../../mesh/mesh.ts';
import { boxSelector } from '../../mesh/select.ts';
import { type CarMesh, meshOfParts } from '../mesh/car-mesh.ts';
import { closedDepths } from '../raster/depth-map.ts';
import { coloursSeen, normalsSeen } from '../raster/g-buffer.ts';
import {
  type IdBuffer,
  type OrthoView,
  materialsSeen,
  orthoView,
  project,
  renderIds,
  renderLayers,
  renderView,
} from '../raster/id-buffer.ts';
import { groovesIn } from './grooves.ts';
import { type Chart, bakedFrom } from './charts.ts';
import { GUTTER, type PageCount, SKIN_SIDE, type Tile, tilesFor } from './skin-layout.ts';

/** A gap that counts as no match at all, between a chart and a tile. */
const FAR_METRES = 0.3;
/** Gaps and recesses up to this wide are darkened, as little light reaches into them. */
const CAVITY_METRES = 0.06;
/** In a coarser picture, a groove's line would be a smear. */
const LEAST_CAVITY_PIXELS = 5;
const GROOVE_SHADE = 0.66;

interface BakedTile extends Tile {
  view: OrthoView;
  /** Of the faces that it was baked for. */
  depths: Float32Array;
}

export interface BakedSkin {
  /** One for each page. */
  materials: Material[];
  tiles: BakedTile[];
}

/** Spreads the painted pixels over the empty ones, as a simplified outline strays outside the true one. */
function dilate(image: Image): void {
  const { width } = image;
  const pixels = pixelWords(image);
  const queue: number[] = [];
  for (let pixel = 0; pixel < pixels.length; pixel++) if (pixels[pixel] !== 0) queue.push(pixel);
  const spread = (from: number, to: number) => {
    if (pixels[to] !== 0) return;
    pixels[to] = pixels[from];
    queue.push(to);
  };
  for (const pixel of queue) {
    if (pixel % width > 0) spread(pixel, pixel - 1);
    if (pixel % width < width - 1) spread(pixel, pixel + 1);
    if (pixel >= width) spread(pixel, pixel - width);
    if (pixel + width < pixels.length) spread(pixel, pixel + width);
  }
}

/** What the model shows within `reach` metres of the `guides`, the first of which to cover a pixel decides. */
function pictureNear(model: CarMesh, guides: readonly IdBuffer<Mesh>[], reach: number): Image {
  const [view, rest = view] = guides;
  const { width, height } = view;
  const ceiling = rest.depths.slice();
  for (let pixel = 0; pixel < ceiling.length; pixel++)
    ceiling[pixel] = reach + (view.faces[pixel] >= 0 ? view : rest).depths[pixel];
  const layers = renderLayers(model, view, { ceiling });
  const { depths, faces } = layers.all;
  const [colours, normals, guideNormals] = [
    coloursSeen(layers, true),
    normalsSeen(layers.all),
    normalsSeen(view),
  ];
  const [across, down] = view.axes.map((axis) => Math.ceil(CAVITY_METRES * length(axis)));
  const rims = closedDepths(layers.all, Math.ceil(across / 2));
  const isGroove = across >= LEAST_CAVITY_PIXELS ? groovesIn(layers.all, rims) : [];
  const around = [across, -across, down * width, -down * width];
  const isInterior = (pixel: number) =>
    around.every((step) => Math.abs(ceiling[pixel + step] - ceiling[pixel]) < FAR_METRES);

  const image = blankImage(width, height);
  for (let pixel = 0; pixel < faces.length; pixel++) {
    if (ceiling[pixel] === -Infinity) continue;
    const isNear = ceiling[pixel] - rims[pixel] < 6 * reach;
    // An opening that the mesh closes is black. At its outline the mesh only overshoots, and is filled in later.
    if (isNear || isInterior(pixel)) image.data[4 * pixel + 3] = 255;
    if (!isNear) continue;
    // Only light from above is baked, as that is the same whichever way the car heads.
    const tilt = view.faces[pixel] >= 0 ? normals[3 * pixel + 1] - guideNormals[3 * pixel + 1] : 0;
    const cavity = 1 - 0.75 * smoothStep(0.004, 0.06, rims[pixel] - depths[pixel]);
    // Slight shades would only mottle plain paint, in the game's 16-bit colours.
    const light =
      (1 + 0.3 * tilt * smoothStep(0.12, 0.3, Math.abs(tilt))) *
      Math.min(cavity, isGroove[pixel] ? GROOVE_SHADE : 1);
    for (let i = 0; i < 3; i++)
      image.data[4 * pixel + i] = Math.min(255, 0.5 + 255 * light * colours[3 * pixel + i]);
  }
  return image;
}

/** From a slant, a mesh fills much less of the picture than its box does. */
function viewFilledBy(mesh: Mesh, from: Vec3, size: [number, number]): OrthoView {
  const view = orthoView(meshBounds(mesh), from, size);
  const { min, max } = boundsOf(pointsIn(mesh.positions).map((point) => project(view, point)));
  for (const i of [0, 1]) {
    const zoom = size[i] / Math.max(1, max[i] - min[i]);
    [view.axes[i], view.offsets[i]] = [scale(view.axes[i], zoom), zoom * (view.offsets[i] - min[i])];
  }
  return view;
}

const isMostlyShiny = (model: CarMesh) =>
  commonest(materialsSeen(renderIds(model, [1, 1, 0], 48)), ({ finish }) => finish)?.finish === 'shiny';

export function bakeSkin(model: CarMesh, charts: readonly Chart[], pageCount: PageCount): BakedSkin {
  const pages = Array.from({ length: pageCount }, () => blankImage(SKIN_SIDE, SKIN_SIDE));
  const whole = merged(charts);
  const facesNear = boxSelector(model);
  // The fewer its vertices, the farther a mesh strays from the model, and the farther off it is seen.
  const reach = clamp(60 / vertexCount(whole), 0.06, 0.3);
  const oversampling = reach < 0.1 ? 2 : 1;
  const finish = isMostlyShiny(model) ? 'shiny' : 'matt';
  const tiles = tilesFor(charts, pageCount).map((tile) => {
    const [page, left, top, width, height] = tile.place;
    const inner = (texels: number) => oversampling * (texels - 2 * GUTTER);
    const view = viewFilledBy(tile.isWholeCar ? whole : (tile.mesh ?? whole), bakedFrom[tile.side], [
      inner(width),
      inner(height),
    ]);
    // Farther levels have other outlines, so a picture of the whole car is filled beyond its own faces.
    const guides = [tile.mesh, tile.isWholeCar && whole].flatMap((mesh) =>
      mesh ? renderView(mesh, view) : [],
    );
    const near = tile.isWholeCar ? model : facesNear(tile.bounds, reach);
    const image = pictureNear(near, guides, reach);
    const padded = blankImage(oversampling * width, oversampling * height);
    drawImage(padded, image, [oversampling * GUTTER, oversampling * GUTTER]);
    dilate(padded);
    drawImage(pages[page], resizeImage(padded, width, height), [left, top]);
    return { ...tile, view, depths: guides[0].depths };
  });
  const materials = pages.map((image) => {
    dilate(image);
    const texture = { name: 'skin', image, clampU: true, clampV: true };
    return newMaterial('skin', { texture, finish });
  });
  return { materials, tiles };
}

/** How far a chart lies from the faces that a tile was baked for, in metres. */
function gapBetween(chart: Chart, { view, depths, isWholeCar }: BakedTile): number {
  const most = isWholeCar ? FAR_METRES : 2 * FAR_METRES;
  return sumBy(Array(faceCount(chart)).keys(), (face) => {
    const [x, y, depth] = project(view, centroidOf(cornersOfFace(chart, face)));
    const isInside = x >= 0 && x < view.width && y >= 0 && y < view.height;
    return isInside
      ? Math.min(most, Math.abs(depths[Math.floor(y) * view.width + Math.floor(x)] - depth))
      : most;
  });
}

/** The charts of this or any other mesh of the car's shape, each mapped to the tile that suits it. */
export function textured(charts: readonly Chart[], { materials, tiles }: BakedSkin): CarMesh {
  const parts = charts.map((chart) => {
    const ofSide = tiles.filter(({ side }) => side === chart.side);
    const { view, place } = maxBy(ofSide, (tile) => -gapBetween(chart, tile));
    const [page, left, top, width, height] = place;
    const uvs = new Float32Array((2 * chart.positions.length) / 3);
    for (let vertex = 0; vertex < uvs.length / 2; vertex++) {
      const [x, y] = project(view, pointAt(chart.positions, vertex));
      uvs[2 * vertex] = (left + GUTTER + clamp(x / view.width, 0, 1) * (width - 2 * GUTTER)) / SKIN_SIDE;
      uvs[2 * vertex + 1] = (top + GUTTER + clamp(y / view.height, 0, 1) * (height - 2 * GUTTER)) / SKIN_SIDE;
    }
    return { ...chart, uvs, material: materials[page] };
  });
  return meshOfParts(parts);
}
