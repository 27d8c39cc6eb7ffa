import { type Roadway, SIDES } from './roadway.ts';
import type { PlacedSection } from './sections.ts';

/** The run-out and the grid are dressed as the stage is. */
const DRESSED_METRES = 190;

export const isPlainReturn = ({ finish, points, inPoints }: Roadway, index: number): boolean =>
  finish !== undefined &&
  index >= finish + inPoints(DRESSED_METRES) &&
  index < points.length - inPoints(DRESSED_METRES);

/** A stage's return road is a plain lane, which spends little of the game's budget. */
export function returnRoadSections({ finish, points, inPoints }: Roadway): PlacedSection[] {
  if (finish === undefined) return [];
  const first = finish + inPoints(DRESSED_METRES);
  const plain = {
    verge: 4,
    surface: 'grass',
    kerbs: false,
    barrier: 'none',
    catchFence: 0,
    pavement: 0,
  } as const;
  const changes = { ...plain, trees: 0.15, buildings: 'none' } as const;
  return [{ first, count: points.length - inPoints(DRESSED_METRES) - first, sides: SIDES, changes }];
}
