import { expect, it, vi } from 'vitest';
import { maxBy } from '../../src/base/collections.ts';

it('finds the first of the greatest, and measures each item once', () => {
  const measure = vi.fn((word) => word.length);
  expect(maxBy(['a', 'kerb', 'of', 'wall'], measure)).toBe('kerb');
  expect(measure).toHaveBeenCalledTimes(4);
});
