import Papa from 'papaparse';
import { KMH_PER_METRE_PER_SECOND } from '../../engine/units.ts';
import type { RecordedCar } from './recorded-laps.ts';

const HEADER =
  'driver,car,lap,time_s,east_m,north_m,height_m,speed_kmh,rpm,gear,throttle,brake,steering'.split(',');

/** One row for each packet of each car. `lap` is empty outside the whole laps. */
export function lapsCsv(cars: readonly RecordedCar[]): string {
  const rows = cars.flatMap(({ driver, car, packets, laps }) => {
    const lapAt = new Map(
      laps.flatMap(({ samples }, lap) => samples.map(({ position }) => [position, lap + 1] as const)),
    );
    return packets.map(({ seconds, position, speed, rpm, gear, throttle, brake, steering }) => {
      const [x, y, z] = position;
      const kmh = KMH_PER_METRE_PER_SECOND * speed;
      const figures = [seconds, x, z, y, kmh, Math.round(rpm), gear, throttle, brake, steering];
      return [driver, car, lapAt.get(position), ...figures.map((value) => Number(value.toFixed(3)))];
    });
  });
  // The mark makes Excel read the names as UTF-8.
  return `\ufeff${Papa.unparse([HEADER, ...rows], { escapeFormulae: true })}\r\n`;
}
