import type { Command } from 'commander';
import { inputLimits } from '../base/limits.ts';
import { SHORTEST_LAP_METRES, WIDTH_METRES } from '../track/centreline/dimensions.ts';
import { numberBetween } from './arguments.ts';

/** The options of every command that reads an outline. */
export const withOutlineOptions = (command: Command): Command =>
  command
    .option(
      '--length <metres>',
      'resize the outline to this lap length; an SVG needs it',
      numberBetween(SHORTEST_LAP_METRES, inputLimits.lapMetres.most),
    )
    .option('--width <metres>', 'the width of the road', numberBetween(WIDTH_METRES.least, WIDTH_METRES.most))
    .option('--line <name>', 'the name or number of the lap, in a file with several')
    .option('--join', 'join pieces end to end, in whatever order they are');
