import { basename, join, relative, resolve } from 'node:path';
import { PaddockError } from '../../base/error.ts';
import { exampleCarModel } from '../../car/example/example.ts';
import { suggestCarName } from '../../car/name.ts';
import { newCarProject } from '../../car/new-project.ts';
import { type PresetName, presetNames } from '../../car/physics/presets.ts';
import { suggestTitle } from '../../car/physics/spec-sheet.ts';
import { CAR_PROJECT_FILE } from '../../car/source.ts';
import { isModel } from '../../assets/any-model.ts';
import { isBlendFile, notAModel } from '../../media/model-file.ts';
import { kindOf, readInput } from '../../node/files.ts';
import { createFiles, expectEmptyFolder } from '../../node/save.ts';
import type { DefineCommand } from '../program.ts';

interface Options {
  from?: string;
  title?: string;
  preset?: PresetName;
}

/** The path that the project gives for its model, and the example's file when the user has none. */
async function modelFor(folder: string, from: string | undefined) {
  if (from === undefined) {
    const example = await exampleCarModel();
    return { model: example.name, files: [example] };
  }
  const model = await readInput(from);
  if (!isModel(model) || isBlendFile(model)) throw notAModel(model);
  return { model: relative(folder, from).replaceAll('\\', '/'), files: [] };
}

export const define: DefineCommand = (command) =>
  command
    .description('start a car project that you edit and build')
    .argument('<folder>', 'a new or empty folder')
    .option('--from <model>', 'your 3D model; an example coupé without it')
    .option('--title <text>', "the name that players see; the folder's name without it")
    .choice('--preset <kind>', 'the kind of car to start from', presetNames)
    .result(async (folder: string, { from, title, preset }: Options) => {
      if ((await kindOf(folder)) === 'file') {
        throw new PaddockError('This is a file, and a project needs a new folder.', {
          code: 'file/not-a-folder',
          file: folder,
          remedy: 'To start from a model, write: paddock car new FOLDER --from MODEL',
        });
      }
      await expectEmptyFolder(folder);
      const { model, files } = await modelFor(folder, from);
      const folderName = basename(resolve(folder));
      const name = suggestCarName(folderName);
      const car = { name, title: title ?? suggestTitle(folderName, name), model, preset };
      await createFiles(folder, [...newCarProject(car), ...files]);
      const project = join(folder, CAR_PROJECT_FILE);
      return {
        json: { project },
        text: `Wrote ${project}. Edit it, and build it with:\n  paddock car build "${folder}"`,
      };
    });
