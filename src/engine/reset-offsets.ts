// How far to the right of the centre line the game puts a car that has left the road (docs/formats/viper-tracks.md).
import type { LineNode } from '../formats/viper/line.ts';
import { RECOVERY_INSET_METRES } from './grid.ts';

const RESET_INSET_METRES = 2.5;

/** Where a car is put down on the segment that starts at this node. */
export const resetOffset = ({ width, resetSide }: LineNode): number =>
  (resetSide === 0 ? -1 : 1) * (width / 2 - RESET_INSET_METRES);

/** Where a recovering AI car aims: this far to the side by which it left the road. */
export const recoveryOffset = ({ width }: LineNode): number => width / 2 - RECOVERY_INSET_METRES;
