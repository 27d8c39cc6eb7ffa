// Fits the AI's data in `drivers.res` to the track that goes into a slot.
import { sameBytes } from '../../base/bytes.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { findMember, readArchive } from '../../formats/viper/archive.ts';
import { type Game, parseGameFile } from '../game.ts';
import { readOriginal } from '../history.ts';
import type { Remarks, Step } from '../plan.ts';
import { DRIVERS_FILE, DRIVERS_MEMBER, readDrivers } from './ai-data.ts';
import { lineSeconds } from './lap-times.ts';
import { type Slot, slotFile, slotRow } from './slots.ts';

/** What AI lines depend on: the ground, the walls and the track's own lines. */
const COURSE_MEMBERS = [trackMembers.ground, trackMembers.solids, trackMembers.centre, trackMembers.forward];

/** Whether `track` is the slot's stock track in new paint, to which the stock AI lines still apply. */
export async function hasStockCourse(game: Game, slot: Slot, track: Uint8Array): Promise<boolean> {
  const original = await unlessRefused(() => readOriginal(game, slotFile(slot)));
  if (original?.length !== slot.stockBytes) return false;
  const archives = unlessRefused(() => [original, track].map((bytes) => readArchive(bytes))) ?? [];
  return COURSE_MEMBERS.every((name) => {
    const [stock, own] = archives.map((archive) => findMember(archive, name)?.payload);
    return stock && own && sameBytes(stock, own);
  });
}

/** The file that has the drivers: the game tries a loose one before the archive. */
export async function driversFile(game: Game): Promise<string> {
  return (await parseGameFile(game, DRIVERS_MEMBER, readDrivers)) ? DRIVERS_MEMBER : DRIVERS_FILE;
}

/** Removes the stock track's lines, which the game prefers to any track's own, and sets the slot's lap times. */
export async function aiSteps(
  game: Game,
  slot: Slot,
  track: Uint8Array,
  { warnings }: Remarks,
  ownPace?: boolean,
): Promise<Step[]> {
  if (!(await parseGameFile(game, DRIVERS_FILE, readArchive))) return [];
  const row = (await slotRow(game, slot))?.row ?? null;
  const why = `without ${row === null ? 'any' : "the slot's old"} AI lines`;
  const steps: Step[] = [{ action: 'edit', path: DRIVERS_FILE, edit: { kind: 'drop-ai-lines', row }, why }];
  const seconds = unlessRefused(() => lineSeconds(readArchive(track)));
  if (row === null) {
    warnings.push({
      code: 'install/slot-unlisted',
      text: "The slot is not in a readable tracks.tab, so the AI loses its lines for every track, and keeps the old track's lap times.",
    });
  } else if (seconds) {
    steps.push({
      action: 'edit',
      path: await driversFile(game),
      edit: { kind: 'set-lap-times', row, seconds, ownPace },
      why: 'AI lap times that suit the track',
    });
  }
  return steps;
}
