import { capitalised, formatNumber, searchKey, camelToWords } from '../../base/words.ts';

/** `gearRatio1` and `gear_ratio1` as `Gear ratio 1`. */
export const inWords = (name: string) =>
  capitalised(camelToWords(name).replace(/[_.]|(?<=[a-z])(?=\d+$)/g, ' '));

export function sizeInWords(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${formatNumber(bytes / 1024)} KB` : `${formatNumber(bytes / 1024 ** 2, 1)} MB`;
}

/** Whether every word of a search is somewhere in the text, whatever the letter case and accents. */
export const matches = (text: string, search: string) =>
  searchKey(search)
    .split(/\s+/)
    .every((word) => searchKey(text).includes(word));
