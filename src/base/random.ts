/** Numbers in [0, 1) that depend only on the seed, so that the same input always builds the same bytes. */
export function seededRandom(seed: number): () => number {
  let counter = seed;
  return () => hashToUnit((counter = (counter + 0x9e3779b9) | 0));
}

/** A number in [0, 1) that looks unrelated to the integer it is made from. */
export function hashToUnit(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
