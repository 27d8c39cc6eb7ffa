// Fits the AI's data in `drivers.res` to the track that goes into a slot.
import { sameBytes } from '../../base/bytes.ts';
import { sumOver } from '../../base/collections.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { findMember, readArchive } from '../../formats/viper/archive.ts';
import { lineFormat } from '../../formats/viper/line.ts';
import { contentOf } from '../../formats/viper/resource.ts';
import { type Game, parseGameFile } from '../game.ts';
import { readOriginal } from '../history.ts';
import type { Remarks, Step } from '../plan.ts';
import type { Planning } from './planning.ts';
import { DRIVERS_FILE, DRIVERS_MEMBER, quickestTarget, readDrivers } from './ai-data.ts';
import type { Mod } from './contents.ts';
import { type Slot, slotFile, slotRow } from './slots.ts';

/** What AI lines depend on: the ground, the walls and the track's own lines. */
const COURSE_MEMBERS = ['track.bpp', 'track.sol', 'track.ild', 'default.ili'];

/** The quickest driver may be held this much above the line's own time before a player would notice. */
const THROTTLED = 1.1;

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

/** Removes the lines that were made for the slot's stock track, which the game prefers to any track's own. */
export async function aiLineSteps(game: Game, slot: Slot, { warnings }: Remarks): Promise<Step[]> {
  if (!(await parseGameFile(game, DRIVERS_FILE, readArchive))) return [];
  const row = (await slotRow(game, slot))?.row ?? null;
  if (row === null)
    warnings.push({
      code: 'install/slot-unlisted',
      text: 'The slot is not in a readable tracks.tab, so the AI loses its lines for every track.',
    });
  return [{ action: 'edit', path: DRIVERS_FILE, edit: { kind: 'drop-ai-lines', row } }];
}

/** How long a lap of the track's own line takes at that line's speeds. */
function lapSeconds(track: Uint8Array): number | undefined {
  const nodes = contentOf(readArchive(track), 'default.ili', lineFormat)?.nodes;
  return nodes && sumOver(nodes, ({ segmentLength, speed }) => segmentLength / Math.max(speed, 1));
}

async function driversOf(game: Game) {
  // The game tries a loose file before the archive.
  for (const path of [DRIVERS_MEMBER, DRIVERS_FILE]) {
    const drivers = await parseGameFile(game, path, readDrivers);
    if (drivers) return { path, drivers };
  }
  return undefined;
}

/** Lifts the slot's lap times on request, or else says if they would hold the AI back. */
export async function lapTimeSteps(
  { game, options, remarks }: Planning,
  mod: Mod,
  slot: Slot,
): Promise<Step[]> {
  const [row, found] = [(await slotRow(game, slot))?.row, await driversOf(game)];
  if (row === undefined || !found) return [];
  const target = quickestTarget(found.drivers, row);
  if (!target) return [];
  if (options.liftLapTimes)
    return [{ action: 'edit', path: found.path, edit: { kind: 'lift-lap-times', row } }];
  const own = unlessRefused(() => lapSeconds(mod.file.bytes));
  if (own && target > own * THROTTLED) {
    remarks.throttled.push({
      code: 'install/ai-throttled',
      text:
        `In this slot the AI is held to laps of ${target.toFixed(0)} s or more, and ${mod.name} takes about ` +
        `${own.toFixed(0)} s, so it would drive slowly. Lifting those times also discards the ` +
        "drivers' learned corrections on the other tracks until the track is uninstalled.",
    });
  }
  return [];
}
