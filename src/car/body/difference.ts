// How different a mesh looks from the model that it stands for, seen from all round.
import { standInWheels } from '../../assets/car.ts';
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { groupBy, sumBy } from '../../base/collections.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { vertexComponents } from '../../mesh/components.ts';
import { faceCount, meshBounds } from '../../mesh/mesh.ts';
import { selected } from '../../mesh/select.ts';
import { positionRemap } from '../../mesh/weld.ts';
import { type CarMesh, meshOfObjects } from '../mesh/car-mesh.ts';
import { coloursSeen, normalsSeen } from '../raster/g-buffer.ts';
import {
  type IdBuffer,
  type OrthoView,
  coveredPixels,
  orthoView,
  renderLayers,
  renderView,
} from '../raster/id-buffer.ts';

/** Round the car, as from other cars and from the replay cameras. None is square to a baked picture. */
// prettier-ignore
const DIRECTIONS: Vec3[] = [
  [0.15, 0.2, 1], [1, 0.5, 0.9], [1, 0.1, -0.15], [0.7, 0.25, -1], [-0.1, 0.3, -1], [-1, 0.9, -0.7], [-1, 0.15, 0.4],
];
/** Along the car's length. */
const PIXELS = 120;

/** A dent this deep counts as much as a wholly wrong colour. */
const GROSS_METRES = 0.5;
/** What normals at right angles count for. They show as crumpled paint, even where it is dark. */
const NORMAL_WEIGHT = 0.25;
/** Holes and floating pieces catch the eye far more than their size says. */
const FLAW_WEIGHT = 4;
/** So does a patch whose colour is this far out, such as a lamp that is gone. Mere edges are out in any simplified mesh. */
const WRONG_COLOUR = 0.3;
/** A floating piece that covers less of a view is better gone. */
const FLOATING_SHARE = 0.015;

/** 1 for each covered pixel that is not joined to the largest shape in the picture. */
function loosePixels({ faces, width }: IdBuffer): Uint8Array {
  const covered = coveredPixels({ faces });
  const shapes = new DisjointSets(faces.length);
  for (const pixel of covered) {
    // A covered pixel above is joined to the other three already.
    if (faces[pixel - width] >= 0) shapes.join(pixel, pixel - width);
    else
      for (const step of [1, width - 1, width + 1])
        if (faces[pixel - step] >= 0) shapes.join(pixel, pixel - step);
  }
  const sizes = new Uint32Array(faces.length);
  let largest = 0;
  for (const pixel of covered) largest = Math.max(largest, ++sizes[shapes.rootOf(pixel)]);
  const loose = new Uint8Array(faces.length);
  for (const pixel of covered) if (sizes[shapes.rootOf(pixel)] < largest) loose[pixel] = 1;
  return loose;
}

function pictureOf(mesh: CarMesh, view: OrthoView, cullsBacks: boolean) {
  const layers = renderLayers(mesh, view, { cullsBacks });
  const { all } = layers;
  const { faces, depths } = all;
  return {
    view,
    faces,
    depths,
    colours: coloursSeen(layers),
    normals: normalsSeen(all),
    loose: loosePixels(all),
  };
}

type Picture = ReturnType<typeof pictureOf>;
type Original = Picture & { tyres: Float32Array };

/** Whether the model is solid at a pixel and all round it. */
const isWellCovered = ({ depths, view: { width } }: Picture, pixel: number) =>
  [-2, 2, -2 * width, 2 * width].every(
    (step) => Math.abs(depths[pixel + step] - depths[pixel]) < GROSS_METRES / 2,
  );

function colourError(model: Picture, mesh: Picture, pixel: number): number {
  const at = 3 * pixel;
  return Math.max(
    Math.abs(model.colours[at] - mesh.colours[at]),
    Math.abs(model.colours[at + 1] - mesh.colours[at + 1]),
    Math.abs(model.colours[at + 2] - mesh.colours[at + 2]),
  );
}

function errorAt(model: Original, mesh: Picture, pixel: number): number {
  const tyre = model.tyres[pixel];
  const dent = (Math.max(model.depths[pixel], tyre) - Math.max(mesh.depths[pixel], tyre)) / GROSS_METRES;
  if (dent > 1 && isWellCovered(model, pixel)) return FLAW_WEIGHT;
  if (Math.abs(dent) > 1) return 1;
  if (mesh.loose[pixel] > model.loose[pixel]) return FLAW_WEIGHT;
  const off = colourError(model, mesh, pixel);
  const { width } = model.view;
  if (
    off > WRONG_COLOUR &&
    Math.abs(dent) < 0.1 &&
    [1, 2, width, width + 1, width + 2].every((step) => colourError(model, mesh, pixel + step) > WRONG_COLOUR)
  )
    return FLAW_WEIGHT;
  let turn = 0;
  for (let at = 3 * pixel; at < 3 * pixel + 3; at++) turn += (model.normals[at] - mesh.normals[at]) ** 2;
  return Math.min(1, off + Math.abs(dent) + NORMAL_WEIGHT * Math.sqrt(turn / 2));
}

/** The mean error over the pixels that either covers, and no wheel hides. `onPixel` is told each. */
function meanError(model: Original, mesh: Picture, onPixel?: (pixel: number, error: number) => void): number {
  let [sum, pixels] = [0, 0];
  for (let pixel = 0; pixel < model.depths.length; pixel++) {
    if (Math.max(model.depths[pixel], mesh.depths[pixel]) <= model.tyres[pixel]) continue;
    const error = errorAt(model, mesh, pixel);
    onPixel?.(pixel, error);
    sum += error;
    pixels++;
  }
  return sum / (pixels || 1);
}

/** Without the small pieces that some view shows wholly in the air, where the model is joined to the car. */
function withoutFloating(mesh: CarMesh, pairs: readonly (readonly [Original, Picture])[]): CarMesh {
  const pieces = vertexComponents(mesh, positionRemap(mesh));
  const pieceOf = (face: number) => pieces[mesh.indices[3 * face]];
  const floating = new Set<number>();
  for (const [model, { faces, loose }] of pairs) {
    if (!loose.includes(1)) continue;
    const covered = coveredPixels({ faces });
    const suspects = [...groupBy(covered, (pixel) => pieceOf(faces[pixel]))].filter(
      ([, pixels]) =>
        pixels.length < FLOATING_SHARE * covered.length &&
        pixels.every((pixel) => loose[pixel] > model.loose[pixel]),
    );
    if (suspects.length === 0) continue;
    // What holds a piece may only be thinner than a pixel.
    const closer = renderView(mesh, orthoView(meshBounds(mesh), model.view.axes[2], 4 * PIXELS));
    const stillLoose = loosePixels(closer);
    const held = new Set(
      coveredPixels(closer).flatMap((pixel) => (stillLoose[pixel] ? [] : pieceOf(closer.faces[pixel]))),
    );
    for (const [piece] of suspects) if (!held.has(piece)) floating.add(piece);
  }
  return floating.size > 0 ? selected(mesh, (face) => !floating.has(pieceOf(face))) : mesh;
}

export interface Comparison {
  /** 0 if the mesh looks the same, and 1 or more if wholly unlike. */
  difference: number;
  /** The mesh without the small pieces that simplifying has left floating, such as a mirror whose stalk is gone. */
  withoutFloatingPieces(): CarMesh;
  /** For each face of the model, its share of all the error, less its share of the pixels. */
  excessErrors(): Float32Array;
}

/** Gives a function that compares a mesh, drawn one-sided as the game does, with the model. */
export function comparerFor(model: CarMesh, wheels: readonly WheelPlace[]): (mesh: CarMesh) => Comparison {
  const bounds = meshBounds(model);
  const tyres = meshOfObjects(standInWheels(wheels));
  const originals = DIRECTIONS.map((from) => {
    const view = orthoView(bounds, from, PIXELS);
    return { ...pictureOf(model, view, false), tyres: renderView(tyres, view).depths };
  });
  return (mesh) => {
    const pairs = originals.map((original) => [original, pictureOf(mesh, original.view, true)] as const);
    return {
      difference: sumBy(pairs, (pair) => meanError(...pair)) / pairs.length,
      withoutFloatingPieces: () => withoutFloating(mesh, pairs),
      excessErrors() {
        const excess = new Float32Array(faceCount(model));
        for (const [original, picture] of pairs) {
          const mean = meanError(original, picture);
          const all = mean * coveredPixels(original).length * pairs.length || 1;
          meanError(original, picture, (pixel, error) => {
            if (original.faces[pixel] >= 0) excess[original.faces[pixel]] += (error - mean) / all;
          });
        }
        return excess;
      },
    };
  };
}
