// The game has no limit on ground triangles, but no more than the largest shipped track has are known to work.
import { advice, option } from '../../base/advice.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { buildGroundMesh } from './ground.ts';
import type { Land } from './land.ts';
import { type Coarsest, layPatches } from './patches.ts';
import { PLAINER_ROADSIDES, type Plainer } from './plain-roadside.ts';
import { layRails } from './rails.ts';
import type { Roadway } from './roadway.ts';
import { type Layout, thinnedGround } from './thinning.ts';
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
  // Squared, since a part may have most of the bends. Shrinking is no remedy, as it keeps them all.
  const share = ((PLANNED_SHARE * advised) / triangles) ** 2;
  const metres = 100 * Math.floor((share * (finish ? finish * spacing : lengthMetres)) / 100);
  const wayOn = finish
    ? advice`take a ${option('part')} of about ${formatNumber(metres)} m`
    : advice`take out some bends, or race a piece of it with ${option('stage')} and ${option('part', `0-${metres}`)}`;
  reporter.note(
    `This lap needs ${formatNumber(triangles)} ground triangles. The largest shipped track has about ${formatNumber(advised)}, though no limit is known.`,
    {
      code: 'outline/many-triangles',
      remedy: advice`If the game fails to load it or runs slowly, ${wayOn}.`,
    },
  );
}

/** The road gets coarser and the ground is thinned. If that is not enough, `replan` gives plainer verges. */
export function groundWithinBudget(
  road: Roadway,
  planned: CrossSection,
  replan: (plainer: Plainer) => CrossSection,
  land: Land,
  reporter: Reporter,
): Layout {
  const most = gameLimits.advisedGroundTriangles;
  const lay = (verges: CrossSection, coarsest: Coarsest): Layout => {
    const triangles = PLANNED_SHARE * most - 2 * land.points.length;
    const patches = layPatches(road, verges, layRails(road, verges), triangles, coarsest);
    const ground = thinnedGround({ road, verges, ground: buildGroundMesh(patches, land) }, most);
    return { road, verges, ground };
  };
  const fits = ({ ground }: Layout) => ground.faces.length <= most;
  const isLong = road.lengthMetres > LONG_LAP_METRES;
  const coarsest = isLong ? SPARING : COARSE;

  const fine = isLong && !road.finish ? lay(planned, FINE) : undefined;
  let layout = fine && fits(fine) ? fine : lay(planned, coarsest);
  for (const plainer of PLAINER_ROADSIDES) {
    if (fits(layout)) break;
    const plain = lay(replan(plainer), coarsest);
    if (plain.ground.faces.length < layout.ground.faces.length) layout = plain;
  }
  if (layout.verges !== planned)
    reporter.note("Made the verges plainer than the style's, to spare the game's budget for ground.", {
      code: 'outline/plain-verges',
      remedy: 'A section can give any stretch its kerbs, pavement or kind of verge back.',
    });
  noteHeavyGround(road, layout.ground.faces.length, reporter);
  return layout;
}
