// Gives a face that has lost its place in the model's textures the one texel that suits it best.
import { greatestBy } from '../../base/collections.ts';
import { total } from '../../geometry/series.ts';
import { type Vec3, dot, moved, normalised, scale } from '../../geometry/vector.ts';
import {
  type Sight,
  coveredPixels,
  fromSide,
  lookFrom,
  project,
  surfacePointSeen,
} from '../surface/sight.ts';
import {
  type Surface,
  cornersOf,
  faceCount,
  normalOfFace,
  originOfFace,
  unwelded,
} from '../surface/surface.ts';
import { type SurfacePoint, type Tint, tintAt, tintDifference, valueAt } from '../surface/tint.ts';
import { paintWelded } from '../surface/welding.ts';

/** Where each face is tried, as shares of its corners. */
const spots: Vec3[] = [
  [1 / 3, 1 / 3, 1 / 3],
  [0.6, 0.2, 0.2],
  [0.2, 0.6, 0.2],
  [0.2, 0.2, 0.6],
];

const spotOf = (face: number, spot = 0): SurfacePoint => ({ face, shares: spots[spot] });

/** A spot that lies deeper than this behind what is seen there is a hidden one. */
const HIDDEN_METRES = 0.12;
/** Differences of colour, from 0 to 1. */
const NOTICEABLE = 0.08;
const GROSS = 0.2;

interface Texel {
  origin: number;
  uv: number[];
  tint: Tint;
}

/** The mean difference between what a face's spots should show and what `tintOf` gives them. */
const errorOf = (wanted: readonly Texel[], tintOf: (spot: number) => Tint) =>
  total(wanted.map(({ tint }, spot) => tintDifference(tint, tintOf(spot)))) / wanted.length;

const bestOf = (wanted: readonly Texel[]) => greatestBy(wanted, ({ tint }) => -errorOf(wanted, () => tint));

function texelAt(model: Surface, point: SurfacePoint): Texel {
  return {
    origin: model.originOf[model.indices[3 * point.face]],
    uv: [valueAt(model, point, model.uvs, 2, 0), valueAt(model, point, model.uvs, 2, 1)],
    tint: tintAt(model, point),
  };
}

/** What the model shows over those of a face's spots that lie within `reach` metres of it. */
function texelsOver(mesh: Surface, face: number, sights: readonly Sight[], reach: number): Texel[] {
  const normal = normalised(normalOfFace(mesh, face));
  const sight = greatestBy(sights, ({ axes }) => dot(axes[2], normal));
  const [a, b, c] = cornersOf(mesh, face);
  return spots.flatMap((shares) => {
    const spot = moved(moved(scale(a, shares[0]), b, shares[1]), c, shares[2]);
    const [x, y, nearness] = project(sight, spot);
    const pixel = Math.floor(y) * sight.width + Math.floor(x);
    return Math.abs(sight.nearness[pixel] - nearness) < reach
      ? texelAt(sight.surface, surfacePointSeen(sight, pixel))
      : [];
  });
}

/** `texelFor` gives nothing for a face that is to stay as it is. */
function repainted(mesh: Surface, model: Surface, texelFor: (face: number) => Texel | undefined): Surface {
  const loose = { ...unwelded(mesh), origins: [...mesh.origins, ...model.origins] };
  const used: Texel[] = [];
  for (let face = 0; face < faceCount(mesh); face++) {
    const wanted = texelFor(face);
    if (!wanted) continue;
    // Neighbours that take the very same texel can share their vertices.
    const alike = used.find(
      ({ origin, tint }) => origin === wanted.origin && tintDifference(tint, wanted.tint) < NOTICEABLE,
    );
    if (!alike) used.push(wanted);
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      loose.uvs.set((alike ?? wanted).uv, 2 * corner);
      loose.originOf[corner] = mesh.origins.length + wanted.origin;
    }
  }
  return paintWelded(loose);
}

export function retouchingFrom(model: Surface) {
  const sights = Object.values(fromSide).map((from) => lookFrom(model, from, 160));
  return {
    /** Only grossly miscoloured faces: simplifying across a seam can leave a windscreen in the paint's colour. */
    mended: (mesh: Surface): Surface =>
      repainted(mesh, model, (face) => {
        const wanted = texelsOver(mesh, face, sights, HIDDEN_METRES);
        if (wanted.length < spots.length) return undefined;
        const now = errorOf(wanted, (spot) => tintAt(mesh, spotOf(face, spot)));
        if (now <= GROSS) return undefined;
        const best = bestOf(wanted);
        // A face that runs behind a lamp matches it at some spots only, and must not take its colour.
        const then = errorOf(wanted, () => best.tint);
        return then < GROSS && now - then > GROSS ? best : undefined;
      }),

    /** Every face, for a mesh that never had the model's textures. */
    painted: (mesh: Surface): Surface => {
      let latest = texelAt(model, spotOf(0));
      return repainted(mesh, model, (face) => {
        const wanted = texelsOver(mesh, face, sights, Infinity);
        return (latest = wanted.length > 0 ? bestOf(wanted) : latest);
      });
    },
  };
}

/** `part` with each plain colour that the top of `body` also shows taken from there, so that both are repainted alike. */
export function inPaintOf(body: Surface, part: Surface): Surface {
  const sight = lookFrom(body, fromSide.above, 32);
  const texels = coveredPixels(sight).map((pixel) => texelAt(body, surfacePointSeen(sight, pixel)));
  return repainted(part, body, (face) => {
    if (originOfFace(part, face).material.texture) return undefined;
    const own = tintAt(part, spotOf(face));
    const alike = texels.filter(({ tint }) => tintDifference(tint, own) < NOTICEABLE);
    return alike.at(alike.length >> 1);
  });
}
