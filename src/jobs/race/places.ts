import type { Advice } from '../../base/advice.ts';
import { formatCount, formatList } from '../../base/words.ts';
import type { Cause, Incident, IncidentKind } from '../../engine/race/incidents.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { CAUSES, KIND_WORDS } from './causes.ts';

/** What happened at one place on the track, for one reason. */
export interface IncidentGroup {
  /** Of the first event: how far into the lap, and where. */
  metres: number;
  position: Vec3;
  /** As in `2 spins and 1 reset`. */
  summary: string;
  cause: Cause;
  explanation: string;
  remedy: Advice;
  /** The game's drivers do this on any track. */
  isRacingIncident: boolean;
  /** In the order of time. */
  events: Incident[];
}

const PLACE_METRES = 150;
const RACING_CAUSES: readonly Cause[] = ['traffic', 'bold-driver', 'player'];

function groupOf(events: Incident[]): IncidentGroup {
  const [{ metres, position, cause }] = events;
  const counts = (Object.keys(KIND_WORDS) as IncidentKind[]).flatMap((kind) => {
    const count = events.filter((event) => event.kind === kind).length;
    return count > 0 ? formatCount(count, ...KIND_WORDS[kind]) : [];
  });
  const isRacingIncident = RACING_CAUSES.includes(cause);
  return { metres, position, summary: formatList(counts), cause, ...CAUSES[cause], isRacingIncident, events };
}

/** Sorted by cause, and then in the order of the lap. */
export function groupByPlace(incidents: readonly Incident[], lapMetres: number): IncidentGroup[] {
  const groups: Incident[][] = [];
  for (const incident of incidents) {
    const group = groups.find(([{ cause, metres }]) => {
      const apart = Math.abs(metres - incident.metres);
      return cause === incident.cause && Math.min(apart, lapMetres - apart) < PLACE_METRES;
    });
    if (group) group.push(incident);
    else groups.push([incident]);
  }
  const rank = ({ cause }: IncidentGroup) => Object.keys(CAUSES).indexOf(cause);
  return groups.map(groupOf).sort((a, b) => rank(a) - rank(b) || a.metres - b.metres);
}
