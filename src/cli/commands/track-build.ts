import { basename, dirname, join, resolve } from 'node:path';
import { deflateSync } from 'node:zlib';
import { InvalidArgumentError } from 'commander';
import { Cache } from '../../base/cache.ts';
import { PaddockError, messageOf } from '../../base/error.ts';
import { extensionOf, sameName, stemOf } from '../../base/files.ts';
import type { Remark, Reporter } from '../../base/reporter.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import type { BuildOptions } from '../../jobs/build-track.ts';
import { kindOf, readInput } from '../../node/files.ts';
import { withChoicesSaved } from '../../node/save-choices.ts';
import { saveFiles } from '../../node/save.ts';
import { untilChanged, versionOf } from '../../node/watch.ts';
import { PROJECT_FILE } from '../../track/project/recognise.ts';
import { trackOptions } from '../../track/project/schema.ts';
import { type OnlineFlags, addOnlineFlags } from '../online-flags.ts';
import type { DefineCommand } from '../program.ts';
import { addProjectFlags, withPlacePathsResolved } from '../project-flags.ts';
import { aligned, print, printAside, printJson, terminal } from '../terminal.ts';
import { trackSummaryText } from '../track-summary.ts';

interface Options extends BuildOptions {
  output?: string;
  json?: boolean;
}

/** The version of each file that a build has read, by path. */
type Sources = Map<string, string>;

function trackPath(text: string): string {
  if (['.tra', '.trk'].includes(extensionOf(text))) return text;
  if (extensionOf(text) === '' && !/[\\/]$/.test(text)) return `${text}.tra`;
  throw new InvalidArgumentError('Give a name that ends in .tra.');
}

/** A project is built into its own folder and named after that; anything else, into the current folder. */
function usualOutput(file: string): string {
  if (!sameName(basename(file), PROJECT_FILE)) return `${stemOf(file).replace(/\.osm$/i, '')}.tra`;
  return join(dirname(file), `${basename(resolve(dirname(file))) || 'track'}.tra`);
}

const choicesPath = (track: string) => track.replace(/\.\w+$/, '-choices.png');

/** The track's path, and those of its pictures beside it. */
function pathsFor(track: string, sources: Sources) {
  const stem = track.slice(0, -extensionOf(track).length);
  // A picture with the track's own name may well be one of its textures.
  const isSource = [...sources.keys()].some((path) => sameName(path, resolve(`${stem}.png`)));
  return { track, menuPicture: `${stem}.stp`, picture: isSource ? `${stem}-picture.png` : `${stem}.png` };
}

async function build(
  file: string,
  { output, json, ...options }: Options,
  sources: Sources,
  cache?: Cache,
): Promise<void> {
  const remarks = { notes: [] as Remark[], warnings: [] as Remark[] };
  const reporter: Reporter = {
    step: (text) => terminal.step(text),
    note: (text, details) => (remarks.notes.push({ text, ...details }), terminal.note(text, details)),
    warn: (text, details) => (remarks.warnings.push({ text, ...details }), terminal.warn(text, details)),
  };
  const remember = (path: string) => sources.set(resolve(path), versionOf(path));
  remember(file);
  const input = await readInput(file, remember);
  const { buildTrack, trackPictures } = await import('../../jobs/build-track.ts');
  const track = output ?? usualOutput(file);
  const saving = { source: file, isWatching: cache !== undefined };
  let pictures: { path: string; bytes: Uint8Array }[] = [];
  async function onDraft(draft: Archive) {
    reporter.step('Drawing the pictures');
    const drawn = trackPictures(draft, (pixels) => deflateSync(pixels, { level: 1 }));
    const { menuPicture, picture } = pathsFor(track, sources);
    pictures = [{ path: picture, bytes: drawn.png }];
    // Someone who is watching sees the change before the ground is built and the lines are rehearsed.
    if (saving.isWatching) await saveFiles(pictures.splice(0), reporter, saving);
    pictures.unshift({ path: menuPicture, bytes: drawn.menuStamp });
  }
  const { bytes, title, summary } = await withChoicesSaved(choicesPath(track), file, reporter, () =>
    buildTrack(input, { ...options, onDraft }, reporter, cache),
  );
  const files = pathsFor(track, sources);
  await saveFiles([{ path: files.track, bytes }, ...pictures], reporter, saving);

  if (json) return printJson({ title, ...files, ...summary, ...remarks });
  print(`Built ${title || 'the track'}:\n${trackSummaryText(summary)}`);
  print(
    aligned([
      ['Track', files.track],
      ['Menu picture', files.menuPicture],
      ['Picture', files.picture],
    ]),
  );
}

async function keepBuilding(file: string, options: Options): Promise<never> {
  const sources: Sources = new Map();
  const cache = new Cache();
  for (;;) {
    // A build that fails early reads few files, so the earlier ones stay watched.
    for (const path of sources.keys()) sources.set(path, versionOf(path));
    try {
      await build(file, options, sources, cache);
    } catch (error) {
      printAside(`error: ${error instanceof PaddockError ? '' : 'Paddock hit a bug: '}${messageOf(error)}`);
    }
    printAside('Watching for changes. Ctrl+C stops.');
    await untilChanged(sources);
  }
}

export const define: DefineCommand = (command) => {
  command
    .description('build a track from an outline, a map, a project or a model')
    .argument(
      '[input]',
      'an outline, a lap log or a map; a project or its folder; a 3D model, a DOF or fooland sources',
    )
    .option('-o, --output <file>', 'the .tra to write; its pictures go beside it', trackPath);
  const typedOptions = addProjectFlags<BuildOptions>(command, trackOptions);
  addOnlineFlags(command)
    .option('--watch', 'build again whenever the input or a file that it names changes')
    .option('--json', 'print the result as JSON')
    .action(async (input: string | undefined, flags: Options & OnlineFlags & { watch?: boolean }) => {
      const { watch, output, json, online, at } = flags;
      if ((input === undefined) === (at === undefined))
        command.error("error: give either the argument 'input' or --at");
      const given = input ?? `${output?.slice(0, -extensionOf(output).length) ?? 'circuit'}.osm.json`;
      const file = (await kindOf(given)) === 'folder' ? join(given, PROJECT_FILE) : given;
      const options = { ...withPlacePathsResolved(typedOptions()), output, json };
      if (online || at) {
        const { savePlace } = await import('../../node/online/prepare.ts');
        await withChoicesSaved(choicesPath(output ?? usualOutput(file)), file, terminal, () =>
          savePlace(file, options, flags, terminal),
        );
      }
      await (watch ? keepBuilding(file, options) : build(file, options, new Map()));
    });
};
