import { figure } from '../../base/words.ts';
import { capitalised } from '../../car/name.ts';

/** `lengthMetres` and `length_metres` as `Length metres`. */
export function inWords(name: string): string {
  const spaced = name.replace(/(?<=[a-z])(?:[A-Z]|\d+$)/g, (start) => ` ${start.toLowerCase()}`);
  return capitalised(spaced.replace(/[_.]/g, ' '));
}

export function sizeInWords(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${figure(bytes / 1024)} KB` : `${figure(bytes / 1024 ** 2, 1)} MB`;
}

/** Whether every word of a search is somewhere in the text, in any letter case. */
export const matches = (text: string, search: string) =>
  search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));
