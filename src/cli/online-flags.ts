// The only flags that let Paddock use the network.
import type { OnlineOptions } from '../node/online/prepare.ts';
import type { Degrees } from '../track/centreline/drawing.ts';
import { refuse } from './arguments.ts';
import type { Command } from './command.ts';

export interface OnlineFlags extends OnlineOptions {
  online?: boolean;
}

const PLACE =
  /^\(?([-+]?\d+(?:[.,]\d+)?)°? ?([NS]?)(?:\s*[,;/]\s*|\s+)([-+]?\d+(?:[.,]\d+)?)°? ?([EW]?)\)?$/i;

/** As copied from a web map: `50.437,5.971`, `50,437; 5,971` or `23.70° S, 46.70° W`. */
function placeOnEarth(text: string): Degrees {
  const [, north = '', pole, east = '', side] = PLACE.exec(text.trim().replaceAll('−', '-')) ?? [];
  const signed = (number: string, letter = '') =>
    parseFloat(number.replace(',', '.')) * (/[SW]/i.test(letter) ? -1 : 1);
  const [latitude, longitude] = [signed(north, pole), signed(east, side)];
  if (Math.abs(latitude) <= 85 && Math.abs(longitude) <= 180) return [longitude, latitude];
  return refuse('Give the latitude and then the longitude, in degrees, as in 50.437,5.971.');
}

function addressWith(...parts: string[]): (text: string) => string {
  const advice = `Give an http or https address${parts.length > 0 ? ` with ${parts.join(', ')} in it` : ''}.`;
  const isAddress = (text: string) => /^https?:\/\//i.test(text) && URL.canParse(text);
  return (text) => (isAddress(text) && parts.every((part) => text.includes(part)) ? text : refuse(advice));
}

export const addOnlineFlags = (command: Command): Command =>
  command
    .option(
      '--online',
      'fetch the map and the heights round a lap in degrees, and save them for later builds',
    )
    .option('--at <lat,lon>', 'find the circuit at this place online, in place of an outline', placeOnEarth)
    .option('--map-server <url>', 'another Overpass server to ask', addressWith())
    .option(
      '--elevation-server <url>',
      'another server of Terrain Tiles, with {z}, {x} and {y} in its address',
      addressWith('{z}', '{x}', '{y}'),
    );
