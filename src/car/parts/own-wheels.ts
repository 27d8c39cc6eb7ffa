import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { partWithin } from '../body/budget.ts';
import { withSeenBacks } from '../body/back-faces.ts';
import { type CarMesh, centred } from '../mesh/car-mesh.ts';
import type { PartContext } from './context.ts';

/** The near and the far left wheel, each sharp and blurred. Four are drawn for each of up to 16 cars. */
export const ownWheelSets = [
  { names: ['wheel_1.mod', 'fwheel_1.mod'], mostVertices: 400 },
  { names: ['wheel_2.mod', 'fwheel_2.mod'], mostVertices: 100 },
];

/** The X-ray view keeps the game's own wheel. */
export async function ownWheelMembers(
  wheel: CarMesh | undefined,
  { atlas, reporter }: PartContext,
): Promise<Member[]> {
  if (!wheel) {
    throw new PaddockError('The model has no wheels of its own to ship.', {
      code: 'car/no-own-wheels',
      remedy: advice`Leave out ${option('ownWheels')}, or name the wheel objects with ${option('wheels')}.`,
    });
  }
  reporter.warn("The game has one set of wheels, so every car in a race with this one gets this model's.", {
    code: 'car/wheels-shared',
    remedy: advice`${option('ownWheels', false)} keeps the game's.`,
  });
  const members: Member[] = [];
  for (const { names, mostVertices } of ownWheelSets) {
    const mesh = await partWithin(centred(wheel), mostVertices, withSeenBacks);
    members.push(...names.map((name) => atlas.meshMember(name, mesh)));
  }
  return members;
}
