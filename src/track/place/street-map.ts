// OpenStreetMap's data, whichever form it came in (docs/formats/maps.md).
import { CUT_OUT_A_MAP, enforceLimit } from '../../base/limits.ts';
import { type Degrees, type OutlinePoint, outlinePoint } from '../centreline/drawing.ts';

export type Tags = Partial<Record<string, string>>;

export interface MapNode {
  at: Degrees;
  tags: Tags;
}

export interface MapWay {
  tags: Tags;
  /** Node ids, or the points themselves, with longitude as x and latitude as z. */
  course: { nodes: number[] } | { points: OutlinePoint[] };
}

export interface Member {
  type: string;
  ref: number;
  role: string;
}

export interface MapRelation {
  tags: Tags;
  members: Member[];
}

/** The keys that anything is made from. Keeping the rest would double the memory that a town needs. */
export const USED_KEYS = new Set([
  ...[
    'type',
    'name',
    'name:en',
    'ref',
    'highway',
    'raceway',
    'sport',
    'oneway',
    'area',
    'service',
    'tunnel',
    'bridge',
    'layer',
    'location',
  ],
  ...['building', 'height', 'building:levels', 'leisure', 'natural', 'landuse', 'waterway', 'man_made'],
]);

export class StreetMap {
  readonly ways = new Map<number, MapWay>();
  readonly relations: MapRelation[] = [];
  /** Only those with a tag that is used. */
  readonly nodes: MapNode[] = [];
  /** The place that the map was fetched for. */
  focus?: Degrees;

  // Ids, longitudes and latitudes in turn: a town has millions, and an object for each would not fit.
  #places = new Float64Array(3 * 1024);
  #count = 0;
  #isSorted = true;

  addNode(id: number, longitude: number, latitude: number, tags?: Tags): void {
    if (!Number.isFinite(id + longitude + latitude)) return;
    const at = 3 * this.#count++;
    if (at === this.#places.length) {
      const grown = new Float64Array(2 * at);
      grown.set(this.#places);
      this.#places = grown;
    }
    enforceLimit('mapNodes', this.#count, REFUSAL);
    this.#isSorted &&= at === 0 || id >= this.#places[at - 3];
    this.#places[at] = id;
    this.#places[at + 1] = longitude;
    this.#places[at + 2] = latitude;
    if (tags?.raceway || tags?.natural === 'tree') this.nodes.push({ at: [longitude, latitude], tags });
  }

  /** Overpass may give a way twice, once without its tags. */
  addWay(id: number, { tags, course }: MapWay): void {
    const known = this.ways.get(id);
    this.ways.set(
      id,
      known
        ? { tags: { ...known.tags, ...tags }, course: 'points' in known.course ? known.course : course }
        : { tags, course },
    );
    enforceLimit('mapWays', this.ways.size, REFUSAL);
  }

  addRelation(relation: MapRelation): void {
    if (
      relation.tags.type === 'circuit' ||
      relation.tags.type === 'multipolygon' ||
      relation.tags.highway === 'raceway'
    )
      this.relations.push(relation);
  }

  placeOf(id: number): Degrees | undefined {
    if (!this.#isSorted) this.#sort();
    const places = this.#places;
    let [low, high] = [0, this.#count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (places[3 * middle] < id) low = middle + 1;
      else high = middle;
    }
    return low < this.#count && places[3 * low] === id
      ? [places[3 * low + 1], places[3 * low + 2]]
      : undefined;
  }

  /** In degrees. An extract may lack some of a way's nodes, which are passed over. */
  pointsOf({ course }: MapWay): OutlinePoint[] {
    if ('points' in course) return course.points;
    return course.nodes
      .map((id) => this.placeOf(id))
      .filter((place) => !!place)
      .map((place) => outlinePoint(...place));
  }

  /** The member ways that the map has. */
  waysOf({ members }: MapRelation): { way: MapWay; role: string }[] {
    return members.flatMap(({ type, ref, role }) => {
      const way = type === 'way' && this.ways.get(ref);
      return way ? { way, role } : [];
    });
  }

  #sort(): void {
    const before = this.#places;
    const order = new Uint32Array(this.#count).map((_, i) => i).sort((a, b) => before[3 * a] - before[3 * b]);
    this.#places = before.map((_, at) => before[3 * order[Math.floor(at / 3)] + (at % 3)]);
    this.#isSorted = true;
  }
}

const REFUSAL = { remedy: CUT_OUT_A_MAP };
