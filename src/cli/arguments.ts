import { InvalidArgumentError } from 'commander';
import { commaAdvice, parseDecimal } from '../base/decimal.ts';
import { extensionOf } from '../base/files.ts';

/** Refuses what was typed for an option or an argument, saying what to type instead. */
export function refuse(advice: string): never {
  throw new InvalidArgumentError(advice);
}

/** Parses an option's number, with a decimal point or comma, and holds it to a range. */
export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const advice = commaAdvice(text);
    if (advice) refuse(advice);
    const value = parseDecimal(text);
    return value >= least && value <= most ? value : refuse(`Give a number from ${least} to ${most}.`);
  };
}

export function wholeNumberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = numberBetween(least, most)(text);
    return Number.isInteger(value) ? value : refuse('Give a whole number.');
  };
}

/** An option's list, with commas between. */
export const namesIn = (text: string): string[] => text.split(/\s*[,;]\s*/).filter(Boolean);

export const pathEndingIn = (extension: string) => (path: string) =>
  extensionOf(path) === extension ? path : refuse(`Give a name that ends in ${extension}.`);

/** For an option that may be given several times: its value is the list of all that `parse` made. */
export function repeatable<T>(parse: (text: string) => T | T[]) {
  return (text: string, earlier: T[] = []): T[] => earlier.concat(parse(text));
}
