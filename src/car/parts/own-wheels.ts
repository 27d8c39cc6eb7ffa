import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { partWithin } from '../body/budget.ts';
import { withSeenBacks } from '../body/sides.ts';
import type { Wardrobe } from '../body/wardrobe.ts';
import { type Surface, centred } from '../surface/surface.ts';

/** For the near and the far wheel. Four are drawn for each of up to 16 cars. */
const MOST_VERTICES = [400, 100];

/** The game's names for a left wheel, sharp and blurred. The X-ray view keeps the game's own. */
export async function ownWheelMembers(
  wheel: Surface | undefined,
  wardrobe: Wardrobe,
  reporter: Reporter,
): Promise<Member[]> {
  if (!wheel) {
    throw new PaddockError('The model has no wheels of its own to ship.', {
      remedy: 'Leave out --own-wheels, or name the wheel objects with --wheels.',
    });
  }
  reporter.warn("The game has one set of wheels, so every car in a race with this one gets this model's.");
  const members: Member[] = [];
  for (const [set, most] of MOST_VERTICES.entries()) {
    const mesh = await partWithin(centred(wheel), most, withSeenBacks);
    members.push(...['wheel', 'fwheel'].map((kind) => wardrobe.meshMember(`${kind}_${set + 1}.mod`, mesh)));
  }
  return members;
}
