import { formatNumber } from '../base/words.ts';
import { gameLimits } from '../engine/limits.ts';
import type { TrackSummary } from '../track/compile/compile.ts';
import { aligned } from './terminal.ts';

const outOf = (used: number, most: number) => `${formatNumber(used)} of ${formatNumber(most)}`;

/** A built track's length, and what it uses of each of the game's budgets. */
export function trackSummaryText(summary: TrackSummary): string {
  const seconds = Math.round(summary.lapSeconds);
  const lapTime = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  const rows = [
    [
      'lap',
      `${formatNumber(summary.lengthMetres)} m, about ${lapTime} for the AI (simulated with stand-ins)`,
    ],
    ['ground triangles', outOf(summary.groundTriangles, gameLimits.advisedGroundTriangles)],
    ['drawn triangles', outOf(summary.drawnTriangles, gameLimits.advisedDrawnTriangles)],
    ['materials', outOf(summary.materials, gameLimits.materialsPerFrame)],
    ['textures', outOf(summary.textures, gameLimits.advisedTrackTextures)],
    ['solids', formatNumber(summary.solids)],
    ['signs, obstacles', `${formatNumber(summary.signs)}, ${formatNumber(summary.obstacles)}`],
    ['cameras', outOf(summary.cameras, gameLimits.cameras)],
  ];
  return aligned(rows, '  ');
}
