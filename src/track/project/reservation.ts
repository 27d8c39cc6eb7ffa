// The land that a project's props take, which trees and buildings keep off.
import type { Vec3 } from '../../geometry/vector.ts';
import type { Reservation } from '../outline/settings.ts';
import { Locator, turned } from '../props/places.ts';
import type { Look } from '../props/scenery-looks.ts';
import { reservationFor } from '../props/scenery.ts';
import type { PropPlace, Props } from '../props/schema.ts';
import { footprintOf } from '../scenery/footprints.ts';
import { standingBox } from '../scenery/visuals.ts';

/** About that of a sign, an obstacle or a camera. */
const SMALL_PROP_METRES = 2;

const cube = (metres: number): Vec3 => [metres, metres, metres];

/** Those of all but the scenery. A solid that is hidden or raised may be meant for what is built there. */
function smallPlots({ signs, obstacles, cameras, solids }: Props, locator: Locator): Vec3[][] {
  function plotAt(at: PropPlace, size: Vec3, yaw = 0): Vec3[] {
    const { foot, heading } = locator.anywhere(at);
    return footprintOf(standingBox(foot, turned(heading, yaw), size));
  }
  return [
    ...[...signs, ...obstacles, ...cameras].map(({ at }) => plotAt(at, cube(SMALL_PROP_METRES))),
    ...solids
      .filter(({ hidden, above }) => !hidden && above <= 0)
      .map((solid) =>
        solid.shape === 'box'
          ? plotAt(solid.at, solid.size, solid.yaw)
          : plotAt(solid.at, cube(2 * solid.radius)),
      ),
  ];
}

export function reservationOf(props: Props, looks: readonly Look[]): Reservation {
  const scenery = reservationFor(props.scenery, looks);
  const small: Reservation['plots'] = (centreline, shift) =>
    smallPlots(props, new Locator({ centreline }, shift));
  return {
    smallPlots: small,
    count: scenery.count,
    plots: (centreline, shift) => [...scenery.plots(centreline, shift), ...small(centreline, shift)],
  };
}
