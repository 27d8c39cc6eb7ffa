// Every member that is seen: the body and whichever optional parts were asked for, with their textures.
import type { Reporter } from '../base/reporter.ts';
import type { Engine } from '../engine/builds.ts';
import { carMembers } from '../engine/car-members.ts';
import { resolveSetup } from '../engine/car-setup.ts';
import type { Member } from '../formats/viper/archive.ts';
import type { Physics } from '../formats/viper/physics.ts';
import { buildBody } from './body/body.ts';
import { partWithin } from './body/budget.ts';
import { summaryOf } from './body/levels.ts';
import { inPaintOf } from './body/retouch.ts';
import { Wardrobe, pictureOf } from './body/wardrobe.ts';
import type { FittedModel } from './model.ts';
import { cockpitMembers } from './parts/cockpit.ts';
import { ownWheelMembers } from './parts/own-wheels.ts';
import { paintMembers, usesPaintSlot } from './parts/paint.ts';
import { sharedMembers } from './parts/shared.ts';
import { estimatePerformance } from './physics/performance.ts';
import type { CarSource } from './source.ts';
import { vertexBudget } from './verify.ts';

export interface LooksJob {
  car: string;
  model: FittedModel;
  physics: Physics;
  engine: Engine;
  /** Members that the car has already, whose names new textures must not take. */
  takenNames?: readonly string[];
  reporter: Reporter;
}

export async function buildLooks(
  { options, beside }: CarSource,
  { car, model, physics, engine, takenNames, reporter }: LooksJob,
) {
  const job = {
    car,
    beside,
    reporter,
    mostVertices: vertexBudget(engine),
    wardrobe: new Wardrobe(car, takenNames),
  };
  const { wardrobe, mostVertices } = job;
  const body = await buildBody(model.body, {
    ...job,
    ...options.body,
    usesPaintSlot: usesPaintSlot(options.paint),
  });
  const members: Member[] = [...body.members];
  const [{ mesh: nearest, isBaked }] = body.levels;

  const modelled = body.painted && pictureOf(body.painted);
  if (modelled)
    members.push(...(await paintMembers(options.paint ?? {}, { ...job, body: model.body, modelled })));
  if (options.wing) {
    const part = await model.part(options.wing);
    const wing = await partWithin(body.painted && isBaked ? inPaintOf(nearest, part) : part, mostVertices);
    members.push(
      wardrobe.meshMember(carMembers(car).wing, wing, { isPainted: true, shines: options.body?.shine }),
    );
    reporter.note(
      'The game draws the wing only in a career, on fast cars. Make it part of the body to see it always.',
    );
  }
  if (options.cockpit) {
    const { topSpeed } = estimatePerformance(resolveSetup(physics));
    members.push(
      ...(await cockpitMembers(options.cockpit === true ? {} : options.cockpit, {
        ...job,
        model,
        nearest,
        topSpeed,
        redline: physics.redline,
      })),
    );
  }
  if (options.wheels?.own) members.push(...(await ownWheelMembers(model.wheel, wardrobe, reporter)));
  members.push(...(await sharedMembers(options.shared ?? {}, job)), ...wardrobe.textureMembers());
  return { members, levels: body.levels.map(summaryOf) };
}
