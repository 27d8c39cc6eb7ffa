// The text of `foolandsurface.txt` and `foolandgraphic.txt` (docs/formats/legacy-sources.md).
import { PaddockError, within } from '../../base/error.ts';
import { decodeText, encodeText, splitLines } from '../../base/text.ts';
import type { Vec3 } from '../../geometry/vector.ts';

export const SURFACE_FILE = 'foolandsurface.txt';
export const GRAPHIC_FILE = 'foolandgraphic.txt';

export const MeshKind = { solid: 0, drawnOnly: 3 } as const;

export interface FoolandMesh {
  file: string;
  kind: number;
  surface: number;
}

/** Either file, with its points as written. */
export interface Fooland {
  path: Vec3[];
  /** The first is the start line. */
  gates: Vec3[][];
  meshes: FoolandMesh[];
  /** The corners of each. */
  walls: Vec3[][];
}

/** Most points of the sources have z up, and x and y opposite to the game's x and z. */
export const sourceToGame = ([x, y, z]: Vec3): Vec3 => [-x, z, -y];
export const gameToSource = ([x, y, z]: Vec3): Vec3 => [-x, -z, y];

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function numberIn(text: string | undefined, statement: string): number {
  if (text !== undefined && NUMBER.test(text) && Number.isFinite(Math.fround(Number(text))))
    return Number(text);
  throw new PaddockError(
    `"${statement}" needs a number ${text === undefined ? 'more' : `in place of "${text}"`}.`,
    { code: 'fooland/bad-number' },
  );
}

function pointIn(values: string[], statement: string): Vec3 {
  // The old tools write decimal commas where Windows is set to.
  const texts = values.length === 6 ? [0, 2, 4].map((at) => `${values[at]}.${values[at + 1]}`) : values;
  if (texts.length !== 3) {
    throw new PaddockError(`"${statement}" needs three numbers.`, {
      code: 'fooland/bad-number',
      remedy: 'Write decimals with a point, as in 12.5.',
    });
  }
  return texts.map((text) => numberIn(text, statement)) as Vec3;
}

function meshIn([name, kind, , surface]: string[], statement: string): FoolandMesh {
  const file = name.replace(/^"(.*)"$/, '$1');
  const code = numberIn(surface, statement);
  if (!Number.isInteger(code) || code < 0 || code > 0x7fff)
    throw new PaddockError(`${code} is not a surface code.`, { code: 'fooland/surface-code' });
  return { file, kind: numberIn(kind, statement), surface: code };
}

/** `onUnknown` hears of each statement that the old tools' own files never hold. */
export function parseFooland(
  bytes: Uint8Array,
  onUnknown: (statement: string, line: number) => void,
): Fooland {
  const source: Fooland = { path: [], gates: [], meshes: [], walls: [] };
  const gates: { number: number; points: Vec3[] }[] = [];
  let points: Vec3[] | undefined;

  const read = (statement: string, line: number) => {
    const [, word = '', inside] = /^(\w+)\s*(?:\((.*)\))?$/.exec(statement) ?? [];
    const values = inside?.split(',').map((value) => value.trim()) ?? [''];
    switch (word.toLowerCase()) {
      case 'path':
        // Only the first path is the lap.
        points = source.path.length === 0 ? source.path : [];
        break;
      case 'marker':
        points = [];
        gates.push({ number: Number(/\d+$/.exec(values[0])?.[0] ?? Infinity), points });
        break;
      case 'object':
        points = [];
        source.walls.push(points);
        break;
      case 'vert':
        if (!points)
          throw new PaddockError('This "vert" is outside any path, marker or object.', {
            code: 'fooland/stray-vertex',
          });
        points.push(pointIn(values, statement));
        break;
      case 'modobject':
        source.meshes.push(meshIn(values, statement));
        break;
      case 'end':
      case 'begin':
        points = undefined;
        break;
      case 'quad':
        break;
      default:
        if (/^(vert|modobject)\b/i.test(statement))
          throw new PaddockError(`"${statement}" is not complete.`, {
            code: 'fooland/incomplete',
            remedy: 'Look for a missing bracket.',
          });
        onUnknown(statement, line);
    }
  };
  splitLines(decodeText(bytes)).forEach((text, index) => {
    // Editors from the days of DOS end a file with Ctrl+Z.
    const statement = text.split(';')[0].replace('\x1a', '').trim();
    if (statement) within({ line: index + 1 }, () => read(statement, index + 1));
  });
  return { ...source, gates: gates.sort((a, b) => a.number - b.number).map((gate) => gate.points) };
}

const vertLines = (points: readonly Vec3[]) =>
  points.map((point) => `    vert(${point.map((value) => value.toFixed(4)).join(', ')})`);

export function formatFooland({ path, gates, meshes, walls }: Fooland): Uint8Array {
  const lines = [
    path.length > 0 ? ['path(center)', ...vertLines(path), 'end', ''] : [],
    gates.flatMap((gate, index) => [`marker(check${index + 1})`, ...vertLines(gate), 'end', '']),
    ['begin'],
    meshes.map(({ file, kind, surface }) => `  modobject(${file}, ${kind}, 0, ${surface}, 0)`),
    walls.flatMap((corners) => [
      '  object(wall.tga,1,0)',
      ...vertLines(corners),
      '    quad(0,1,2,3)',
      '  end',
    ]),
    ['end', 'end', ''],
  ];
  return encodeText(lines.flat().join('\r\n'));
}
