// Reading a recording, as `track new` does: at the size of a long session, and at ten times that.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../../src/base/words.ts';
import { commandRow, scratch } from '../timing.js';

/** Laps of about 4 km, as latitude, longitude and height. */
const fixes = (count, fixesInLap) =>
  Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / fixesInLap;
    const place = [45 + 0.004 * Math.sin(angle), 9 + 0.01 * Math.cos(angle)];
    return [...place.map((degrees) => degrees.toFixed(7)), (100 + 8 * Math.sin(angle)).toFixed(1)];
  });

const trackPoint = ([lat, lon, height]) =>
  `<trkpt lat="${lat}" lon="${lon}"><ele>${height}</ele><time>2024-05-03T10:00:00Z</time></trkpt>`;

const texts = {
  CSV: (count) => ['lat,lon,alt', ...fixes(count, 10_000)].join('\n'),
  GPX: (count) => `<gpx><trk><trkseg>${fixes(count, 1000).map(trackPoint).join('\n')}</trkseg></trk></gpx>`,
};

function reading(kind, count) {
  const [file, folder] = [join(scratch, `recording.${kind}`), join(scratch, 'from-recording')];
  writeFileSync(file, texts[kind](count));
  const job = `track new, ${kind} of ${formatNumber(count)} fixes, whole process`;
  const row = commandRow(job, ['track', 'new', folder, '--from', file]);
  rmSync(folder, { recursive: true });
  return row;
}

export function* measure() {
  for (const count of [60_000, 600_000]) yield reading('CSV', count);
  for (const count of [10_000, 100_000]) yield reading('GPX', count);
}
