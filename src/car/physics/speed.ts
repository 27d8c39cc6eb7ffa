import { formatNumber } from '../../base/words.ts';
import { KMH_PER_METRE_PER_SECOND, METRES_PER_SECOND_PER_MPH } from '../../engine/units.ts';
import { tenths } from '../../geometry/scalar.ts';

export interface Speed {
  mph: number;
  kmh: number;
}

export const speedOf = (metresPerSecond: number): Speed => ({
  mph: tenths(metresPerSecond / METRES_PER_SECOND_PER_MPH),
  kmh: tenths(KMH_PER_METRE_PER_SECOND * metresPerSecond),
});

export const speedText = ({ kmh, mph }: Speed): string =>
  `${formatNumber(kmh)} km/h (${formatNumber(mph)} mph)`;
