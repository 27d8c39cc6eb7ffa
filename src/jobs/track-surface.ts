import { advice, option } from '../base/advice.ts';
import { groupBy, sumBy } from '../base/collections.ts';
import { PaddockError, within } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { Surface, type SurfaceEffect, surfaceEffect } from '../engine/surfaces.ts';
import { openTrack, trackMembers } from '../engine/track-file.ts';
import { archiveFormat } from '../formats/viper/archive.ts';
import { type Ground, groundFormat } from '../formats/viper/ground.ts';
import { cornersAt } from '../geometry/triangle-index.ts';
import { areaOfTriangle, centroidOf } from '../geometry/triangle-soup.ts';
import { type Vec2, distanceBetween } from '../geometry/vector.ts';
import { identify } from './identify.ts';
import { withContent } from './repairs/repair.ts';

/** The engine keeps these for contacts with cars and walls. */
const RESERVED_CODES = [109, 110];

/** Which triangles are meant. Each is judged by its middle, in plan view; all are meant when nothing is given. */
export interface SurfaceSelection {
  /** Only those with one of these codes. */
  from?: readonly number[];
  /** Only those between two opposite corners. */
  region?: readonly [Vec2, Vec2];
  near?: { centre: Vec2; metres: number };
}

export interface SurfaceUse extends SurfaceEffect {
  code: number;
  /** Absent for a code with no known use. */
  name?: string;
  triangles: number;
  squareMetres: number;
}

/** The ground of a track or of a `.bpp`, and the way to put an edited one back. */
function openGround(file: NamedFile): { ground: Ground; save: (ground: Ground) => Uint8Array } {
  if (identify(file) === groundFormat) {
    const resource = groundFormat.read(file.bytes);
    return { ground: resource.content, save: (content) => groundFormat.write({ ...resource, content }) };
  }
  const { archive, need } = openTrack(file);
  return {
    ground: need('ground'),
    save: (ground) => archiveFormat.write(withContent(archive, trackMembers.ground, groundFormat, ground)),
  };
}

const isBetween = (value: number, a: number, b: number) => value >= Math.min(a, b) && value <= Math.max(a, b);

function selected(ground: Ground, { from, region, near }: SurfaceSelection): number[] {
  const { vertices, surfaces } = ground.triangles;
  return [...surfaces.keys()].filter((triangle) => {
    if (from && !from.includes(surfaces[triangle])) return false;
    const [x, , z] = centroidOf(cornersAt(vertices, triangle));
    if (region && !(isBetween(x, region[0][0], region[1][0]) && isBetween(z, region[0][1], region[1][1])))
      return false;
    return !near || distanceBetween([x, z], near.centre) <= near.metres;
  });
}

function usesOf(ground: Ground, triangles: readonly number[]): SurfaceUse[] {
  const { vertices, surfaces } = ground.triangles;
  const areaOf = (triangle: number) => areaOfTriangle(cornersAt(vertices, triangle));
  const uses = [...groupBy(triangles, (triangle) => surfaces[triangle])].map(([code, own]) => ({
    code,
    name: Object.entries(Surface).find(([, named]) => named === code)?.[0],
    triangles: own.length,
    squareMetres: sumBy(own, areaOf),
    ...surfaceEffect(code),
  }));
  return uses.sort((a, b) => a.code - b.code);
}

/** The surface codes of a track or a `.bpp`, and how much ground has each. */
export function listSurfaces(file: NamedFile, selection: SurfaceSelection = {}): SurfaceUse[] {
  const { ground } = within({ file: file.name }, () => openGround(file));
  return usesOf(ground, selected(ground, selection));
}

/** The same file with `code` on the selected triangles; no other byte differs. `replaced` is what they were. */
export function retagSurfaces(
  file: NamedFile,
  code: number,
  selection: SurfaceSelection,
): { bytes: Uint8Array; replaced: SurfaceUse[] } {
  if (!Number.isInteger(code) || code < 0 || code > 0x7fff || RESERVED_CODES.includes(code)) {
    throw new PaddockError(`${code} cannot be a surface code.`, {
      code: 'ground/surface-code',
      remedy: 'Use one from 0 to 32767, but not 109 or 110, which the game keeps for cars and walls.',
    });
  }
  return within({ file: file.name }, () => {
    const { ground, save } = openGround(file);
    const triangles = selected(ground, selection);
    if (triangles.length === 0) {
      throw new PaddockError('No triangle matches, so nothing was changed.', {
        code: 'ground/no-match',
        remedy: advice`Leave out ${option('to')} and ${option('from')} to list what the ground has there.`,
      });
    }
    const replaced = usesOf(ground, triangles).filter((use) => use.code !== code);
    for (const triangle of triangles) ground.triangles.surfaces[triangle] = code;
    return { bytes: save(ground), replaced };
  });
}
