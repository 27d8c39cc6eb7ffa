// Every member that is seen: the body and whichever optional parts were asked for, with their textures.
import type { Reporter } from '../base/reporter.ts';
import { carMembers } from '../engine/car-members.ts';
import type { Physics } from '../formats/viper/physics.ts';
import { buildBody } from './body/body.ts';
import { partWithin } from './body/budget.ts';
import { summaryOf } from './body/levels.ts';
import { inPaintOf } from './body/retouch.ts';
import { Wardrobe, pictureOf } from './body/wardrobe.ts';
import type { FittedModel } from './model.ts';
import { cockpitMembers } from './parts/cockpit.ts';
import type { PartsJob } from './parts/job.ts';
import { ownWheelMembers } from './parts/own-wheels.ts';
import { paintMembers, usesPaintSlot } from './parts/paint.ts';
import { sharedMembers } from './parts/shared.ts';
import { type CarSource, engineFor } from './source.ts';
import { vertexBudget } from './verify.ts';

interface LooksJob {
  car: string;
  model: FittedModel;
  physics: Physics;
  /** Members that the car has already, whose names new textures must not take. */
  takenNames?: readonly string[];
  reporter: Reporter;
}

export async function buildLooks(
  { options, beside }: CarSource,
  { car, model, physics, takenNames, reporter }: LooksJob,
) {
  const { paint = {}, wing, cockpit, wheels, shared = {} } = options;
  const wardrobe = new Wardrobe(car, takenNames);
  const job: PartsJob = { car, wardrobe, beside, reporter, mostVertices: vertexBudget(engineFor(options)) };
  const { members, levels, painted } = await buildBody(model.body, {
    ...job,
    ...options.body,
    usesPaintSlot: usesPaintSlot(paint),
  });
  const [{ mesh: nearest, isBaked }] = levels;

  const modelled = painted && pictureOf(painted);
  if (modelled) members.push(...(await paintMembers(paint, { ...job, body: model.body, modelled })));
  if (wing) {
    const part = await model.part(wing);
    const mesh = await partWithin(painted && isBaked ? inPaintOf(nearest, part) : part, job.mostVertices);
    members.push(
      wardrobe.meshMember(carMembers(car).wing, mesh, { isPainted: true, shines: options.body?.shine }),
    );
    reporter.note(
      'The game draws the wing only in a career, on fast cars. Make it part of the body to see it always.',
      { code: 'car/wing-career-only' },
    );
  }
  if (cockpit)
    members.push(
      ...(await cockpitMembers(cockpit === true ? {} : cockpit, { ...job, model, nearest, physics })),
    );
  if (wheels?.own) members.push(...(await ownWheelMembers(model.wheel, job)));
  members.push(...(await sharedMembers(shared, job)), ...wardrobe.textureMembers());
  return { members, levels: levels.map(summaryOf) };
}
