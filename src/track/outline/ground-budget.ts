// The game has no limit on ground triangles, but no more than the largest shipped track has are known to work.
import { advice, option } from '../../base/advice.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { type Ground, buildGroundMesh } from './ground.ts';
import type { Land } from './land.ts';
import { type Coarsest, layPatches } from './patches.ts';
import { layRails } from './rails.ts';
import type { Roadway } from './roadway.ts';
import { thinnedGround } from './thinning.ts';
import type { CrossSection } from './verges.ts';

/** Of the ground's triangles. Patches that cross make the rest. */
const PLANNED_SHARE = 0.9;
/** A longer lap needs its verges and land thinned however coarse its road is, so the road may as well stay fine. */
const LONG_LAP_METRES = 13_000;
const FINE: Coarsest = { tolerance: 2, isSparing: false };
/** A coarser road would be seen and felt to have facets. */
const COARSE: Coarsest = { tolerance: 6, isSparing: false };
const SPARING: Coarsest = { ...COARSE, isSparing: true };

function noteHeavyGround(
  { lengthMetres, finish, spacing }: Roadway,
  triangles: number,
  reporter: Reporter,
): void {
  const advised = gameLimits.advisedGroundTriangles;
  if (triangles <= advised) return;
  // Squared, since a shrunken lap keeps all its bends, and a part may have most of them.
  const share = ((PLANNED_SHARE * advised) / triangles) ** 2;
  const roundedDown = (metres: number) => 100 * Math.floor(metres / 100);
  const wayOn = finish
    ? advice`take a ${option('part')} of about ${formatNumber(roundedDown(share * finish * spacing))} m`
    : advice`shrink it, as with ${option('length', roundedDown(share * lengthMetres))}`;
  reporter.note(
    `This lap needs ${formatNumber(triangles)} ground triangles. The largest shipped track has about ${formatNumber(advised)}, though no limit is known.`,
    {
      code: 'outline/many-triangles',
      remedy: advice`If the game fails to load it or runs slowly, ${wayOn}.`,
    },
  );
}

export function groundWithinBudget(
  road: Roadway,
  verges: CrossSection,
  land: Land,
  reporter: Reporter,
): Ground {
  const most = gameLimits.advisedGroundTriangles;
  const rails = layRails(road, verges);
  const groundAt = (coarsest: Coarsest) => {
    const patches = layPatches(road, verges, rails, PLANNED_SHARE * most - 2 * land.points.length, coarsest);
    return thinnedGround({ road, verges, ground: buildGroundMesh(patches, land) }, most);
  };
  if (road.lengthMetres > LONG_LAP_METRES && !road.finish) {
    const fine = groundAt(FINE);
    if (fine.faces.length <= most) return fine;
  }
  const ground = groundAt(road.lengthMetres > LONG_LAP_METRES ? SPARING : COARSE);
  noteHeavyGround(road, ground.faces.length, reporter);
  return ground;
}
