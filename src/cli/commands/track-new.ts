import { basename, dirname, join, resolve } from 'node:path';
import { extensionOf, stemOf } from '../../base/files.ts';
import { type NewTrackOptions, newTrack } from '../../jobs/new-track.ts';
import { kindOf, readInputIfGiven } from '../../node/files.ts';
import { withChoicesSaved } from '../../node/save-choices.ts';
import { createFiles, expectEmptyFolder } from '../../node/save.ts';
import { PROJECT_FILE, SCHEMA_FILE } from '../../track/project/recognise.ts';
import { placeOptions, tracingOptions } from '../../track/project/schema.ts';
import { type OnlineFlags, addOnlineFlags } from '../online-flags.ts';
import type { DefineCommand } from '../program.ts';
import { addProjectFlags, withPlacePathsResolved } from '../project-flags.ts';
import { print, printJson, terminal } from '../terminal.ts';

type Options = Omit<NewTrackOptions, 'from' | 'title' | 'file'> & {
  from?: string;
  title?: string;
  json?: boolean;
};

async function create(
  target: string,
  { from, title, json, ...options }: Options,
  { online, at, ...servers }: OnlineFlags,
): Promise<void> {
  const isFile = ['.json', '.jsonc'].includes(extensionOf(target));
  const [folder, file] = isFile ? [dirname(target), basename(target)] : [target, PROJECT_FILE];
  if (!isFile) await expectEmptyFolder(folder);
  title ??= isFile ? stemOf(target) : basename(resolve(folder));

  const outline = await readInputIfGiven(from);
  // Beside the folder, which must stay empty for the next try.
  const files = await withChoicesSaved(
    `${resolve(target).replace(/\.jsonc?$/i, '')}-choices.png`,
    from ?? target,
    terminal,
    async () => {
      const wanted = at ?? (online ? outline : undefined);
      const fetched =
        wanted &&
        (await (
          await import('../../node/online/prepare.ts')
        ).withFetchedPlace(wanted, options, servers, terminal));
      return newTrack({ ...options, title, file, from: fetched ?? outline }, terminal);
    },
  );
  // Projects in one folder share a schema.
  const hasSchema = await kindOf(join(folder, SCHEMA_FILE));
  await createFiles(
    folder,
    files.filter(({ name }) => !(hasSchema && name === SCHEMA_FILE)),
  );

  const project = join(folder, file);
  if (json) return printJson({ project });
  print(`Wrote ${project}. Edit it, and build it with:\n  paddock track build "${target}" --watch`);
}

export const define: DefineCommand = (command) => {
  command
    .description('start a track project that you edit and build')
    .argument('<target>', 'a new or empty folder, or a new .jsonc file')
    .option('--from <outline>', 'take the shape from an outline file or a map');
  const typedOptions = addProjectFlags<Options>(command, [...tracingOptions, ...placeOptions]);
  addOnlineFlags(command)
    .option('--title <text>', "the name on the start gantry; the target's name without it")
    .option('--json', 'print the result as JSON')
    .action((target: string, flags: Options & OnlineFlags) => {
      const { from, title, json, at, online } = flags;
      const options = withPlacePathsResolved(typedOptions());
      if (from && at) command.error('error: give either --from or --at');
      if (!from && !at && (online || options.map || options.elevation))
        command.error('error: a real place needs --from or --at');
      return create(target, { ...options, from, title, json }, flags);
    });
};
