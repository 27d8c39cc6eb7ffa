import { advice, option } from '../../../base/advice.ts';
import { PaddockError, describePlace } from '../../../base/error.ts';
import { enforceLimit } from '../../../base/limits.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatNumber } from '../../../base/words.ts';
import { loopLength } from '../../../geometry/polyline.ts';
import { type Triangle, centroidOf } from '../../../geometry/triangle-soup.ts';
import { SHORTEST_LAP_METRES } from '../../centreline/dimensions.ts';
import { type Face, areaOf, isHardSurface } from '../../faces.ts';
import { type Loop, NARROWEST_ROAD, projectOntoGround } from '../../stations.ts';
import { addedRoad, itemsWith } from '../items.ts';
import type { SceneOptions } from '../options.ts';
import { outlinePanels } from '../solids/panels.ts';
import type { CollisionModel } from '../collision-model.ts';
import { type DrawnLine, drawnLoop } from './drawn-line.ts';
import { gapFillers, holeFillers } from './gaps.ts';
import { withLevelCrossings } from './overpass.ts';
import { withDirtRoadsPaved, withSceneryUnderLapPaved, withVergesSolid } from './paving.ts';
import { noLapError } from './lap-errors.ts';
import { traceRoad } from './trace-road.ts';

/** The lap before the ground is finished: its place and its level, but not yet its exact middle. */
export interface RoughLap {
  loop: Loop;
  drawn?: DrawnLine;
}

/** The author's centreline, or else the loop that the road makes. */
function roughLapOf({ items, ground, solids }: CollisionModel, reporter: Reporter): RoughLap | undefined {
  const lines = itemsWith(items, 'centreline');
  const drawn = lines.length > 0 && ground.items.some(isHardSurface) ? drawnLoop(lines) : undefined;
  if (drawn) return { loop: projectOntoGround(drawn.points, ground), drawn };

  const route = traceRoad(ground.items, outlinePanels(solids));
  if (!route) return undefined;
  if (lines.length > 0) {
    const problem = `"${lines[0].object.name}" holds no closed line`;
    const advice = 'Blender exports a curve or edges without faces only when "Loose Edges" is ticked.';
    if (route.hadChoice)
      throw new PaddockError(`${problem}, and the road forks.`, {
        code: 'scene/road-forks',
        remedy: `${advice} Or delete it, for the widest and longest way round.`,
      });
    reporter.warn(`${problem}, so the lap follows the road. ${advice}`, { code: 'scene/lap-follows-road' });
  }
  if (route.hadChoice) {
    reporter.note(
      'The road forks. The lap takes the widest and longest way round; a "centreline" chooses another.',
      { code: 'scene/road-forks' },
    );
  }
  return { loop: projectOntoGround(route.points, ground) };
}

/** Smoothing shortens a lap a little. */
const SHORTEST_LAP = 0.98 * SHORTEST_LAP_METRES;
const USUAL_WIDTH = 12;
const USUAL_SHORT_LAP = 600;

/** Refuses a lap that is too long, or so small that the model must be at the wrong scale. */
function assertFullSize({ loop, drawn }: RoughLap, faces: readonly Face[], scale: number): void {
  const length = loopLength(loop);
  enforceLimit('lapMetres', length);
  const width = drawn ? USUAL_WIDTH : areaOf(faces.filter(isHardSurface)) / length;
  if (length >= SHORTEST_LAP && width >= NARROWEST_ROAD) return;
  const better = Number((scale * Math.max(USUAL_WIDTH / width, USUAL_SHORT_LAP / length)).toPrecision(1));
  const size = drawn ? '' : ` and the road about ${formatNumber(width, 1)} m wide`;
  throw new PaddockError(
    `The lap is about ${formatNumber(length)} m long${size}, which is too small to race on.`,
    {
      code: 'scene/lap-too-short',
      remedy: advice`One unit of the model is one metre; try ${option('scale', better)}.`,
    },
  );
}

function withRoadAdded(
  { items }: CollisionModel,
  what: string,
  triangles: readonly Triangle[],
  reporter: Reporter,
) {
  if (triangles.length === 0) return undefined;
  const place = describePlace({ position: centroidOf(triangles[0]) });
  reporter.warn(`Paved a ${what} in the road ${place}, and any like it.`, { code: 'scene/hole-paved' });
  return [...items, addedRoad(`paved ${what}`, triangles)];
}

/** The lap. The model is edited where that is needed to make it unbroken, paved, and level wherever it crosses itself. */
export function findLap(model: CollisionModel, { scale = 1 }: SceneOptions, reporter: Reporter): RoughLap {
  model.edit(withRoadAdded(model, 'hole', holeFillers(model.ground), reporter));
  let lap = roughLapOf(model, reporter);
  if (!lap && model.edit(withRoadAdded(model, 'gap', gapFillers(model.ground), reporter)))
    lap = roughLapOf(model, reporter);
  if (!lap) throw noLapError(model.items, model.ground);
  assertFullSize(lap, model.ground.items, scale);
  for (const edited of [withSceneryUnderLapPaved, withDirtRoadsPaved, withVergesSolid, withLevelCrossings])
    if (model.edit(edited(model, lap.loop, reporter))) lap.loop = projectOntoGround(lap.loop, model.ground);
  return lap;
}
