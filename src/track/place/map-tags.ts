// What OpenStreetMap's tags mean for a track (docs/formats/maps.md).
import { kindByName } from '../centreline/routes.ts';
import type { Tags } from './street-map.ts';

const PIT_WORD = /^pit[-_ ]?lane$/;

export const isRaceway = ({ highway, area }: Tags): boolean => highway === 'raceway' && area !== 'yes';

export const isForCars = ({ sport = 'motor', name = '' }: Tags): boolean =>
  /\bmotor\b/.test(sport) && !/kart|カート/i.test(name);

/** `role` is the way's in a circuit's relation. */
export const isPitLane = (tags: Tags, role?: string): boolean =>
  [role, tags.raceway, tags.service].some((word = '') => PIT_WORD.test(word)) ||
  (isRaceway(tags) && kindByName(tags.name).isPitLane === true);

export const isTunnel = ({ tunnel = 'no' }: Tags): boolean => tunnel !== 'no' && tunnel !== 'culvert';

export const isBridge = ({ bridge = 'no' }: Tags): boolean => bridge !== 'no';

/** The first that the gantry's lettering, which has only the Latin alphabet, can show. */
export const titleAmong = (names: readonly (string | undefined)[]): string | undefined =>
  names.find((text) => text && /^[ -~¡-ſ]{1,100}$/.test(text));

/** A length such as `12`, `12,5 m` or `40 ft`, in metres. */
export function metresIn(text = ''): number | undefined {
  const [, number, unit] = /^\s*(\d+(?:[.,]\d+)?)\s*(ft|feet|')?/.exec(text) ?? [];
  return number ? Number(number.replace(',', '.')) * (unit ? 0.3048 : 1) : undefined;
}
