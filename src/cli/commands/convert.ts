import { PaddockError } from '../../base/error.ts';
import { inputLimits } from '../../base/limits.ts';
import { formatCount, formatSome } from '../../base/words.ts';
import { type BatchOptions, convertFiles } from '../../node/convert-files.ts';
import { readInputIfGiven } from '../../node/files.ts';
import { numberBetween, wholeNumberBetween } from '../arguments.ts';
import type { Command, Result } from '../command.ts';
import { withEditionOption } from '../edition.ts';
import type { DefineCommand } from '../program.ts';
import { printAside, terminal } from '../terminal.ts';

const EXAMPLES = `
Examples:
  paddock convert asph.tex asph.png          a texture to a picture, or the reverse
  paddock convert viper.cf viper.json        any game file to JSON, or the reverse
  paddock convert body.glb body.mod --max-verts 990
  paddock convert ground.obj track.bpp       the material surface<N> gives the code
  paddock convert track.tra track.glb        a whole track or car, textured
  paddock convert track.tra track.png        a picture of it; sky.png gives its sky
  paddock convert Beltane.bl4 Beltane.glb    a POD circuit or car, textured
  paddock convert BETAMNU.BIN menus.svg      POD's menus, or HABI.BIN, drawn
  paddock convert "art/*.png" "out/*.tex"    many at once`;

type Options = Omit<BatchOptions, 'like'> & { like?: string };

async function run(paths: string[], options: Options, command: Command): Promise<Result> {
  if (paths.length < 2) command.error('error: give the file to convert, then the file to make');
  const like = await readInputIfGiven(options.like);
  const [inputs, output] = [paths.slice(0, -1), paths[paths.length - 1]];
  const result = await convertFiles(inputs, output, { ...options, like }, terminal);
  const { converted, skipped, failed } = result;
  if (converted.length + failed.length === 0)
    throw new PaddockError('None of those files converts to that kind.', {
      code: 'convert/nothing-to-convert',
    });
  for (const { error } of failed) printAside(`error: ${error}`);
  const text = [
    ...converted.map(({ input, outputs }) => `${input} -> ${formatSome(outputs)}`),
    skipped.length > 0 && `Skipped ${formatCount(skipped.length, 'other file')}: ${formatSome(skipped)}`,
  ];
  return { json: result, text, hasFailed: failed.length > 0 };
}

export const define: DefineCommand = (command) =>
  withEditionOption(command)
    .description('convert between game files and pictures, sounds, models or JSON')
    .usage('[options] <input...> <output>')
    .argument(
      '<paths...>',
      'files, folders or wildcards; then a file, a folder or a pattern such as "out/*.png"',
    )
    .option('--to <extension>', 'what to make when the output is a folder (default: the usual counterpart)')
    .option(
      '--like <file>',
      'keep the format, wrap, frames and material flags of this game file (default: the one replaced)',
    )
    .option('--as <format>', 'read the input as this format, such as viper/options')
    .result(run)
    .optionsGroup('Pictures:')
    .choice('--transparency <kind>', 'of a texture (default: from the picture)', [
      'opaque',
      'keyed',
      'alpha',
      'dual',
    ])
    .option(
      '--size <pixels>',
      "a texture's side (16 to 256), or the width of what is made from a picture file, track or car",
      wholeNumberBetween(1, 4096),
    )
    .choice('--view <view>', 'of a track (default: above)', ['above', 'driver', 'menu'])
    .option(
      '--at <metres>',
      "picture a track from the driver's seat, this far round the lap",
      numberBetween(0, inputLimits.lapMetres.most),
    )
    .choice('--clamp <directions>', 'where a texture does not repeat', ['none', 'u', 'v', 'both'])
    .option('--mipmaps', "let the game use a texture's smaller levels (the default)")
    .option('--no-mipmaps', 'use only the largest level, as skies and liveries do')
    .option('--frames <count>', 'frames of a stamp, one under the other', wholeNumberBetween(1, 256))
    .option('--loose', 'write a stamp as the menu picture that track managers take')
    .option('--sky', 'the picture is the strip of sky1.tex to sky4.tex (default: if the output is named sky)')
    .option('--no-sky', 'it is an ordinary picture')
    .option('--menu <number>', "of POD's BETAMNU.BIN, the one menu to draw, by number or name (default: all)")
    .optionsGroup('Sounds:')
    .option('--loop', "the game plays it as a loop (default: if it is named as a car's engine sound)")
    .option('--no-loop', 'the game plays it once')
    .optionsGroup('Models:')
    .option('--max-verts <count>', 'simplify to this many vertices', wholeNumberBetween(3, 10_000_000))
    .option('--collision', "export a track's ground by surface code, not what it draws")
    .option(
      '--lod <level>',
      "which of a car's bodies to show (default: 0, the nearest)",
      wholeNumberBetween(0, 7),
    )
    .option('--cockpit', "show a car's cockpit")
    .option('--game-frame', "the model file has the game's left-handed axes, so leave z as it is")
    .addHelpText('after', EXAMPLES);
