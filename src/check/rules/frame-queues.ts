import { sumBy } from '../../base/collections.ts';
import { formatNumber } from '../../base/words.ts';
import { tvView } from '../../engine/cameras.ts';
import { type Viewpoint, reachedMeshes } from '../../engine/draw-walk.ts';
import { onGround } from '../../engine/ground-query.ts';
import { gameLimits } from '../../engine/limits.ts';
import { placeAtDistance, pointOnLine } from '../../engine/line-query.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { type MeshNode, PlacedMode, isMeshNode } from '../../formats/viper/graphics.ts';
import { lapLength } from '../../formats/viper/line.ts';
import { family } from '../rule.ts';
import { type Track, wholeTrack } from '../track.ts';

const VIEWS_EACH_WAY = 64;

/** At the end of the slider. */
const LONGEST_DRAW_DISTANCE = 2000;

const billboards = (mode: number) => (node: MeshNode) => Number(node.kind === 'placed' && node.mode === mode);

const QUEUES = [
  {
    what: 'materials',
    room: gameLimits.materialsPerFrame,
    takes: (node: MeshNode) => (node.kind === 'mesh' ? node.materials.length : 0),
  },
  { what: 'billboards', room: gameLimits.billboardsPerFrame, takes: billboards(PlacedMode.billboard) },
  {
    what: 'upright billboards',
    room: gameLimits.uprightBillboardsPerFrame,
    takes: billboards(PlacedMode.uprightBillboard),
  },
];

/** The drivers' views each way round, and the TV view of a car at each of those places. */
function* viewsOf({ ways, ground, cameras = [] }: Track): Generator<Viewpoint> {
  for (const { centre } of ways) {
    for (let view = 0; view < VIEWS_EACH_WAY; view++) {
      const place = placeAtDistance(centre, (view * lapLength(centre)) / VIEWS_EACH_WAY);
      const { position, heading } = pointOnLine(centre, place);
      const car = onGround(ground, position);
      yield { position: car, forward: [heading[0], 0, heading[1]], drawDistance: LONGEST_DRAW_DISTANCE };
      const tv = tvView(cameras, car);
      if (tv) yield { position: tv.eye, forward: tv.direction, drawDistance: LONGEST_DRAW_DISTANCE };
    }
  }
}

export const frameQueues = family(
  wholeTrack,
  {
    'budget/frame': {
      severity: 'error',
      when: `From the road or a TV camera, at the longest draw distance, one frame queues over ${formatNumber(gameLimits.materialsPerFrame)} materials, ${gameLimits.billboardsPerFrame} billboards or ${gameLimits.uprightBillboardsPerFrame} upright ones.`,
      effect: 'The game overruns the queue and crashes when the camera gets there.',
      evidence: 'engine',
      remedy: 'Join meshes that share a texture, use fewer billboards, or put them under distance bands.',
    },
  },
  (track, report) => {
    const { graphics } = track;
    if (!graphics) return;
    for (const { what, room, takes } of QUEUES) {
      const queued = (meshes: MeshNode[]) => sumBy(meshes, takes);
      if (queued(graphics.nodes.filter(isMeshNode)) <= room) continue;
      const views = [...viewsOf(track)];
      const counts = views.map((view) => queued(reachedMeshes(graphics, view)));
      const most = Math.max(...counts);
      if (most <= room) continue;
      const message = `The view from here queues ${formatNumber(most)} ${what}, with room for ${formatNumber(room)}.`;
      report('budget/frame', message, {
        member: trackMembers.graphics,
        position: views[counts.indexOf(most)].position,
      });
    }
  },
);
