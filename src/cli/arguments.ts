import { InvalidArgumentError } from 'commander';

/** Parses an option's number, with a decimal point or comma, and holds it to a range. */
export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
      throw new InvalidArgumentError(
        `Write ${text.replace(',', '')} or ${text.replace(',', '.')}, whichever you mean.`,
      );
    }
    const value = text.trim() === '' ? NaN : Number(text.replace(',', '.'));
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
