import { parseDecimal } from '../../base/decimal.ts';
import { PaddockError } from '../../base/error.ts';
import { enforceLimit, inputLimits } from '../../base/limits.ts';
import { decodeText } from '../../base/text.ts';
import { pointAt } from '../../geometry/vector.ts';
import { triangulated } from '../polygon.ts';
import { type Statement, isBlenderHeader, numbersOf, statementsOf, unquoted, wordsOf } from './statements.ts';

/** What lies under one `o` or `g`. */
export interface Group {
  name: string;
  parents: string[];
  /** By material: for each corner of each triangle its position, uv and normal number, with -1 for none. */
  corners: Map<string, number[]>;
  /** Pairs of position numbers. */
  edges: number[];
  /** The position numbers that were declared under it. */
  declared: number[];
}

/** The words that exporters put after `g` when they mean no group. */
const NO_GROUP = /^(|default|off|\(null\))$/i;

/** Counts ahead in a file so large that reading it up to the limit would take many seconds and much memory. */
function enforceTriangleLimit(bytes: Uint8Array): void {
  const LEAST_FACE_BYTES = 'f 1 2 3\n'.length;
  if (bytes.length < LEAST_FACE_BYTES * inputLimits.triangles.most) return;
  let count = 0;
  for (const [, later] of decodeText(bytes).matchAll(/^f[ \t]+\S+[ \t]+\S+([^\r\n#\\]*)/gm))
    count += later.match(/\S+/g)?.length ?? 0;
  enforceLimit('triangles', count);
}

/** The contents of an OBJ file, with polygons cut into triangles. */
export class ObjContents {
  readonly positions: number[] = [];
  /** Red, green and blue by position number, where the file gives them. */
  readonly colours = new Map<number, number[]>();
  readonly uvs: number[] = [];
  readonly normals: number[] = [];
  readonly libraries = new Set<string>();
  readonly groups: Group[] = [];

  private objectName = '';
  private groupsOfObject = new Map<string, Group>();
  private group = this.groupNamed('');
  private material = '';
  private isFromBlender = false;
  private triangleCount = 0;

  constructor(bytes: Uint8Array) {
    enforceTriangleLimit(bytes);
    for (const statement of statementsOf(bytes)) this.read(statement);
  }

  private read(statement: Statement): void {
    const { keyword, rest } = statement;
    if (keyword === 'v') this.readPosition(statement);
    else if (keyword === 'vt') this.uvs.push(...looseNumbers(statement, 2));
    else if (keyword === 'vn') this.normals.push(...looseNumbers(statement, 3));
    else if (keyword === 'f') this.readFace(statement);
    else if (keyword === 'l') this.readLine(statement);
    else if (keyword === 'usemtl') this.material = unquoted(rest);
    else if (keyword === 'mtllib') this.libraries.add(rest);
    else if (keyword === 'g') this.group = this.groupNamed(NO_GROUP.test(rest) ? '' : rest);
    else if (keyword === 'o') this.beginObject(rest);
    else if (isBlenderHeader(statement)) this.isFromBlender = true;
  }

  private beginObject(name: string): void {
    this.objectName = name;
    this.groupsOfObject = new Map();
    this.group = this.groupNamed('');
    // Elsewhere a material carries on, but Blender names it anew for every object that has one.
    if (this.isFromBlender) this.material = '';
  }

  private groupNamed(written: string): Group {
    const name = written || this.objectName;
    const known = this.groupsOfObject.get(name);
    if (known) return known;
    const parents = this.objectName && name !== this.objectName ? [this.objectName] : [];
    const group = { name, parents, corners: new Map(), edges: [], declared: [] };
    this.groupsOfObject.set(name, group);
    enforceLimit('sceneObjects', this.groups.push(group));
    return group;
  }

  private readPosition(statement: Statement): void {
    const numbers = numbersOf(statement, 3);
    const vertex = this.positions.length / 3;
    this.positions.push(numbers[0], numbers[1], numbers[2]);
    if (numbers.length >= 6) this.colours.set(vertex, numbers.slice(3, 6));
    this.group.declared.push(vertex);
  }

  private cornersOf(statement: Statement): number[][] {
    return wordsOf(statement).map((word) => {
      const [position, uv, normal] = word.split('/');
      // Some exporters number uvs or normals that they never write.
      return [
        resolved(position, this.positions.length / 3, 'vertex', statement),
        uv && this.uvs.length > 0 ? resolved(uv, this.uvs.length / 2, 'texture point', statement) : -1,
        normal && this.normals.length > 0
          ? resolved(normal, this.normals.length / 3, 'normal', statement)
          : -1,
      ];
    });
  }

  private readFace(statement: Statement): void {
    const corners = this.cornersOf(statement);
    if (corners.length < 3) return;
    enforceLimit('triangles', (this.triangleCount += corners.length - 2));
    const order =
      corners.length === 3
        ? [0, 1, 2]
        : triangulated(corners.map(([vertex]) => pointAt(this.positions, vertex)));
    const list = this.group.corners.get(this.material) ?? [];
    this.group.corners.set(this.material, list);
    for (const place of order) list.push(...corners[place]);
  }

  private readLine(statement: Statement): void {
    const vertices = this.cornersOf(statement).map(([vertex]) => vertex);
    for (let at = 1; at < vertices.length; at++) this.group.edges.push(vertices[at - 1], vertices[at]);
  }
}

/** Exporters write `nan` or `1.#IND` for the uvs and normals of degenerate faces. Those count as 0. */
function looseNumbers(statement: Statement, count: number): number[] {
  const words = wordsOf(statement);
  return [0, 1, 2].slice(0, count).map((index) => {
    const value = parseDecimal(words[index] ?? '0');
    return Number.isFinite(value) ? value : 0;
  });
}

/** OBJ counts from 1, or backwards from the latest with a minus sign. */
function resolved(word: string, count: number, what: string, { line }: Statement): number {
  const written = Number(word);
  const index = written < 0 ? count + written : written - 1;
  if (Number.isInteger(index) && index >= 0 && index < count) return index;
  throw new PaddockError(`This uses ${what} "${word.slice(0, 20)}", but ${count} come before it.`, {
    code: 'model/bad-index',
    line,
    remedy: 'Correct this line, or export the model again.',
  });
}
