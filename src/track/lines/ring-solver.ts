const BAND = 4;
const ROW = BAND + 1;

/**
 * Solves symmetric positive definite equations in which each unknown of a ring is tied only to those up to
 * two places away. Taking the unknowns from both ends in turn makes the ring a band, which Cholesky's
 * method solves in linear time.
 */
export class RingSolver {
  private readonly slots: Int32Array;
  /** Row r holds the entries of columns r, r - 1, ... r - BAND. */
  private readonly band: Float64Array;

  constructor(size: number) {
    this.slots = Int32Array.from({ length: size }, (_, i) => (2 * i < size ? 2 * i : 2 * (size - i) - 1));
    this.band = new Float64Array(ROW * size);
  }

  /** Adds to the entry that ties `i` and `j`, and so to its mirror image. */
  add(i: number, j: number, value: number): void {
    const first = this.slots[i];
    const second = this.slots[j];
    this.band[ROW * Math.max(first, second) + Math.abs(first - second)] += value;
  }

  /** Gives the unknowns in place of the right side, and clears the equations for the next use. */
  solve(rightSide: Float64Array): Float64Array {
    const { band, slots } = this;
    const values = new Float64Array(slots.length);
    for (let i = 0; i < slots.length; i++) values[slots[i]] = rightSide[i];
    this.factorise();
    for (let row = 0; row < slots.length; row++) {
      for (let back = Math.min(BAND, row); back > 0; back--)
        values[row] -= band[ROW * row + back] * values[row - back];
      values[row] /= band[ROW * row];
    }
    for (let row = slots.length - 1; row >= 0; row--) {
      values[row] /= band[ROW * row];
      for (let back = Math.min(BAND, row); back > 0; back--)
        values[row - back] -= band[ROW * row + back] * values[row];
    }
    band.fill(0);
    for (let i = 0; i < slots.length; i++) rightSide[i] = values[slots[i]];
    return rightSide;
  }

  private factorise(): void {
    const { band } = this;
    for (let row = 0; row < this.slots.length; row++) {
      const reach = Math.min(BAND, row);
      for (let back = reach; back >= 0; back--) {
        const column = row - back;
        let rest = band[ROW * row + back];
        for (let k = back + 1; k <= reach; k++) rest -= band[ROW * row + k] * band[ROW * column + k - back];
        band[ROW * row + back] = back === 0 ? Math.sqrt(Math.max(rest, 1e-14)) : rest / band[ROW * column];
      }
    }
  }
}
