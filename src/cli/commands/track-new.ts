import { basename, dirname, join, resolve } from 'node:path';
import { extensionOf, stemOf } from '../../base/files.ts';
import { type NewTrackOptions, newTrack } from '../../jobs/new-track.ts';
import { kindOf, readInputIfGiven } from '../../node/files.ts';
import { withChoicesSaved } from '../../node/save-choices.ts';
import { createFiles, expectEmptyFolder } from '../../node/save.ts';
import { PROJECT_FILE, SCHEMA_FILE } from '../../track/project/recognise.ts';
import { placeOptions, tracingOptions } from '../../track/project/schema.ts';
import type { Result } from '../command.ts';
import { type OnlineFlags, addOnlineFlags } from '../online-flags.ts';
import type { DefineCommand } from '../program.ts';
import { addProjectFlags, withPlacePathsResolved } from '../project-flags.ts';
import { terminal } from '../terminal.ts';

type Options = Omit<NewTrackOptions, 'from' | 'title' | 'file'> & { from?: string; title?: string };

async function create(
  target: string,
  { from, title, ...options }: Options,
  { online, at, ...servers }: OnlineFlags,
): Promise<Result> {
  const isFile = ['.json', '.jsonc'].includes(extensionOf(target));
  const [folder, file] = isFile ? [dirname(target), basename(target)] : [target, PROJECT_FILE];
  if (!isFile) await expectEmptyFolder(folder);
  title ??= isFile ? stemOf(target) : basename(resolve(folder));

  const outline = await readInputIfGiven(from);
  async function fetched(place: NonNullable<typeof at | typeof outline>) {
    const { withFetchedPlace } = await import('../../node/online/prepare.ts');
    return withFetchedPlace(place, options, servers, terminal);
  }
  const wanted = at ?? (online ? outline : undefined);
  // Beside the folder, which must stay empty for the next try.
  const choices = `${resolve(target).replace(/\.jsonc?$/i, '')}-choices.png`;
  const files = await withChoicesSaved(choices, from ?? target, terminal, async () =>
    newTrack({ ...options, title, file, from: wanted ? await fetched(wanted) : outline }, terminal),
  );
  // Projects in one folder share a schema.
  const hasSchema = await kindOf(join(folder, SCHEMA_FILE));
  const missing = files.filter(({ name }) => !(hasSchema && name === SCHEMA_FILE));
  await createFiles(folder, missing);

  const project = join(folder, file);
  return {
    json: { project },
    text: `Wrote ${project}. Edit it, and build it with:\n  paddock track build "${target}" --watch`,
  };
}

export const define: DefineCommand = (command) => {
  command
    .description('start a track project that you edit and build')
    .argument('<target>', 'a new or empty folder, or a new .jsonc file')
    .option('--from <outline>', 'take the shape from an outline file or a map');
  const typedOptions = addProjectFlags<Options>(command, [...tracingOptions, ...placeOptions]);
  addOnlineFlags(command)
    .option('--title <text>', "the name on the start gantry; the target's name without it")
    .result((target: string, flags: Options & OnlineFlags) => {
      const { from, title, at, online } = flags;
      const options = withPlacePathsResolved(typedOptions());
      if (from && at) command.error('error: give either --from or --at');
      if (!from && !at && (online || options.map || options.elevation))
        command.error('error: a real place needs --from or --at');
      return create(target, { ...options, from, title }, flags);
    });
};
