import { groupBy } from '../base/collections.ts';

/** Sets of the numbers below `count`, which start apart. */
export class DisjointSets {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = new Int32Array(count);
    for (let member = 0; member < count; member++) this.parents[member] = member;
  }

  /** The least number of the set. */
  rootOf(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(a: number, b: number): void {
    const [rootA, rootB] = [this.rootOf(a), this.rootOf(b)];
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }

  groups(): number[][] {
    return [...groupBy(this.parents.keys(), (member) => this.rootOf(member)).values()];
  }
}
