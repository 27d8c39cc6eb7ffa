// A project's places and distances, carried along when its lap is resized.
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { formatList } from '../../base/words.ts';
import { type PathPoint, nearestIndex } from '../../geometry/polyline.ts';
import { type Vec2, planLength } from '../../geometry/vector.ts';
import type { StretchSettings } from '../outline/settings.ts';
import type { PropPlace, Props } from '../props/schema.ts';
import type { ProjectPoint } from './schema.ts';
import type { Section } from './section-schema.ts';

/** Roads and verges keep their widths when a lap is resized, so a place keeps this much of its distance from the road. */
const ROADSIDE_METRES = 40;

export interface Resizing {
  /** The middle of the road after it. */
  loop: readonly PathPoint[];
  /** From the frame of the project's points. */
  factor: number;
  /** From the lap that the project's places were measured on. */
  ratio: number;
}

export function resizedPlace([east, north]: Vec2, { loop, ratio }: Omit<Resizing, 'factor'>): Vec2 {
  if (ratio === 1) return [east, north];
  const [x, , z] = loop[nearestIndex(loop, [east * ratio, 0, north * ratio])];
  const offset = [east - x / ratio, north - z / ratio];
  const metres = planLength(offset[0], offset[1]);
  const stretch = metres > ROADSIDE_METRES ? ratio + ((1 - ratio) * ROADSIDE_METRES) / metres : 1;
  return [x + stretch * offset[0], z + stretch * offset[1]];
}

export function resizedProps(props: Props, resizing: Resizing): Props {
  const resized = (at: PropPlace): PropPlace =>
    Array.isArray(at) ? resizedPlace(at, resizing) : { ...at, lap: at.lap * resizing.ratio };
  const lists = Object.entries(props).map(([kind, list]) => [
    kind,
    list.map((prop: { at: PropPlace; lookAt?: PropPlace }) => ({
      ...prop,
      at: resized(prop.at),
      ...(prop.lookAt && { lookAt: resized(prop.lookAt) }),
    })),
  ]);
  return Object.fromEntries(lists) as Props;
}

/** With its ends on the resized lap, and the names of points looked up. */
export function resizedStretch<Stretch extends Pick<Section, 'from' | 'to'>>(
  stretch: Stretch,
  points: readonly ProjectPoint[],
  resizing: Resizing,
  field: string,
): Omit<Stretch, 'from' | 'to'> & Pick<StretchSettings, 'from' | 'to'> {
  const [from, to] = (['from', 'to'] as const).map((end): number | Vec2 => {
    const at = stretch[end];
    if (typeof at === 'number') return at * resizing.ratio;
    if (typeof at !== 'string') return resizedPlace(at, resizing);
    const named = points.filter(({ name }) => name !== undefined && sameName(name, at));
    if (named.length === 1) return [named[0].x * resizing.factor, named[0].z * resizing.factor];
    const names = points.flatMap(({ name }) => (name ? `"${name}"` : []));
    throw new PaddockError(`${named.length === 0 ? 'No point is' : 'Several points are'} named "${at}".`, {
      code: 'section/unknown-point',
      field: `${field}.${end}`,
      remedy:
        names.length > 0 && named.length === 0
          ? `The names are ${formatList(names)}.`
          : 'Give one point that "name", or give metres as a number without quotes.',
    });
  });
  return { ...stretch, from, to };
}
