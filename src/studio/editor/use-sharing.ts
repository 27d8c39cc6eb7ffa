import { dirname } from 'pathe';
import type { Part } from '../../jobs/studio/parts.ts';
import { sharingOf } from '../../jobs/studio/sharing.ts';
import { entries } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { isArchive } from '../library/kinds.ts';
import { analyser, modIndexesOf } from '../library/analysis.ts';
import { session } from '../shell/server.ts';
import { useAsync } from '../work/use-async.ts';

/** The archives in the same folder, or the game's for a file that is not installed yet. */
function mayMeet(entry: Entry, other: Entry): boolean {
  if (other === entry || other.origin === 'example' || !isArchive(other)) return false;
  return session.game ? other.origin === 'folder' : dirname(other.name) === dirname(entry.name);
}

/** Says of each member who else is affected by it, as far as the library shows. */
export function useSharing(entry: Entry, whole: Part | undefined): (member: Part) => string[] {
  const own = useAsync(() => whole && analyser.modIndex(whole), [whole?.name]).value;
  const others = useAsync(
    () => own && modIndexesOf(entries.peek().filter((other) => mayMeet(entry, other))),
    [own],
  ).value;
  return ({ name, index }) => (own && index !== undefined ? sharingOf(name, own, others ?? []) : []);
}
