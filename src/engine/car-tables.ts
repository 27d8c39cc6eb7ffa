// What the game reads from a car's three tables, always by position (docs/formats/viper-cars.md).
import { type Table, newTable } from '../formats/viper/table.ts';
import type { Vec3 } from '../geometry/vector.ts';

/** As C's `atof`: text that is no number is 0. */
const numberIn = (cell: string | undefined) => parseFloat(cell ?? '') || 0;

/** Short enough for the 8 characters of a cockpit cell. */
const cellOf = (value: number) => String(Number(value.toFixed(Math.abs(value) < 1000 ? 3 : 0)));

/** Row i of `<car>L.tab`, which describes `<car>i.mod`. */
export interface LodRow {
  farMetres: number;
  /** 0 near wheels, 1 far wheels, 2 X-ray wheels; absent for none. */
  wheelSet?: number;
  /** Gets the reflection pass. */
  shines: boolean;
  /** Drawn with the translucent objects. */
  translucent: boolean;
}

export function readLodRows({ rows }: Table): LodRow[] {
  return rows.map(([far, wheels = '', flags = '']) => ({
    farMetres: numberIn(far),
    wheelSet: wheels.includes('x') ? undefined : Math.trunc(numberIn(wheels)),
    shines: flags.includes('spec'),
    translucent: flags.includes('alpha'),
  }));
}

export function lodTable(rows: readonly LodRow[]): Table {
  return newTable(
    [17, 17, 33],
    rows.map(({ farMetres, wheelSet, shines, translucent }) => [
      cellOf(farMetres),
      String(wheelSet ?? 'x'),
      [translucent && 'alpha', shines && 'spec'].filter(Boolean).join(' '),
    ]),
  );
}

/** The stock Viper's eight rows. */
export function stockLodRows(): LodRow[] {
  const wheelSets = [0, 0, 0, 0, 1, 1, undefined, undefined];
  return [10, 15, 20, 60, 80, 100, 200, 1000].map((farMetres, lod) => ({
    farMetres,
    wheelSet: wheelSets[lod],
    shines: lod < 3,
    translucent: lod < 3,
  }));
}

export interface Gauge {
  pivot: Vec3;
  zeroDegrees: number;
  fullDegrees: number;
  /** In rpm, or in metres per second. */
  fullScale: number;
}

/** `cockpit.tab`. Places are in body coordinates. */
export interface CockpitLayout {
  eye: Vec3;
  steeringWheel: Vec3;
  tachometer: Gauge;
  speedometer: Gauge;
}

export function readCockpitLayout({ rows }: Table): CockpitLayout {
  const triple = (row: number) => [1, 2, 3].map((column) => numberIn(rows[row]?.[column])) as Vec3;
  const gauge = (pivotRow: number): Gauge => {
    const [zeroDegrees, fullDegrees, fullScale] = triple(pivotRow + 2);
    return { pivot: triple(pivotRow), zeroDegrees, fullDegrees, fullScale };
  };
  return { eye: triple(0), steeringWheel: triple(1), tachometer: gauge(2), speedometer: gauge(3) };
}

export function cockpitTable({ eye, steeringWheel, tachometer, speedometer }: CockpitLayout): Table {
  const sweep = ({ zeroDegrees, fullDegrees, fullScale }: Gauge) => [zeroDegrees, fullDegrees, fullScale];
  const rows = {
    camera: eye,
    wheel: steeringWheel,
    'rpm pt': tachometer.pivot,
    'mph pt': speedometer.pivot,
    'rpm dat': sweep(tachometer),
    'mph dat': sweep(speedometer),
  };
  return newTable(
    [33, 9, 9, 9],
    Object.entries(rows).map(([label, values]) => [label, ...values.map(cellOf)]),
  );
}

/** Degrees about z. Seen from the driver's seat, a positive roll is anticlockwise. */
export function needleRoll({ zeroDegrees, fullDegrees, fullScale }: Gauge, reading: number): number {
  return -(zeroDegrees + ((fullDegrees - zeroDegrees) * reading) / (fullScale || 1));
}

/** The rows of `<car>1.tab`, in order. The two speeds are in metres per second. */
export const specSheetLabels = [
  'Name',
  '0-60',
  '0-100',
  'q time',
  'q speed',
  'top speed',
  'engine',
  'e size',
  'power max',
  'power rpm',
  'torque max',
  'torque rpm',
  'redline',
] as const;
export type SpecSheet = Record<(typeof specSheetLabels)[number], string>;

export function readSpecSheet({ rows }: Table): SpecSheet {
  return Object.fromEntries(specSheetLabels.map((label, row) => [label, rows[row]?.[1] ?? ''])) as SpecSheet;
}

export function specSheetTable(sheet: SpecSheet): Table {
  return newTable(
    [33, 33],
    specSheetLabels.map((label) => [label, sheet[label]]),
  );
}
