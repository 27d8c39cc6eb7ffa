import { InvalidArgumentError } from 'commander';
import { commaAdvice, decimalOf } from '../base/decimal.ts';

/** Parses an option's number, with a decimal point or comma, and holds it to a range. */
export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const advice = commaAdvice(text);
    if (advice) throw new InvalidArgumentError(advice);
    const value = decimalOf(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export function wholeNumberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = numberBetween(least, most)(text);
    if (Number.isInteger(value)) return value;
    throw new InvalidArgumentError('Give a whole number.');
  };
}

/** An option's list, with commas between. */
export const namesIn = (text: string): string[] => text.split(/\s*[,;]\s*/).filter(Boolean);
