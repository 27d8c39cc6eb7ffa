import { parseDecimal } from './decimal.ts';

/** What a user may ask of a field: its lap time, and the gap between its quickest and its slowest. */
export const LAP_SECONDS = { least: 15, most: 1200 };
export const GAP_SECONDS = { usual: 2, least: 0.5, most: 30 };

/** `1:23.45`. */
export function formatLapTime(seconds: number): string {
  const hundredths = Math.round(100 * seconds);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

/** The seconds in `1:30`, `1:30,5`, `1m30s`, `1'30"` or `90 s`. Anything else is NaN. */
export function parseLapTime(text: string): number {
  const match = /^(?:(\d+)\s*(?::|'|m(?:in)?)\s*(?=[0-5]\d(?!\d)))?(\d+(?:[.,]\d+)?)\s*(?:s|sec|")?$/i.exec(
    text.trim(),
  );
  return match ? 60 * Number(match.at(1) ?? 0) + parseDecimal(match[2]) : NaN;
}
