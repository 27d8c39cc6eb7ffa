import { unlessRefused } from '../../base/refusal.ts';
import { trackMembers } from '../../engine/track-file.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { groundFormat } from '../../formats/viper/ground.ts';
import type { Line } from '../../formats/viper/line.ts';
import { type PlanBox, boxesOverlap, planBoxOf } from '../../geometry/plan-index.ts';
import { gathered } from '../../mesh/select.ts';
import { buildGround } from '../ground-tree/build.ts';
import type { TrackScene } from '../track-scene.ts';

/** The menu's camera stands nearer than this to the start line. */
const START_REACH_METRES = 40;
const OBSTACLE_REACH_METRES = 1;

const boxOfTriangle = (corners: Float32Array, at: number): PlanBox => [
  Math.min(corners[at], corners[at + 3], corners[at + 6]),
  Math.min(corners[at + 2], corners[at + 5], corners[at + 8]),
  Math.max(corners[at], corners[at + 3], corners[at + 6]),
  Math.max(corners[at + 2], corners[at + 5], corners[at + 8]),
];

/** The ground that a picture of the start takes heights from: under its camera, and under the obstacles. */
export function pictureGround({ ground, obstacles }: TrackScene, { nodes: [start] }: Line): Member[] {
  const wanted = [
    planBoxOf([[start.x, 0, start.z]], START_REACH_METRES),
    ...obstacles.map(({ position: [x, z] }) => planBoxOf([[x, 0, z]], OBSTACLE_REACH_METRES)),
  ];
  const triangles: number[] = [];
  for (let triangle = 0; triangle < ground.surfaces.length; triangle++) {
    const box = boxOfTriangle(ground.corners, 9 * triangle);
    if (wanted.some((other) => boxesOverlap(box, other))) triangles.push(triangle);
  }
  const corners = gathered(ground.corners, 9, triangles);
  const surfaces = Int16Array.from(triangles, (triangle) => ground.surfaces[triangle]);
  // A fault is reported when the whole ground is built.
  const part = unlessRefused(() => buildGround({ corners, surfaces }));
  return part ? [groundFormat.toMember(trackMembers.ground, part)] : [];
}
