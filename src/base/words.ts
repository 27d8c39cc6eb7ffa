/** `12,345`, the same on every machine. */
export function formatNumber(value: number, decimals = 0): string {
  return value.toFixed(decimals).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** `1 member`, `2,000 members`. */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

/** `a, b and c`. */
export function formatList(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  if (items.length < 2) return items.join('');
  return `${items.slice(0, -1).join(', ')} ${conjunction} ${items[items.length - 1]}`;
}

const WORD_START = /(?<=\p{Ll})\p{Lu}|(?<=\p{Lu})\p{Lu}(?=\p{Ll}{2})/gu;

/** `lengthMetres` as `length metres`, and `TVCamera` as `TV camera`. `LEDs` stays one word. */
export const camelToWords = (name: string): string =>
  name.replace(WORD_START, (letter) => ` ${letter.toLowerCase()}`);

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** The first few items in words, and how many more there are. */
export function formatSome(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return formatList(rest > 0 ? [...items.slice(0, most), formatCount(rest, 'other')] : items);
}

/** Text as a search compares it, without letter case or accents. */
export const searchKey = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
