// The height of the land round a lap, from all the files that a project names.
import { advice, option } from '../../base/advice.ts';
import { namedFile } from '../../base/beside.ts';
import { maxBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import type { NamedFile, ReadBeside } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber, formatList } from '../../base/words.ts';
import { planBoxOf } from '../../geometry/plan-index.ts';
import { largest } from '../../geometry/series.ts';
import type { Points } from '../centreline/drawing.ts';
import type { Plane } from '../centreline/projection.ts';
import type { CreditName } from './credits.ts';
import { isHeightFile, mayCover, readHeightFile, srtmTileAt } from './height-files.ts';
import { type Area, type HeightGrid, interpolated, samplesOutside } from './height-grid.ts';

/** The furthest that the game draws, with its slider at the top. */
export const HORIZON_METRES = 2000;
/** More of the lap than this in voids is no data at all. */
const MOST_VOID_SHARE = 0.5;

export interface Elevation {
  /** Metres above the sea. Beyond the data, its edge carries on. */
  heightAt(east: number, north: number): number;
  /** Between the samples under the lap. */
  spacingMetres: number;
  credits: CreditName[];
}

export function boundsInDegrees(lap: Points, plane: Plane, marginMetres: number): Area {
  const [west, south, east, north] = planBoxOf(lap, marginMetres);
  return [...plane.toDegrees(west, south), ...plane.toDegrees(east, north)];
}

export function describeArea(area: Area): string {
  const [west, south, east, north] = area.map((degrees) => degrees.toFixed(3));
  return `latitude ${south} to ${north} and longitude ${west} to ${east}`;
}

/** Each of `paths` is a file or a folder. Tiles in a folder that lie elsewhere are not read. */
export async function heightFiles(
  paths: readonly string[],
  beside: ReadBeside,
  area: Area,
): Promise<NamedFile[]> {
  const files: NamedFile[] = [];
  for (const path of paths) {
    const inFolder = (await beside.list?.(path))?.filter(
      (name) => isHeightFile(name) && mayCover(name, area),
    );
    for (const each of inFolder?.sort().map((name) => `${path}/${name}`) ?? [path])
      files.push(await namedFile(beside, each, 'elevation'));
  }
  return files;
}

export async function readElevation(
  files: readonly NamedFile[],
  lap: Points,
  plane: Plane,
  reporter: Reporter,
): Promise<Elevation> {
  const area = boundsInDegrees(lap, plane, HORIZON_METRES);
  const grids: HeightGrid[] = [];
  for (const file of files) grids.push(...(await readHeightFile(file, area)));
  grids.sort((a, b) => a.spacingMetres - b.spacingMetres);

  /** Each grid with the place on it, the finest first. */
  const placed = (east: number, north: number) => {
    const degrees = plane.toDegrees(east, north);
    return grids.map((grid) => {
      const place = grid.locate(...degrees);
      return { grid, place, metresOutside: samplesOutside(grid, place) * grid.spacingMetres };
    });
  };
  function measuredAmong(places: ReturnType<typeof placed>) {
    const measured = places.filter(
      ({ grid, place, metresOutside }) =>
        metresOutside === 0 && !Number.isNaN(interpolated(grid, place, false)),
    );
    // A grid reaches half a sample past its last, where its neighbour may know better.
    return measured.find(({ grid, place }) => samplesOutside(grid, place, 0) === 0) ?? measured.at(0);
  }

  const probes = lap.map(([east, , north]) => {
    const places = placed(east, north);
    return {
      east,
      north,
      isCovered: places.some(({ metresOutside }) => metresOutside === 0),
      grid: measuredAmong(places)?.grid,
    };
  });
  const unmeasured = probes.filter(({ grid }) => !grid);
  const missing =
    unmeasured.length > MOST_VOID_SHARE * lap.length
      ? unmeasured
      : probes.filter(({ isCovered }) => !isCovered);
  if (missing.length > 0) {
    const tiles = new Set(missing.map(({ east, north }) => srtmTileAt(...plane.toDegrees(east, north))));

    const share =
      missing.length === lap.length ? '' : `${Math.ceil((100 * missing.length) / lap.length)}% of `;
    throw new PaddockError(
      `The heights do not cover ${share}the lap, which lies at ${describeArea(boundsInDegrees(lap, plane, 100))}.`,
      {
        code: 'elevation/misses-lap',
        field: 'elevation',
        remedy: advice`Give ${option('elevation')} the SRTM tile ${formatList([...tiles])}, or a GeoTIFF of that area. Put several files in one folder.`,
      },
    );
  }
  if (unmeasured.length > 0)
    reporter.note(
      `Filled voids in the heights under ${formatNumber(Math.ceil((100 * unmeasured.length) / lap.length))}% of the lap.`,
      { code: 'elevation/voids-filled' },
    );

  const used = [...new Set(probes.flatMap(({ grid }) => grid ?? []))];
  if (used.some(({ credit }) => !credit))
    reporter.note(
      'Paddock cannot tell who made a GeoTIFF, so its heights are not credited. If its licence asks, name it when you release the track.',
      { code: 'elevation/not-credited' },
    );
  const usual = interpolated(used[0], [used[0].columns / 2, used[0].rows / 2], true) || 0;
  return {
    spacingMetres: largest(used.map(({ spacingMetres }) => spacingMetres)),
    credits: [...new Set(grids.flatMap(({ credit }) => credit ?? []))],
    heightAt(east, north) {
      const places = placed(east, north);
      const { grid, place } = measuredAmong(places) ?? maxBy(places, ({ metresOutside }) => -metresOutside);
      const metres = interpolated(grid, place, true);
      return Number.isNaN(metres) ? usual : Math.fround(metres);
    },
  };
}
