import { PaddockError } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { counted, figure } from '../../../base/words.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { loopLength } from '../../../geometry/polyline.ts';
import { total } from '../../../geometry/series.ts';
import { cornersOf } from '../../../geometry/triangle-soup.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { triangleCountOf } from '../../../media/parts.ts';
import type { CentrePoint } from '../../track-scene.ts';
import type { Face, FaceIndex } from '../faces.ts';
import { roadEndIn } from '../ground/gaps.ts';
import { type Item, itemsWith } from '../items.ts';
import { surfaceName } from '../names.ts';
import type { Panel } from '../solids/panels.ts';
import { type Site, centred, offTheEdges, widthsAlong } from './cross-sections.ts';
import { type DrawnLine, drawnLoop } from './drawn-line.ts';
import { LEAST_WIDTH, type Loop } from './loop.ts';
import { draped, isFirm, traceRoad } from './trace-road.ts';

const MOST_LISTED = 40;
const SHORTEST_LAP = 200;
const NARROWEST_ROAD = 4;
const USUAL_WIDTH = 12;
const USUAL_SHORT_LAP = 600;

/** The lap before the ground is finished: its place and its level, but not yet its exact middle. */
export interface RoughLap {
  loop: Loop;
  drawn?: DrawnLine;
}

function listOfObjects(items: readonly Item[]): string {
  const meshes = items.filter(({ parts }) => parts.length > 0);
  meshes.sort((a, b) => triangleCountOf(b.parts) - triangleCountOf(a.parts));
  const rows = meshes.slice(0, MOST_LISTED).map(({ object, parts, label, isUnnamed }) => {
    const materials = [...new Set(parts.map(({ material }) => `"${material.name}"`))].slice(0, 4).join(', ');
    const role = isUnnamed
      ? ''
      : `; read as ${label.role === 'ground' ? surfaceName(label.surface).split(' ')[0] : label.role}`;
    return `\n  "${object.name}": ${counted(triangleCountOf(parts), 'triangle')}; material ${materials}${role}`;
  });
  return (
    rows.join('') + (meshes.length > MOST_LISTED ? `\n  and ${figure(meshes.length - MOST_LISTED)} more` : '')
  );
}

const HOW_TO_LABEL =
  'Put "road" in the name of the road\'s object or material, or label it with --name "Plane*=road" or the ' +
  'project\'s "names". Use --name "*=auto" for meshes that hold road, walls and scenery together.';

/** Why `roughLapOf` found nothing, and the way out. */
export function noLapError(items: readonly Item[], ground: FaceIndex): PaddockError {
  if (!items.some(({ parts }) => parts.length > 0)) {
    return new PaddockError('The model has no triangles.', {
      remedy: 'Export it again with the track selected.',
    });
  }
  const road = ground.items.filter(({ surface }) => surface === Surface.road);
  const objects = `The model holds:${listOfObjects(items)}`;
  if (road.length === 0)
    return new PaddockError('Nothing in the model is named as road.', {
      remedy: `${HOW_TO_LABEL} ${objects}`,
    });
  const [west, south, east, north] = planBoxOf(cornersOf(road.map(({ corners }) => corners)));
  return new PaddockError(
    `The road, ${figure(east - west)} by ${figure(north - south)} m, does not make a loop round an infield.`,
    {
      position: roadEndIn(ground),
      remedy: `Close any gap in it, or draw the lap and name it "centreline". ${HOW_TO_LABEL} ${objects}`,
    },
  );
}

/** The author's centreline, or else the loop that the road makes. */
export function roughLapOf(
  items: readonly Item[],
  ground: FaceIndex,
  fences: readonly Panel[],
  reporter: Reporter,
): RoughLap | undefined {
  const lines = itemsWith(items, 'centreline');
  const drawn = lines.length > 0 && ground.items.some(isFirm) ? drawnLoop(lines) : undefined;
  if (drawn)
    return {
      loop: draped(
        drawn.points.map(([x, y, z]): Vec3 => [x, y, z]),
        ground,
      ),
      drawn,
    };

  const route = traceRoad(ground.items, fences);
  if (!route) return undefined;
  if (lines.length > 0) {
    reporter.warn(
      `"${lines[0].object.name}" holds no closed line, so the lap follows the road. Blender exports a curve or ` +
        'edges without faces only when "Loose Edges" is ticked.',
    );
  }
  if (route.hadChoice) {
    reporter.note(
      'The road forks. The lap takes the widest and longest way round; a "centreline" chooses another.',
    );
  }
  return { loop: draped(route.points, ground) };
}

/** Refuses a lap that can only be a model at the wrong scale. */
export function expectFullSize({ loop, drawn }: RoughLap, faces: readonly Face[], scale: number): void {
  const road = faces.filter(({ surface }) => surface === Surface.road);
  const length = loopLength(loop);
  const width = drawn ? USUAL_WIDTH : total(road.map(({ area }) => area)) / length;
  if (length >= SHORTEST_LAP && width >= NARROWEST_ROAD) return;
  const better = Number((scale * Math.max(USUAL_WIDTH / width, USUAL_SHORT_LAP / length)).toPrecision(1));
  const size = drawn ? '' : ` and the road about ${figure(width, 1)} m wide`;
  throw new PaddockError(`The lap is about ${figure(length)} m long${size}, which is too small to race on.`, {
    remedy: `One unit of the model is one metre; try --scale ${better}.`,
  });
}

/** The exact middle of the road, on the finished ground. */
export const middleOfLap = ({ loop, drawn }: RoughLap, site: Site): Loop =>
  draped(drawn ? offTheEdges(loop, site) : centred(loop, site), site.ground);

/** The middle of the lap with the width of the road at each station. */
export function measuredLap(middle: Loop, { drawn }: RoughLap, site: Site): CentrePoint[] {
  const widths = widthsAlong(middle, site);

  return middle.map((position, station) => {
    // A strip as wide as a road says how wide the corridor is; a thin one is only a line.
    const stated = drawn?.points[station][3] ?? 0;
    const width = stated >= NARROWEST_ROAD ? Math.min(stated, widths[station] || stated) : widths[station];
    return { position, width: Math.max(width, LEAST_WIDTH) };
  });
}
