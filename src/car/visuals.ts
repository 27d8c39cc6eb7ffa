// Every member that is seen: the body and whichever optional parts were asked for, with their textures.
import type { Reporter } from '../base/reporter.ts';
import { carMembers } from '../engine/car-members.ts';
import { resolveSetup } from '../engine/car-setup.ts';
import { wheelPlaces } from '../engine/car-wheels.ts';
import type { Physics } from '../formats/viper/physics.ts';
import { tintedPicture } from '../media/scene.ts';
import { buildBody } from './body/body.ts';
import { partWithin } from './body/budget.ts';
import { summaryOf } from './body/levels.ts';
import { inPaintOf } from './body/uv-repair.ts';
import { MaterialAtlas } from './body/material-atlas.ts';
import { creditsMembers } from './credits.ts';
import { madeLevelsMember } from './level-meshes.ts';
import type { FittedModel } from './model.ts';
import { cockpitMembers } from './parts/cockpit.ts';
import type { PartContext } from './parts/context.ts';
import { ownWheelMembers } from './parts/own-wheels.ts';
import { needsLiverySkin, paintMembers, usesPaintSlot } from './parts/paint.ts';
import { sharedMembers } from './parts/shared.ts';
import { type CarSource, engineFor } from './source.ts';
import { vertexBudget } from './verify.ts';

interface VisualsJob {
  car: string;
  model: FittedModel;
  physics: Physics;
  /** Members that the car has already, whose names new textures must not take. */
  takenNames?: readonly string[];
  reporter: Reporter;
}

export async function buildVisuals(
  { options, beside }: CarSource,
  { car, model, physics, takenNames, reporter }: VisualsJob,
) {
  const { paint = {}, wing, cockpit, wheels, shared = {} } = options;
  const atlas = new MaterialAtlas(car, takenNames);
  const job: PartContext = { car, atlas, beside, reporter, mostVertices: vertexBudget(engineFor(options)) };
  const { members, levels, painted } = await buildBody(model.body, {
    ...job,
    ...options.body,
    ...(needsLiverySkin(paint) && options.body?.skin !== 'keep' && { skin: 'bake' }),
    wheels: wheelPlaces(resolveSetup(physics)),
    usesPaintSlot: usesPaintSlot(paint),
  });
  const [{ mesh: nearest, isBaked }] = levels;

  const unpainted = painted && tintedPicture(painted);
  if (unpainted) members.push(...(await paintMembers(paint, { ...job, members, unpainted })));
  members.push(madeLevelsMember({ members }, car));
  if (wing) {
    const part = await model.part(wing);
    const mesh = await partWithin(painted && isBaked ? inPaintOf(nearest, part) : part, job.mostVertices);
    members.push(
      atlas.meshMember(carMembers(car).wing, mesh, { isPainted: true, shines: options.body?.shine }),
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
  members.push(...(await sharedMembers(shared, job)), ...atlas.textureMembers());
  members.push(...creditsMembers(model.credit ? [`Model: ${model.credit}`] : []));
  return { members, levels: levels.map(summaryOf) };
}
