import { sumOver } from '../../base/collections.ts';
import { figure } from '../../base/words.ts';
import { readCameras, tvView } from '../../engine/cameras.ts';
import { type Viewpoint, reachedMeshes } from '../../engine/draw-walk.ts';
import { onGround } from '../../engine/ground-query.ts';
import { gameLimits } from '../../engine/limits.ts';
import { placeAtDistance, pointOnLine } from '../../engine/line-query.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { type MeshNode, PlacedMode, isMeshNode } from '../../formats/viper/graphics.ts';
import { lapLength } from '../../formats/viper/line.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import type { Examination } from '../examination.ts';
import { family } from '../rule.ts';
import { contentNamed } from '../subjects.ts';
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

function driversViews({ ways, ground }: Track): Viewpoint[] {
  return ways.flatMap(({ centre }) =>
    Array.from({ length: VIEWS_EACH_WAY }, (_, view): Viewpoint => {
      const { position, heading } = pointOnLine(
        centre,
        placeAtDistance(centre, (view * lapLength(centre)) / VIEWS_EACH_WAY),
      );
      return {
        position: onGround(ground, position),
        forward: [heading[0], 0, heading[1]],
        drawDistance: LONGEST_DRAW_DISTANCE,
      };
    }),
  );
}

/** Each driver's view, and the TV view of a car at the same place. */
function viewsOf(track: Track, examination: Examination): Viewpoint[] {
  const table = contentNamed(examination, trackMembers.cameras, tableFormat);
  const cameras = table ? readCameras(table) : [];
  return driversViews(track).flatMap((view) => {
    const tv = tvView(cameras, view.position);
    return tv ? [view, { ...view, position: tv.eye, forward: tv.direction }] : [view];
  });
}

export const frameQueues = family(
  wholeTrack,
  {
    'budget/frame': {
      severity: 'error',
      when: `From the road or a TV camera, at the longest draw distance, one frame queues over ${figure(gameLimits.materialsPerFrame)} materials, ${gameLimits.billboardsPerFrame} billboards or ${gameLimits.uprightBillboardsPerFrame} upright ones.`,
      effect: 'The game overruns the queue and crashes when the camera gets there.',
      evidence: 'engine',
      remedy: 'Join meshes that share a texture, use fewer billboards, or put them under distance bands.',
    },
  },
  (track, report, examination) => {
    const { graphics } = track;
    if (!graphics) return;
    for (const { what, room, takes } of QUEUES) {
      const queued = (meshes: MeshNode[]) => sumOver(meshes, takes);
      if (queued(graphics.nodes.filter(isMeshNode)) <= room) continue;
      const views = viewsOf(track, examination);
      const counts = views.map((view) => queued(reachedMeshes(graphics, view)));
      const most = Math.max(...counts);
      if (most <= room) continue;
      const message = `The view from here queues ${figure(most)} ${what}, with room for ${figure(room)}.`;
      report('budget/frame', message, {
        member: trackMembers.graphics,
        position: views[counts.indexOf(most)].position,
      });
    }
  },
);
