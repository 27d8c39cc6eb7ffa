import { expect, it } from 'vitest';
import { commaAdvice, parseDecimal } from '../../src/base/decimal.ts';

it('reads a decimal point or comma, and takes no blank for 0', () => {
  expect(['1.5', ' -1,5 ', '2e3', '', ' ', '1,2,3'].map(parseDecimal)).toEqual([
    1.5,
    -1.5,
    2000,
    NaN,
    NaN,
    NaN,
  ]);
});

it('queries a comma that may mark thousands, whatever the sign', () => {
  expect(commaAdvice('1,500')).toBe('Write 1500 or 1.500, whichever you mean.');
  expect(commaAdvice('-1,500')).toBe('Write -1500 or -1.500, whichever you mean.');
  expect(['0,500', '1,50', '1.500', '1234,567'].filter(commaAdvice)).toEqual([]);
});
