import { stemOf } from '../../base/files.ts';
import { formatCount } from '../../base/words.ts';
import { type UnpackOptions, unpack } from '../../jobs/unpack.ts';
import { readInput } from '../../node/files.ts';
import { createFiles, expectEmptyFolder } from '../../node/save.ts';
import { withEditionOption } from '../edition.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

export const define: DefineCommand = (command) =>
  withEditionOption(command)
    .description(
      'turn an archive, or the textures of a POD circuit or car, into a folder of PNG, WAV, GLB and JSON files',
    )
    .argument('<archive>')
    .option('-o, --output <folder>', "a new or empty folder (default: the archive's name)")
    .option('--raw', "give the game's own files and a reslist.txt instead")
    .option('--as <format>', 'read it as this format')
    .result(async (archive: string, options: UnpackOptions & { output?: string }) => {
      const input = await readInput(archive);
      const folder = options.output ?? stemOf(archive);
      await expectEmptyFolder(folder);
      const { files, members } = await unpack(input, options, terminal);
      await createFiles(folder, files);
      const text = [
        `Unpacked ${formatCount(members.length, 'member')} into ${folder}.`,
        `Edit the files there, then run: paddock pack "${folder}" -o "${input.name}"`,
      ];
      return { json: { folder, members }, text };
    });
