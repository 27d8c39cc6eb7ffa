// Who made a car's model, and on what terms.
import { decodeText, encodeText } from '../base/text.ts';
import { recordMembers } from '../engine/car-members.ts';
import type { Archive, Member } from '../formats/viper/archive.ts';
import { recordIn, recordMember } from './car-file.ts';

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
export const creditsMembers = (credits: readonly string[]): Member[] =>
  credits.length > 0 ? [recordMember(recordMembers.credits, HEADING, credits.map(escaped))] : [];

export const creditsIn = (archive: Archive): string[] =>
  recordIn(archive, recordMembers.credits, HEADING).map(unescaped);
