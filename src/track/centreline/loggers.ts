// The files of lap timers and sports watches (docs/formats/lap-logs.md). Each holds one line, in degrees.
import { PaddockError, messageOf } from '../../base/error.ts';
import { asDamaged } from '../../base/refusal.ts';
import { splitLines } from '../../base/text.ts';
import type { Stroke } from './drawing.ts';
import { Recorder } from './recording.ts';

/** `4712.5`, with `N`, is 47 degrees and 12.5 minutes north. */
function nmeaDegrees(value = '', hemisphere = ''): number {
  const number = parseFloat(value);
  return (/[SW]/.test(hemisphere) ? -1 : 1) * (Math.floor(number / 100) + (number % 100) / 60);
}

export function readNmea(text: string): Stroke[] {
  const [withHeights, plain] = [new Recorder(), new Recorder()];
  for (const [, body, checksum] of text.matchAll(/\$([A-Z]{2}(?:GGA|RMC),[^*$\r\n]*)(?:\*([\da-f]{2}))?/gi)) {
    // Serial lines garble sentences, and a log's last one is often cut short.
    const sum = [...body].reduce((all, character) => all ^ character.charCodeAt(0), 0);
    if (checksum !== undefined && sum !== parseInt(checksum, 16)) continue;
    const [kind, , ...fields] = body.split(',');
    const isGga = /GGA/i.test(kind);
    const [latitude, northSouth, longitude, eastWest] = fields.slice(isGga ? 0 : 1);
    const hasFix = isGga ? Number(fields[4]) > 0 : fields[0] === 'A';
    if (!hasFix || !eastWest) continue;
    const height = isGga ? parseFloat(fields[7]) : NaN;
    (isGga ? withHeights : plain).addFix(
      nmeaDegrees(longitude, eastWest),
      nmeaDegrees(latitude, northSouth),
      height,
    );
  }
  const [gga, rmc] = [withHeights, plain].map((recorder) => recorder.endFeature());
  const count = (strokes: Stroke[]) => strokes.at(0)?.points.length ?? 0;
  return count(gga) >= count(rmc) / 2 ? gga : rmc;
}

/** Racelogic's: places are in minutes, and longitude grows toward the west. */
export function readVbo(text: string): Stroke[] {
  const section = (name: string) =>
    new RegExp(`^\\[${name}\\][ \\t]*$([^[]*)`, 'im').exec(text)?.[1].trim() ?? '';
  const names = section('column names').toLowerCase().split(/\s+/);
  const [sats, latitude, longitude, height] = [
    /^sat/,
    /^lat(itude)?$/,
    /^long(itude)?$/,
    /^(height|alt)/,
  ].map((name) => names.findIndex((each) => name.test(each)));
  if (latitude < 0 || longitude < 0) {
    throw new PaddockError('Its [column names] have no "lat" and "long".', {
      code: 'outline/columns-unclear',
      remedy: 'Export it again with the GPS channels.',
    });
  }
  // The last row may be cut short within its place. A later channel's name may hold spaces.
  const fewest = Math.min(names.length, Math.max(latitude, longitude) + 2);
  const recorder = new Recorder();
  for (const line of splitLines(section('data'))) {
    const values = line.trim().replaceAll(',', '.').split(/\s+/).map(Number);
    if (values.length >= fewest && values[sats] !== 0)
      recorder.addFix(-values[longitude] / 60, values[latitude] / 60, values[height]);
  }
  return recorder.endFeature();
}

export async function readFit(bytes: Uint8Array): Promise<Stroke[]> {
  const { default: FitParser } = await import('fit-file-parser');
  const { records = [] } = await new FitParser().parseAsync(bytes.slice().buffer).catch((cause: unknown) => {
    throw asDamaged(cause, `This FIT file cannot be read (${messageOf(cause)}).`, {
      remedy: 'Export it again, or as GPX.',
    });
  });
  const recorder = new Recorder();
  for (const { position_long = NaN, position_lat = NaN, enhanced_altitude, altitude } of records)
    recorder.addFix(position_long, position_lat, enhanced_altitude ?? altitude);
  return recorder.endFeature();
}
