/** For each row of `keys`, the first row that is equal to it. */
export function firstEqualRows(keys: Int32Array, rowSize: number): Uint32Array {
  const firsts = new Uint32Array(keys.length / rowSize);
  const table = new Int32Array(2 << (32 - Math.clz32(firsts.length))).fill(-1);
  const areEqual = (a: number, b: number) => {
    for (let i = 0; i < rowSize; i++) if (keys[a * rowSize + i] !== keys[b * rowSize + i]) return false;
    return true;
  };
  for (let row = 0; row < firsts.length; row++) {
    let hash = 0;
    for (let i = 0; i < rowSize; i++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ keys[row * rowSize + i], 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & (table.length - 1);
    while (table[slot] >= 0 && !areEqual(table[slot], row)) slot = (slot + 1) & (table.length - 1);
    if (table[slot] < 0) table[slot] = row;
    firsts[row] = table[slot];
  }
  return firsts;
}
