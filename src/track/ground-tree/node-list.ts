import { type Ground, groundNodeColumns } from '../../formats/viper/ground.ts';
import type { Facet } from './facets.ts';
import type { Divider } from './half-plane.ts';

/** What a cell answers with: the node that divides it further, a triangle, or no ground. */
export type Branch = number | Facet | undefined;

const nodeOf = (branch: Branch) => (typeof branch === 'number' ? branch : -1);
const triangleOf = (branch: Branch) => (typeof branch === 'object' ? branch.index : -1);

/** The nodes of a growing tree, as the file will hold them. */
export class NodeList {
  #count = 0;
  #nodes: Ground['nodes'];

  constructor(expected: number) {
    this.#nodes = groundNodeColumns.create(expected);
  }

  /** A new node, whose branches are still to be set. */
  add(divider: Divider): number {
    if (this.#count === this.#nodes.a.length)
      this.#nodes = groundNodeColumns.resized(this.#nodes, 2 * this.#count);
    this.#nodes.a[this.#count] = divider[0];
    this.#nodes.b[this.#count] = divider[1];
    this.#nodes.c[this.#count] = divider[2];
    return this.#count++;
  }

  setBranches(node: number, less: Branch, greater: Branch): number {
    this.#nodes.less[node] = nodeOf(less);
    this.#nodes.lessTriangle[node] = triangleOf(less);
    this.#nodes.greater[node] = nodeOf(greater);
    this.#nodes.greaterTriangle[node] = triangleOf(greater);
    return node;
  }

  finished(): Ground['nodes'] {
    return groundNodeColumns.resized(this.#nodes, this.#count);
  }
}
