// Takes vertices out of a ground and fills each hole again, so that it still covers its area once, with no step.
import type { PlanMesh } from '../../geometry/plan-mesh.ts';
import { planDistance, shareAlong } from '../../geometry/polyline.ts';
import { pairKey } from '../../geometry/scalar.ts';
import { type Vec3, lerp, planLength } from '../../geometry/vector.ts';
import { twinEdges } from '../../mesh/weld.ts';

/** In metres: how far the ground at a removed vertex may rise or sink, and how far a border through it may move. */
export interface Tolerance {
  height: number;
  plan: number;
}

export interface Triangle {
  /** Clockwise from above. */
  corners: number[];
  /** For each corner, a triangle of the first mesh that touched it from the same side of every border. */
  origins: number[];
  /** The removed vertices that lie in it. */
  covered: number[];
}

interface Removal {
  /** As a share of the tolerance. */
  error: number;
  triangles: Triangle[];
}

/** A thinner triangle has an unreliable plane. */
const THINNEST_METRES = 0.03;
/** How much steeper than the steepest of those that it replaces a triangle may be. */
const STEEPENING = 0.08;
const IMPOSSIBLE: Removal = { error: Infinity, triangles: [] };

/** Positive when the corners run clockwise. */
const twiceArea = (a: Vec3, b: Vec3, c: Vec3) =>
  (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);

const holds = (a: Vec3, b: Vec3, c: Vec3, point: Vec3) =>
  twiceArea(a, b, point) >= 0 && twiceArea(b, c, point) >= 0 && twiceArea(c, a, point) >= 0;

const heightIn = (a: Vec3, b: Vec3, c: Vec3, point: Vec3) =>
  (a[1] * twiceArea(b, c, point) + b[1] * twiceArea(c, a, point) + c[1] * twiceArea(a, b, point)) /
  twiceArea(a, b, c);

const slopeOf = (a: Vec3, b: Vec3, c: Vec3) =>
  planLength(
    (b[1] - a[1]) * (c[2] - a[2]) - (c[1] - a[1]) * (b[2] - a[2]),
    (b[1] - a[1]) * (c[0] - a[0]) - (c[1] - a[1]) * (b[0] - a[0]),
  ) / twiceArea(a, b, c);

export class VertexRemoval {
  readonly #mesh: PlanMesh;
  readonly #places: readonly Vec3[];
  readonly #tolerances: readonly (Tolerance | undefined)[];
  /** For each vertex: the triangles round it, and its neighbours along borders. */
  readonly #fans: Triangle[][];
  readonly #borders: number[][];
  /** The removed vertices that each piece of border once passed through. */
  readonly #bypassed = new Map<number, number[]>();
  readonly #planned: (Removal | undefined)[];
  triangleCount: number;

  /** A vertex stays if it has no tolerance, lies on the rim, or is where borders meet. */
  constructor(
    mesh: PlanMesh,
    places: readonly Vec3[],
    tolerances: readonly (Tolerance | undefined)[],
    isBorder: (triangle: number, other: number) => boolean,
  ) {
    const { triangles, twins, rim } = mesh;
    const onRim = new Set(rim);
    this.#mesh = mesh;
    this.#places = places;
    this.#tolerances = tolerances.map((tolerance, vertex) => (onRim.has(vertex) ? undefined : tolerance));
    this.#fans = places.map(() => []);
    this.#borders = places.map(() => []);
    this.#planned = places.map(() => undefined);
    this.triangleCount = triangles.length / 3;
    for (let i = 0; i < this.triangleCount; i++)
      this.#add({ corners: [...triangles.subarray(3 * i, 3 * i + 3)], origins: [i, i, i], covered: [] });
    twins.forEach((twin, edge) => {
      if (twin >= 0 && isBorder(Math.floor(edge / 3), Math.floor(twin / 3)))
        this.#borders[triangles[edge]].push(triangles[twin]);
    });
  }

  /** Removes those that are missed least, until there are `most` triangles or none can go within its tolerance. */
  thinTo(most: number): void {
    for (const share of [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1, 1]) {
      for (let vertex = 0; vertex < this.#places.length && this.triangleCount > most; vertex++) {
        const removal = (this.#planned[vertex] ??= this.#plan(vertex));
        if (removal.error <= share) this.#remove(vertex, removal);
      }
    }
  }

  /** The vertices keep their numbers. `origins` has one for each corner. */
  result(): PlanMesh & { origins: number[] } {
    const kept = [...new Set(this.#fans.flat())];
    const triangles = Uint32Array.from(kept.flatMap(({ corners }) => corners));
    const twins = twinEdges(triangles);
    const { coordinates, rim } = this.#mesh;
    return { coordinates, rim, triangles, twins, origins: kept.flatMap(({ origins }) => origins) };
  }

  #add(triangle: Triangle): void {
    for (const corner of triangle.corners) {
      this.#fans[corner].push(triangle);
      this.#planned[corner] = undefined;
    }
  }

  #remove(vertex: number, { triangles }: Removal): void {
    for (const old of this.#fans[vertex])
      for (const corner of old.corners)
        this.#fans[corner] = this.#fans[corner].filter((triangle) => triangle !== old);
    triangles.forEach((triangle) => this.#add(triangle));
    this.#planned[vertex] = IMPOSSIBLE;
    this.triangleCount -= 2;
    const ends = this.#borders[vertex];
    if (ends.length === 0) return;
    this.#bypassed.set(pairKey(ends[0], ends[1]), this.#alongBorder(vertex));
    ends.forEach((end, k) => (this.#borders[end][this.#borders[end].indexOf(vertex)] = ends[1 - k]));
  }

  #alongBorder(vertex: number): number[] {
    const others = this.#borders[vertex].flatMap((end) => this.#bypassed.get(pairKey(vertex, end)) ?? []);
    return [vertex, ...others];
  }

  #plan(vertex: number): Removal {
    const fan = this.#fans[vertex];
    const ends = this.#borders[vertex];
    const places = this.#places;
    if (!this.#tolerances[vertex] || fan.length === 0 || (ends.length !== 0 && ends.length !== 2))
      return IMPOSSIBLE;
    let error = 0;
    if (ends.length > 0) {
      if (this.#borders[ends[0]].includes(ends[1])) return IMPOSSIBLE;
      const [from, to] = [places[ends[0]], places[ends[1]]];
      for (const gone of this.#alongBorder(vertex)) {
        const stray = planDistance(places[gone], lerp(from, to, shareAlong(places[gone], from, to)));
        error = Math.max(error, stray / (this.#tolerances[gone]?.plan ?? 0));
      }
      if (error > 1) return IMPOSSIBLE;
    }

    const triangles: Triangle[] = [];
    for (const from of ends.length > 0 ? ends : [fan[0].corners[fan[0].corners[0] === vertex ? 1 : 0]])
      if (!this.#fillSide(vertex, from, triangles)) return IMPOSSIBLE;
    for (const gone of [vertex, ...fan.flatMap(({ covered }) => covered)]) {
      const place = places[gone];
      const over = triangles.find(({ corners: c }) => holds(places[c[0]], places[c[1]], places[c[2]], place));
      if (!over) return IMPOSSIBLE;
      over.covered.push(gone);
      const { corners: c } = over;
      const change = Math.abs(heightIn(places[c[0]], places[c[1]], places[c[2]], place) - place[1]);
      error = Math.max(error, change / (this.#tolerances[gone]?.height ?? 0));
    }
    return { error, triangles };
  }

  /** Fills the hole from the neighbour `from` round to the next border, shortest edges first. Gives whether it could. */
  #fillSide(vertex: number, from: number, filling: Triangle[]): boolean {
    const places = this.#places;
    const ring = [from];
    const origins: number[] = [];
    let steepest = 0;
    for (let at = from; ;) {
      const old = this.#fans[vertex].find(({ corners }) => corners[(corners.indexOf(vertex) + 1) % 3] === at);
      if (!old) return false;
      const k = old.corners.indexOf(at);
      const next = old.corners[(k + 1) % 3];
      steepest = Math.max(steepest, slopeOf(places[vertex], places[at], places[next]));
      origins[ring.length - 1] = old.origins[k];
      if (next === from) break;
      origins[ring.length] = old.origins[(k + 1) % 3];
      ring.push((at = next));
      if (this.#borders[vertex].includes(next)) break;
    }

    while (ring.length > 2) {
      let ear = -1;
      let shortest = Infinity;
      for (let i = 0; i < ring.length; i++) {
        const a = places[ring[i]];
        const b = places[ring[(i + 1) % ring.length]];
        const c = places[ring[(i + 2) % ring.length]];
        const cut = planDistance(a, c);
        if (cut >= shortest) continue;
        const longest = Math.max(cut, planDistance(a, b), planDistance(b, c));
        if (twiceArea(a, b, c) < THINNEST_METRES * longest || slopeOf(a, b, c) > steepest + STEEPENING)
          continue;
        let isEmpty = true;
        for (let k = 3; k < ring.length && isEmpty; k++)
          isEmpty = !holds(a, b, c, places[ring[(i + k) % ring.length]]);
        if (!isEmpty) continue;
        ear = i;
        shortest = cut;
      }
      if (ear < 0) return false;
      const at = [ear, (ear + 1) % ring.length, (ear + 2) % ring.length];
      filling.push({ corners: at.map((i) => ring[i]), origins: at.map((i) => origins[i]), covered: [] });
      ring.splice(at[1], 1);
      origins.splice(at[1], 1);
    }
    return true;
  }
}
