import { PaddockError } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { type FaceIndex, isFirm } from '../faces.ts';
import { type Item, itemsWith } from '../items.ts';
import { clearOfLap, indexOfSolids } from '../solids/clearing.ts';
import type { OwnedSolid, Panel } from '../solids/panels.ts';
import { centred, offTheEdges, widthsAlong } from './cross-sections.ts';
import { ledRound } from './dodging.ts';
import { draped } from './drape.ts';
import { type DrawnLine, drawnLoop } from './drawn-line.ts';
import { LEAST_WIDTH, type Loop, NARROWEST_ROAD } from './loop.ts';
import { traceRoad } from './trace-road.ts';

/** The lap before the ground is finished: its place and its level, but not yet its exact middle. */
export interface RoughLap {
  loop: Loop;
  drawn?: DrawnLine;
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
  if (drawn) {
    const path = drawn.points.map(([x, y, z]): Vec3 => [x, y, z]);
    return { loop: draped(path, ground), drawn };
  }

  const route = traceRoad(ground.items, fences);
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
  return { loop: draped(route.points, ground) };
}

/** The exact middle of the road and its width at each station, on the finished ground. */
export function measuredLap(
  { loop, drawn }: RoughLap,
  ground: FaceIndex,
  solids: readonly OwnedSolid[],
): CentrePoint[] {
  // Walls bound the road, and the middle of the road then says which walls are in the way.
  const siteBeside = (path: Loop) => ({ ground, solids: indexOfSolids(clearOfLap(solids, path)) });
  const middle = draped((drawn ? offTheEdges : centred)(loop, siteBeside(loop)), ground);
  const centreline = widthsAlong(middle, siteBeside(middle)).map((measured, station) => {
    // A strip as wide as a road says how wide the corridor is; a thin one is only a line.
    const stated = drawn?.points[station][3] ?? 0;
    const width = stated >= NARROWEST_ROAD ? Math.min(stated, measured || stated) : measured;
    return { position: middle[station], width: Math.max(width, LEAST_WIDTH) };
  });
  return ledRound(centreline, indexOfSolids(solids));
}
