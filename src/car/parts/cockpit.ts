// The cockpit view: an interior, a steering wheel, a needle and the table that places them.
import { namedFile } from '../../base/beside.ts';
import { carLimits, carMembers } from '../../engine/car-members.ts';
import { balanceSpeed } from '../../engine/car-power.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { type Gauge, cockpitTable } from '../../engine/car-tables.ts';
import { METRES_PER_SECOND_PER_MPH } from '../../engine/units.ts';
import type { Member } from '../../formats/viper/archive.ts';
import type { Physics } from '../../formats/viper/physics.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import { column } from '../../geometry/polyline.ts';
import { clamp, mix } from '../../geometry/scalar.ts';
import { rayDistance, trianglesOf } from '../../geometry/triangle-soup.ts';
import { largest, median, rangeOf, smallest } from '../../geometry/series.ts';
import { type Vec3, add, dot, addScaled, subtract } from '../../geometry/vector.ts';
import { centreOf, cornersOfFace, meshBounds, normalOfFace, vertexCountOf } from '../../mesh/mesh.ts';
import { partWithin } from '../body/budget.ts';
import type { FittedModel } from '../model.ts';
import type { CockpitOptions } from '../project.ts';
import { fromSide, pointsSeen, renderIds } from '../raster/id-buffer.ts';
import { type CarMesh, centred, meshOfParts, partsOfMesh } from '../mesh/car-mesh.ts';
import { selected } from '../../mesh/select.ts';
import { pitchCorrection, transformed } from '../../mesh/transform.ts';
import { DIAL_RADIUS, DIAL_VERTICES, dashboard, dial, needle, steeringWheel } from './dashboard.ts';
import { type PartContext, partFrom } from './context.ts';

/** Where things lie from the driver's eye, in metres. */
const fromEye = {
  wheel: [0, -0.34, 0.62],
  dials: [0, -0.305, 0.76],
  dashEdge: [0, -0.215, 0.78],
} satisfies Record<string, Vec3>;

interface CockpitJob extends PartContext {
  model: FittedModel;
  /** The mesh whose bonnet is seen over a generated dashboard. */
  nearest: CarMesh;
  physics: Physics;
}

/** Shares of the car's length, from its tail: behind the first is a wing, and behind the second no windscreen. */
const REAR = { wing: 0.2, rollBar: 0.4 };
/** Along the car, in metres. Anything shorter is a windscreen's frame or a roll bar. */
const SHORTEST_ROOF = 0.4;
/** A car that is this much lower on the left than in the middle has one seat. */
const SIDE_POD_HEIGHT = 0.75;

/** On the left or in the only seat: under the front of the roof, or ahead of a roll bar. */
export function eyeIn(body: CarMesh): Vec3 {
  const { min, max } = meshBounds(body);
  const along = (share: number) => mix(min[2], max[2], share);
  const seen = pointsSeen(renderIds(body, fromSide.above, 64)).filter(([, , z]) => z > along(REAR.wing));
  const [left, middle] = [-0.38 * max[0], 0].map((x) => {
    const line = seen.filter((point) => Math.abs(point[0] - x) < 0.1);
    const top = largest(column(line, 1));
    return { x, top, roof: line.flatMap(([, y, z]) => (y > 0.92 * top ? z : [])) };
  });
  const { x, top, roof } = left.top < SIDE_POD_HEIGHT * middle.top ? middle : left;
  if (roof.length === 0) return [0, max[1], 0];
  const front = largest(roof);
  const isRollBar = rangeOf(roof) < SHORTEST_ROOF && front < along(REAR.rollBar);
  return [x, 0.86 * top, front + (isRollBar ? 0.4 : -0.4)];
}

function bonnetSeenFrom(eye: Vec3, body: CarMesh): CarMesh {
  return selected(body, (face) => {
    const corners = cornersOfFace(body, face);
    const isBelowGlass = corners.every(([, y]) => y < eye[1] - 0.12);
    const isPastDash = corners.every(([, , z]) => z > eye[2] + fromEye.dashEdge[2] - 0.05);
    return isBelowGlass && isPastDash && dot(normalOfFace(body, face), subtract(eye, corners[0])) > 0;
  });
}

/** The game turns the wheel about z and has no tilt, so a raked one would wobble. */
function upright(modelled: CarMesh): CarMesh {
  const wheel = centred(modelled);
  let [rise, lean] = [0, 0];
  for (let at = 0; at < wheel.positions.length; at += 3) {
    rise += wheel.positions[at + 1] ** 2;
    lean += wheel.positions[at + 1] * wheel.positions[at + 2];
  }
  return transformed(wheel, pitchCorrection(lean / rise || 0));
}

/** Round numbers from 0 to past `most`, in ten steps or fewer. */
function marksUpTo(most: number, steps: readonly number[]): number[] {
  const step = steps.find((each) => most / each <= 9) ?? most / 9;
  return Array.from({ length: Math.floor(most / step) + 2 }, (_, index) => Math.round(index * step));
}

/** Along rays from the eye to all parts of the dials: the share of the way at which each meets a mesh. */
function sharesTowardDials(eye: Vec3, mesh: CarMesh): number[] {
  const faces = trianglesOf(mesh);
  return [-2.1, -1.6, -1.1, -0.5, 0, 0.5, 1.1, 1.6, 2.1].flatMap((x) =>
    [-1, 0, 1].map((y) => {
      const ray = add(fromEye.dials, [x * DIAL_RADIUS, y * DIAL_RADIUS, 0.02]);
      return smallest(faces.map((face) => rayDistance(eye, ray, face)));
    }),
  );
}

/** The share of their usual distance at which the dials stand clear. They shrink by as much. */
function dialScale(eye: Vec3, interior: CarMesh, wheel: CarMesh, hub: Vec3): number {
  const toWheel = sharesTowardDials(subtract(eye, hub), wheel);
  // Dials are read past a rim and spokes, as in any car, but not through a solid wheel.
  const isSolid = median(toWheel) < 1;
  return clamp(0.95 * smallest([...sharesTowardDials(eye, interior), ...(isSolid ? toWheel : [])]), 0.2, 1);
}

function instruments(options: CockpitOptions, eye: Vec3, size: number, { physics }: CockpitJob) {
  const topSpeed = balanceSpeed(resolveSetup(physics));
  const gauge = (side: number, marks: number[], unit: number): Gauge => ({
    pivot: addScaled(eye, add(fromEye.dials, [1.08 * side * DIAL_RADIUS, 0, 0]), size),
    zeroDegrees: -135,
    fullDegrees: 135,
    fullScale: unit * marks[marks.length - 1],
  });
  const revs = marksUpTo(physics.redline / 1000, [1, 2, 3]);
  const speeds = marksUpTo(topSpeed / METRES_PER_SECOND_PER_MPH, [20, 30, 40, 50]);
  const given = options.speedometer;
  const tachometer = options.tachometer ?? gauge(-1, revs, 1000);
  const speedometer = given
    ? { ...given, fullScale: given.fullScale * METRES_PER_SECOND_PER_MPH }
    : gauge(1, speeds, METRES_PER_SECOND_PER_MPH);
  const dials = [
    ...(options.tachometer ? [] : [dial(tachometer, revs, 'RPM', size)]),
    ...(given ? [] : [dial(speedometer, speeds, 'MPH', size)]),
  ];
  return { tachometer, speedometer, dials };
}

export async function cockpitMembers(options: CockpitOptions, job: CockpitJob): Promise<Member[]> {
  const { model, mostVertices, atlas } = job;
  const names = carMembers(job.car);
  const ownWheel = options.steeringWheel === undefined ? undefined : await model.part(options.steeringWheel);
  const [x, y, z] = ownWheel ? subtract(centreOf(ownWheel), fromEye.wheel) : eyeIn(model.body);
  // From a seat further forward, as in a van, the game would not draw the interior.
  const eye = options.eye ?? [x, y, Math.min(z, carLimits.advisedEyeZ)];
  const hub = ownWheel ? centreOf(ownWheel) : add(eye, fromEye.wheel);

  const halfWidth = 1.2 * meshBounds(model.body).max[0];
  const dash = options.interior ? [] : dashboard(halfWidth, add(eye, fromEye.dashEdge));
  const surroundings = options.interior
    ? await model.part(options.interior)
    : bonnetSeenFrom(eye, job.nearest);
  const interior = await partWithin(surroundings, mostVertices - vertexCountOf(dash) - 2 * DIAL_VERTICES);
  const wheel = ownWheel ? await partWithin(upright(ownWheel), mostVertices) : meshOfParts(steeringWheel());
  const size = options.tachometer && options.speedometer ? 1 : dialScale(eye, interior, wheel, hub);
  const { tachometer, speedometer, dials } = instruments(options, eye, size, job);
  const pointer = options.needle
    ? await partFrom(await namedFile(job.beside, options.needle), job)
    : meshOfParts([needle(size)]);
  return [
    tableFormat.toMember(
      names.cockpitTable,
      cockpitTable({ eye, steeringWheel: hub, tachometer, speedometer }),
    ),
    atlas.meshMember(names.cockpit, meshOfParts([...partsOfMesh(interior), ...dials, ...dash])),
    atlas.meshMember(names.steeringWheel, wheel),
    atlas.meshMember(names.needle, pointer),
  ];
}
