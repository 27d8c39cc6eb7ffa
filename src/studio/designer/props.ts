import { besideLine, placeAtDistance, pointOnLine } from '../../engine/line-query.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { TrackProject } from '../../track/project/schema.ts';
import type { PropPlace, Props } from '../../track/props/schema.ts';
import type { Preview } from './designer.worker.ts';
import { type PlanShape, measuredPlaces } from './plan-shape.ts';

export type PropKind = keyof Props;

/** What each kind is called, and what a new one has besides its place. */
export const PROP_KINDS = {
  scenery: { name: 'Scenery', letter: 'G', starter: { building: 'grandstand' } },
  signs: { name: 'Sign', letter: 'S', starter: { text: 'BRAKE' } },
  obstacles: { name: 'Obstacle', letter: 'O', starter: { shape: 'cube' } },
  solids: { name: 'Block', letter: 'B', starter: { shape: 'box', size: [2, 1, 4] } },
  cameras: { name: 'Camera', letter: 'C', starter: {} },
} satisfies Record<PropKind, object>;

export const propKinds = Object.keys(PROP_KINDS) as PropKind[];

export const isPropKind = (kind: string): kind is PropKind => kind in PROP_KINDS;

/** A place of the built lap, in metres east and north as a prop's `at` has them. */
export function lapPlace({ centre, shift }: Preview, metres: number, right = 0): Vec2 {
  const [x, z] = besideLine(pointOnLine(centre, placeAtDistance(centre, metres)), right);
  return [x - shift[0], z - shift[2]];
}

/** The plan shows a source as it is built. If that resizes it, places on the plan are not those of the project. */
export const canPlace = ({ source, length, measuredOn }: TrackProject) => !source || !(length ?? measuredOn);

/** The props whose places are known; those given by the lap need a build first. */
export function placedProps(project: TrackProject, shape: PlanShape, preview: Preview | undefined) {
  const { props } = project;
  if (!props || !canPlace(project)) return [];
  const { toBuilt, ratio } = measuredPlaces(shape, project);
  const placeOf = (at: PropPlace) =>
    Array.isArray(at) ? toBuilt(at) : preview && lapPlace(preview, at.lap * ratio, at.right);
  return propKinds.flatMap((kind) =>
    props[kind].flatMap(({ at }, index) => {
      const place = placeOf(at);
      return place ? [{ kind, index, place }] : [];
    }),
  );
}
