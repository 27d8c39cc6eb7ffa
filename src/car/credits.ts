// Who made a car's model, and on what terms. They travel in a table that the game never asks for.
import { decodeText, encodeText } from '../base/text.ts';
import { recordMembers } from '../engine/car-members.ts';
import type { Archive, Member } from '../formats/viper/archive.ts';
import { contentOf } from '../formats/viper/resource.ts';
import { newTable, tableFormat } from '../formats/viper/table.ts';

const HEADING = 'Paddock credits 1';

/** Tables hold Western text only, so other characters, and the escape itself, are written as in a URL. */
const escaped = (line: string) =>
  line.replace(/[^ -$&-~]+/g, (text) =>
    [...encodeText(text)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join(''),
  );

const unescaped = (cell: string) =>
  cell.replace(/(%[\da-f]{2})+/g, (text) =>
    decodeText(Uint8Array.from(text.split('%').slice(1), (hex) => parseInt(hex, 16))),
  );

/** None if there is nobody to credit. */
export function creditsMembers(credits: readonly string[]): Member[] {
  const cells = [HEADING, ...credits.map(escaped)];
  const table = newTable(
    [1 + Math.max(...cells.map(({ length }) => length))],
    cells.map((cell) => [cell]),
  );
  return credits.length > 0 ? [tableFormat.toMember(recordMembers.credits, table)] : [];
}

export function creditsIn(archive: Archive): string[] {
  const [heading, ...lines] =
    contentOf(archive, recordMembers.credits, tableFormat)?.rows.map(([cell]) => cell) ?? [];
  return heading === HEADING ? lines.map(unescaped) : [];
}
