import type { PlanBox } from './plan-index.ts';

/** Rows of cells that one key can tell apart. */
const ROWS = 32_768;

/** A spatial hash in plan view, for things of about one size. Unlike a `PlanIndex`, it can be added to. */
export class PlanGrid<Item> {
  readonly #cells = new Map<number, Item[]>();
  readonly #cellMetres: number;

  constructor(cellMetres: number) {
    this.#cellMetres = cellMetres;
  }

  /** Gives the cells that it went into, in each of which it is the last. */
  add(item: Item, box: PlanBox): Item[][] {
    const size = this.#cellMetres;
    const cells: Item[][] = [];
    for (let column = Math.floor(box[0] / size); column * size <= box[2]; column++) {
      for (let row = Math.floor(box[1] / size); row * size <= box[3]; row++) {
        let cell = this.#cells.get(ROWS * column + row);
        if (cell) cell.push(item);
        else this.#cells.set(ROWS * column + row, (cell = [item]));
        cells.push(cell);
      }
    }
    return cells;
  }

  /** Those whose boxes may hold a place. */
  at(x: number, z: number): readonly Item[] {
    const size = this.#cellMetres;
    return this.#cells.get(ROWS * Math.floor(x / size) + Math.floor(z / size)) ?? [];
  }
}
