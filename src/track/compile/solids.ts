import type { Solid, Solids } from '../../formats/viper/solids.ts';
import { type Vec3, lerp, cross, distance, normalised, subtract } from '../../geometry/vector.ts';
import type { Sign, SolidShape } from '../track-scene.ts';
import { withQuadtree } from './quadtree.ts';

const zeros = (count: number) => new Uint8Array(count);

/** Unit axes at right angles, with determinant +1, however rough the given ones are. */
function squareAxes(up: Vec3, along: Vec3): Vec3[] {
  const forward = normalised(along);
  const right = normalised(cross(up, forward));
  return [right, cross(forward, right), forward];
}

function placed(centre: Vec3, axes: Vec3[], wobbleId = -1) {
  return { axes, centre, wobbleId, loaderWords: zeros(32) };
}

function tube(place: ReturnType<typeof placed>, radius: number, halfLength: number): Solid {
  const caps = { firstCapRadius: radius, secondCapRadius: radius };
  const rebuilt = { beforeCaps: zeros(28), firstCap: zeros(60), secondCap: zeros(32) };
  return { kind: 'tube', ...place, radius, halfLength, ...caps, ...rebuilt };
}

function solidOf(shape: SolidShape): Solid {
  switch (shape.kind) {
    case 'box':
      return {
        kind: 'box',
        ...placed(shape.centre, squareAxes(shape.axes[1], shape.axes[2])),
        halfExtents: shape.halfExtents,
        largestHalfExtent: Math.max(...shape.halfExtents),
        openEnds: (shape.openFront ? 1 : 0) | (shape.openBack ? 2 : 0),
        unused: zeros(116),
      };
    case 'sphere': {
      const place = placed(shape.centre, squareAxes([0, 1, 0], [0, 0, 1]));
      return { kind: 'sphere', ...place, radius: shape.radius, localCentre: [0, 0, 0], unused: zeros(120) };
    }
    case 'tube': {
      const length = distance(shape.from, shape.to);
      const along: Vec3 = length > 0 ? normalised(subtract(shape.to, shape.from)) : [0, 1, 0];
      const axes = squareAxes(Math.abs(along[1]) > 0.9 ? [0, 0, -1] : [0, 1, 0], along);
      return tube(placed(lerp(shape.from, shape.to, 0.5), axes), shape.radius, length / 2);
    }
  }
}

/** A wobble pivots on its tube's centre, so that stands at the foot, with half the tube underground. */
function wobbleOf({ foot, radius, height }: Sign, id: number): Solid {
  return tube(placed(foot, squareAxes([0, 0, 1], [0, -1, 0]), id), radius, height);
}

/** `track.sol`. Each sign's wobble id is its place in the list. */
export function compileSolids(shapes: readonly SolidShape[], signs: readonly Sign[]): Solids {
  return withQuadtree([...signs.map(wobbleOf), ...shapes.map(solidOf)]);
}
