import { sumBy } from '../../base/collections.ts';
import { formatNumber } from '../../base/words.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { METRES_PER_INCH } from '../../engine/units.ts';
import { physicsFormat } from '../../formats/viper/physics.ts';
import { boundsOf } from '../../geometry/vector.ts';
import { bodiesOf, wholeCar } from '../car.ts';
import { vertexCountOf } from '../meshes.ts';
import { family } from '../rule.ts';

/** Levels 1 to 4 follow the dents of level 0, so each of their vertices is matched with each of its. */
const DENTED_LODS = 5;
const MOST_VERTEX_PAIRS = 100e6;
const WIDEST_COLLISION_METRES = 2;

/** Rounding in an exporter may leave a vertex this far below the road. */
const SLACK_METRES = 0.002;

export const carBody = family(
  wholeCar,
  {
    'car/body-empty': {
      severity: 'error',
      when: 'The nearest body has no vertices.',
      effect: 'The game has nothing to fit the collision shape and the wheels to.',
      evidence: 'derived',
      remedy: 'Give it a mesh.',
    },
    'car/body-drags': {
      severity: 'error',
      when: 'The nearest body reaches below the road.',
      effect:
        'The collision shape rests on its lowest vertex, so the car scrapes along, or hangs with its wheels in the air.',
      evidence: 'derived',
      remedy: 'Raise the body until y = 0 is its underside, and remove stray vertices.',
    },
    'car/body-scale': {
      severity: 'warning',
      when: 'The nearest body is under half or over four times as long as the wheelbase.',
      effect: 'The wheels and the collision shape do not fit what is drawn.',
      evidence: 'derived',
      remedy: 'Model in metres with the nose toward +z, and remove stray vertices.',
    },
    'car/body-wide': {
      severity: 'note',
      when: `The nearest body reaches more than ${WIDEST_COLLISION_METRES} m to the side.`,
      effect: 'The collision shape stops there, so the rest passes through walls.',
      evidence: 'engine',
      remedy: 'Narrow it, unless that is meant.',
    },
    'car/slow-load': {
      severity: 'warning',
      when: `The vertices of level 0, times those of levels 1 to 4, come to over ${formatNumber(MOST_VERTEX_PAIRS)}.`,
      effect: 'The game stalls for a long time as it loads each such car.',
      evidence: 'engine',
      remedy: 'Simplify levels 1 to 4.',
    },
  },
  (car, report) => {
    const [body, ...further] = bodiesOf(car).slice(0, DENTED_LODS);
    if (!body) return;
    const at = { member: car.names.body(0) };
    if (vertexCountOf(body) === 0) return report('car/body-empty', 'This mesh is empty.', at);
    const pairs = vertexCountOf(body) * sumBy(further, (mesh) => (mesh ? vertexCountOf(mesh) : 0));
    if (pairs > MOST_VERTEX_PAIRS)
      report('car/slow-load', `The game compares ${formatNumber(pairs)} pairs of vertices.`, at);

    const physics = car.read(car.names.physics, physicsFormat);
    if (!physics) return;
    const { min, max } = boundsOf([body.vertices.positions]);
    const { front, rear } = resolveSetup(physics);
    const clearance = (METRES_PER_INCH * (front.clearanceInches + rear.clearanceInches)) / 2;
    const wheelbase = METRES_PER_INCH * physics.wheelbase;
    const length = max[2] - min[2];
    if (length < wheelbase / 2 || length > 4 * wheelbase) {
      report(
        'car/body-scale',
        `It is ${formatNumber(length, 1)} m long, on a wheelbase of ${formatNumber(wheelbase, 1)} m.`,
        at,
      );
    }
    if (min[1] < -clearance - SLACK_METRES) {
      report(
        'car/body-drags',
        `It reaches ${formatNumber(-min[1], 2)} m below y = 0, and the road is ${formatNumber(clearance, 2)} m below.`,
        at,
      );
    }
    if (max[0] > WIDEST_COLLISION_METRES)
      report('car/body-wide', `It reaches ${formatNumber(max[0], 1)} m to the side.`, at);
  },
);
