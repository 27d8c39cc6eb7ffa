import { seededRandom } from '../src/base/random.ts';

/** Every choice of one case comes from here, so its seed repeats it. */
export function diceFor(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  return {
    below,
    chance: (share) => random() < share,
    pick: (items) => items[below(items.length)],
    /** Mostly one, since a second fault tends to hide behind the refusal of the first. */
    few: () => 1 + Math.floor(4 * random() ** 3),
  };
}
