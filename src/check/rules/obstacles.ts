import { action, advice } from '../../base/advice.ts';
import { memoise } from '../../base/memoise.ts';
import { formatNumber } from '../../base/words.ts';
import { sharedAsset } from '../../engine/car-members.ts';
import { groundAt } from '../../engine/ground-query.ts';
import { isWiderThanFelt } from '../../engine/objects.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { LONGEST_MEMBER_NAME } from '../../formats/viper/archive.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { degrees } from '../../geometry/scalar.ts';
import { boundsOf, subtract } from '../../geometry/vector.ts';
import type { AnyMesh } from '../meshes.ts';
import { family } from '../rule.ts';
import { contentNamed, isFound } from '../subjects.ts';
import { wholeTrack } from '../track.ts';

const SLOPE_DEGREES = { ball: 3, other: 6 };

/** Rounding leaves a flat mesh about this thick. */
const FLAT_METRES = 0.0001;

/** About how far an obstacle bounces when it lands. */
const BOUNCE_METRES = 1.5;

/** The steepest ground at a place and round it, in whole degrees. Nothing if there is no ground at the place. */
function slopeDegrees(ground: Ground, x: number, z: number): number | undefined {
  const under = groundAt(ground, x, z);
  const around = [-BOUNCE_METRES, BOUNCE_METRES].flatMap((step) => [
    groundAt(ground, x + step, z),
    groundAt(ground, x, z + step),
  ]);
  const upward = Math.min(1, ...[under, ...around].map((point) => point?.normal[1] ?? 1));
  return under && Math.round(degrees(Math.acos(upward)));
}

export const obstacles = family(
  wholeTrack,
  {
    'objects/model-missing': {
      severity: 'error',
      when: 'An obstacle names a mesh that neither the track nor the game holds.',
      effect: 'The game quits as the track loads.',
      evidence: 'engine',
      remedy: 'Add the mesh, or correct its name in the row.',
    },
    'objects/flat': {
      severity: 'error',
      when: "An obstacle's mesh has no thickness along one of its axes.",
      effect: 'The game divides by that size, and crashes as the race starts.',
      evidence: 'engine',
      remedy: advice`Give the mesh some thickness, as ${action('track build')} does.`,
    },
    'objects/too-wide': {
      severity: 'warning',
      when: 'An obstacle is over three times as wide as it is tall, and over a metre wider.',
      effect: 'Cars feel only a ball as wide as it is tall, and pass through the rest.',
      evidence: 'engine',
      remedy: 'Make it a row of obstacles about as wide as tall, or a solid.',
    },
    'objects/on-slope': {
      severity: 'warning',
      when: `The ground round an obstacle slopes by over ${SLOPE_DEGREES.other} degrees, or ${SLOPE_DEGREES.ball} for a ball.`,
      effect: 'The game drops it from 4 m, so it rolls or slides away before the start.',
      evidence: 'derived',
      remedy: 'Move it to level ground.',
    },
    'objects/no-ground': {
      severity: 'warning',
      when: 'An obstacle stands where there is no ground.',
      effect: 'It falls out of the world.',
      evidence: 'derived',
      remedy: 'Move it. Rows use the same x and z as the meshes, not negated.',
    },
  },
  (track, report, examination) => {
    // As the game measures it: by every vertex, used or not.
    const sizeOfModel = memoise(({ vertices }: AnyMesh) => {
      const { min, max } = boundsOf([vertices.positions]);
      return subtract(max, min);
    });
    for (const object of track.objects ?? []) {
      if (object.kind !== 'obstacle') continue;
      const { model, row } = object;
      const [x, z] = object.position;
      const at = { member: trackMembers.objects, field: `rows[${row}]`, position: [x, 0, z] } as const;
      if (model.length > LONGEST_MEMBER_NAME || !(isFound(examination, model) || sharedAsset(model))) {
        report('objects/model-missing', `The game finds no mesh "${model}".`, at);
      }
      const mesh = contentNamed(examination, model, meshFormat);
      if (mesh) {
        const size = sizeOfModel(mesh);
        const message = `${model} measures ${size.map((metres) => formatNumber(metres, 2)).join(' x ')} m.`;
        if (!size.every((metres) => metres > FLAT_METRES)) report('objects/flat', message, at);
        else if (isWiderThanFelt(size)) report('objects/too-wide', message, at);
      }
      if (!track.ground) continue;
      const slope = slopeDegrees(track.ground, x, z);
      if (slope === undefined) report('objects/no-ground', `There is no ground under ${model}.`, at);
      else if (slope > SLOPE_DEGREES[object.shape === 'ball' ? 'ball' : 'other']) {
        report('objects/on-slope', `${model} stands on a slope of ${slope} degrees.`, at);
      }
    }
  },
);
