import { Option } from 'commander';
import { formatNumber } from '../../base/words.ts';
import { redoLines } from '../../jobs/redo-lines.ts';
import { editFile } from '../../node/edit.ts';
import { readInputIfGiven } from '../../node/files.ts';
import { numberBetween } from '../arguments.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

interface Options {
  output?: string;
  pace?: number;
  line?: string;
  from?: string;
}

export const define: DefineCommand = (command) =>
  command
    .description("work out the AI's racing lines of a track again, and change nothing else")
    .argument('<track>', 'a .tra or .trk file')
    .option('-o, --output <file>', 'where to write the result (default: in place, with a backup)')
    .option('--pace <factor>', "multiply the AI's target speeds, as in 0.9", numberBetween(0.3, 1.5))
    .option('--line <file>', 'use your own line: CSV, GPX, KML, GeoJSON, ASE or .ili')
    .addOption(
      new Option('--from <file>', 'use the line of your best lap in a ghost or a replay').conflicts('line'),
    )
    .result(async (track: string, { output = track, pace, from, line = from }: Options) => {
      const options = { pace, line: await readInputIfGiven(line) };
      const { lapSeconds } = await editFile(track, output, terminal, (old) =>
        redoLines(old, options, terminal),
      );
      const { forward, reverse } = lapSeconds;
      const text = `Wrote ${output}. With a stand-in tyre, car and driver, the simulated AI laps in ${formatNumber(forward, 1)} s, or ${formatNumber(reverse, 1)} s reversed.`;
      return { json: { track: output, lapSeconds }, text };
    });
