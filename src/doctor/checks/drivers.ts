import { formatCount } from '../../base/words.ts';
import { newArchive, readArchive, writeArchive } from '../../formats/viper/archive.ts';
import type { Edit } from '../../install/edits.ts';
import { type Game, parseGameFile } from '../../install/game.ts';
import { readHistory } from '../../install/history.ts';
import { DRIVERS_FILE, readDrivers, stockLinesOf } from '../../install/mods/ai-data.ts';
import { type LapTimes, hasWrongLapTimes } from '../../install/mods/lap-times.ts';
import { type Slot, slotFile, slotRow } from '../../install/mods/slots.ts';
import { driversFile } from '../../install/mods/track-ai.ts';
import type { Step } from '../../install/plan.ts';
import type { Report } from '../check.ts';

export interface SlotTrack {
  slot: Slot;
  /** It does not have the stock track's course. */
  isNew: boolean;
  seconds?: LapTimes['seconds'];
}

export async function checkDrivers(game: Game, tracks: readonly SlotTrack[], report: Report): Promise<void> {
  const path = DRIVERS_FILE;
  const archive = await parseGameFile(game, path, readArchive);
  if (!archive) {
    report({
      code: 'drivers/missing',
      severity: 'warning',
      file: path,
      message: 'It is missing or unreadable.',
      effect: 'The game needs the file, even if it is empty.',
      remedy: 'Copy it from the disc, or put an empty archive in its place.',
      fix: [{ action: 'write', path, bytes: writeArchive(newArchive([])), why: `start a new ${path}` }],
    });
  }
  const timesPath = await driversFile(game);
  const drivers = await parseGameFile(game, timesPath, readDrivers);
  const history = await readHistory(game);
  for (const { slot, isNew, seconds } of tracks) {
    const row = (await slotRow(game, slot))?.row ?? null;
    // What suits an add-on would be wrong for the track that returns when it goes.
    const endsWith = isNew ? (await history.of(slotFile(slot))).writtenBy?.id : undefined;
    const fixWith = (edit: Edit, file: string, why: string): Step[] => [
      { action: 'edit', path: file, edit, endsWith, why },
    ];
    const lines = archive && isNew ? stockLinesOf(archive, row) : [];
    if (lines.length > 0) {
      report({
        code: 'drivers/stale-lines',
        severity: 'warning',
        file: path,
        message: `It has ${formatCount(lines.length, 'AI line')} for the stock ${row === null ? 'tracks' : slot.menuName}, and ${slotFile(slot)} is an add-on.`,
        effect: "The AI follows the stock track's line, or the game crashes.",
        remedy:
          row === null
            ? 'Remove them all, as tracks.tab cannot be read to tell them apart.'
            : "Remove that slot's lines.",
        fix: fixWith({ kind: 'drop-ai-lines', row }, path, 'remove old AI lines'),
      });
    }
    if (row !== null && seconds && hasWrongLapTimes(drivers, { row, seconds }, isNew)) {
      report({
        code: 'drivers/lap-times',
        severity: 'warning',
        file: timesPath,
        message: `Its AI lap times for ${slotFile(slot)} are missing, or quicker than the track allows.`,
        effect: 'Unfinished laps count at those times, so cars that trail can beat the winner.',
        remedy: 'Write times that suit the track.',
        fix: fixWith({ kind: 'set-lap-times', row, seconds }, timesPath, 'write AI lap times'),
      });
    }
  }
}
