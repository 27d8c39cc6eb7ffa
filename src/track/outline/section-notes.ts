// What a project's sections ask for, and do not get.
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { type PitLane, displaces } from './pit-lane.ts';
import type { Roadside } from './roadside.ts';
import type { Roadway, Side } from './roadway.ts';
import { type PlacedSection, indicesOf } from './sections.ts';

interface Verge {
  roadsides: Roadside[];
  width: number[];
}

/** A verge gives way to other legs, and widens where AI cars cut a corner. */
function noteWidth(name: string, asked: number, verges: Verge[], point: number, reporter: Reporter): void {
  const unmet = verges
    .filter(({ roadsides }) => roadsides[point].verge === asked)
    .map(({ width }) => width[point])
    .find((metres) => Math.abs(metres - asked) > 1 + 0.1 * asked);
  if (!unmet) return;
  const reason = unmet < asked ? 'there is no room for more' : 'cars need that much there';
  reporter.note(
    `${name} asks for a verge of ${asked} m, and gets ${formatNumber(unmet, 1)} m, since ${reason}.`,
    {
      code: 'section/verge-changed',
    },
  );
}

export function noteUnmetSections(
  road: Roadway,
  verges: Record<Side, Verge>,
  pitLane: PitLane | undefined,
  sections: readonly PlacedSection[],
  reporter: Reporter,
): void {
  const inLane = new Set(pitLane && indicesOf(pitLane, road));
  sections.forEach((section, index) => {
    const name = `sections[${index}]`;
    const { verge, catchFence, tunnel } = section.changes;
    const points = indicesOf(section, road);
    const lost = pitLane && displaces(section, pitLane.side) ? points.filter((i) => inLane.has(i)).length : 0;
    if (lost > 0)
      reporter.note(`The pit lane takes the place of ${formatNumber(lost * road.spacing)} m of ${name}.`, {
        code: 'section/under-pit-lane',
        remedy: 'Unless it is meant to, move one of them.',
      });
    const middle = points[points.length >> 1];
    const own = section.sides
      .filter((side) => side !== pitLane?.side || !inLane.has(middle))
      .map((side) => verges[side]);
    if (verge && !tunnel) noteWidth(name, verge, own, middle, reporter);
    const isBare = ({ roadsides }: Verge) =>
      roadsides[middle].barrier === 'none' && roadsides[middle].catchFence > 0;
    if (catchFence && own.some(isBare))
      reporter.note(`The catch fence of ${name} is left out where it has no barrier to stand on.`, {
        code: 'section/no-barrier',
        remedy: 'Give the section a "barrier".',
      });
  });
}
