import { basename, join, resolve } from 'node:path';
import type { NewTrackOptions } from '../../jobs/new-track.ts';
import { readInput } from '../../node/files.ts';
import { createFiles, expectEmptyFolder } from '../../node/save.ts';
import { PROJECT_FILE } from '../../track/project/recognise.ts';
import { withOutlineOptions } from '../outline-options.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson, terminal } from '../terminal.ts';

type Options = Omit<NewTrackOptions, 'from' | 'title'> & { from?: string; title?: string; json?: boolean };

export const define: DefineCommand = (command) =>
  withOutlineOptions(
    command
      .description('start a track project that you edit and build')
      .argument('<folder>', 'a new or empty folder')
      .option('--from <outline>', 'take the shape from an outline file'),
  )
    .option('--title <text>', "the name on the start gantry; the folder's name without it")
    .option('--json', 'print the result as JSON')
    .action(
      async (folder: string, { from, title = basename(resolve(folder)), json, ...options }: Options) => {
        await expectEmptyFolder(folder);
        const { newTrack } = await import('../../jobs/new-track.ts');
        const outline = from === undefined ? undefined : await readInput(from);
        await createFiles(folder, await newTrack({ ...options, title, from: outline }, terminal));
        const project = join(folder, PROJECT_FILE);
        if (json) return printJson({ project });
        print(`Wrote ${project}. Edit it, and build it with:\n  paddock track build "${folder}" --watch`);
      },
    );
