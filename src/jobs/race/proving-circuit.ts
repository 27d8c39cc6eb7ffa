// The level circuit on which a new car is tried. Its line has the speeds that a built track's would have.
import { levelCourse } from '../../engine/physics/course.ts';
import type { ProvingCircuit } from '../../engine/trials/proving-lap.ts';
import { radians } from '../../geometry/scalar.ts';
import { windowMeans } from '../../geometry/series.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { tunedAiSetup } from '../../track/lines/ai-setup.ts';
import { FINE_SPACING_METRES, lineThrough } from '../../track/lines/nodes.ts';
import { setSpeeds } from '../../track/lines/speeds.ts';
import { storedLine } from '../../track/lines/stored-line.ts';

/** Metres, and degrees to the right. They turn through a half circle, so that twice these make a loop. */
// prettier-ignore
const HALF_LAP = [
  [150, 0], [80, 130], [30, 0], [80, -65], [220, 135], [80, -50], [120, 0], [65, -160], [60, 0],
  [170, 65], [330, 0], [35, -40], [35, 40], [40, 0], [130, 125], [60, 0],
];

function loopPoints(): Vec2[] {
  const turns = [...HALF_LAP, ...HALF_LAP].flatMap(([metres, angle]) => {
    const steps = metres / FINE_SPACING_METRES;
    return new Array<number>(steps).fill(radians(angle) / steps);
  });
  let [x, z, heading] = [0, 0, 0];
  return windowMeans(turns, 2).map((turn) => {
    heading += turn;
    return [(x += FINE_SPACING_METRES * Math.sin(heading)), (z += FINE_SPACING_METRES * Math.cos(heading))];
  });
}

function newCircuit(): ProvingCircuit {
  const [course, aiSetup] = [levelCourse(), tunedAiSetup()];
  const centre = lineThrough(loopPoints());
  const caution = centre.nodes.map(() => 1);
  setSpeeds(centre, { ground: course.ground, aiSetup }, 1, caution);
  for (const node of centre.nodes) node.width = 14;
  return { course, centre, racing: storedLine(centre, centre), aiSetup };
}

let circuit: ProvingCircuit | undefined;

/** A race only reads it, so every trial shares one. */
export const provingCircuit = (): ProvingCircuit => (circuit ??= newCircuit());
