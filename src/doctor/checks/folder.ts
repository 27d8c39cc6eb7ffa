import { basename, join } from 'pathe';
import { groupBy } from '../../base/collections.ts';
import { sameName } from '../../base/files.ts';
import { formatCount, formatList } from '../../base/words.ts';
import { hasGameFile, listGameFiles, userFolder } from '../../install/game.ts';
import { MOST_LANGUAGES } from '../../install/journal/preconditions.ts';
import { findLauncher } from '../../install/launch.ts';
import { findForeignBackups, isVrmodOriginal } from '../../install/mods/foreign-backups.ts';
import { languageFiles } from '../../install/options/drivers.ts';
import { localLogFolders, writesLocally } from '../../install/patching/folders.ts';
import type { Check, DoctorFinding } from '../check.ts';

export const checkLayout: Check = async ({ game }, report) => {
  if (game.engine && game.layout === 'data' && !sameName(basename(game.data), 'Data')) {
    report({
      code: 'folder/not-data',
      severity: 'error',
      file: game.engine,
      message: `Its folder is named "${basename(game.data)}", not "Data".`,
      effect: 'The game exits with "Game not installed properly", whatever the registry holds.',
      remedy: 'Rename the folder to Data.',
    });
  }
  const languages = await listGameFiles(game, '.lng');
  // Any one language will do.
  for (const file of ['options.def', 'common.res', languages.at(0) ?? 'english.lng']) {
    if (await hasGameFile(game, file)) continue;
    report({
      code: 'folder/file-missing',
      severity: 'error',
      file,
      message: 'This file is missing.',
      effect: 'The game panics as it starts.',
      remedy: 'Copy it from the disc.',
    });
  }
  if (languages.length > MOST_LANGUAGES) {
    report({
      code: 'folder/too-many-languages',
      severity: 'error',
      file: languages[MOST_LANGUAGES],
      message: `There are ${languages.length} .lng files.`,
      effect: `The game opens every one, and its table holds ${MOST_LANGUAGES}.`,
      remedy: 'Move copies and spare ones into a subfolder.',
    });
  }
};

export const checkLanguages: Check = async ({ game }, report) => {
  for (const { path, problem } of (await languageFiles(game)).damaged) {
    report({
      code: 'folder/damaged-language',
      severity: 'error',
      file: path,
      message: problem,
      effect: 'The game opens every .lng in this folder as it starts, spare ones too.',
      remedy: 'Move it into a subfolder or, if it is the language that you play in, copy it from the disc.',
    });
  }
};

export const checkWritableFolders: Check = async ({ game, engine }, report) => {
  async function checkFolder(path: string, about: Pick<DoctorFinding, 'code' | 'severity' | 'effect'>) {
    if (await hasGameFile(game, path)) return;
    const fix = [{ action: 'folder', path, why: `make the ${basename(path)} folder` } as const];
    report({ ...about, file: path, message: 'This folder is missing.', remedy: 'Create the folder.', fix });
  }
  for (const path of engine && writesLocally(engine.program) ? localLogFolders(game) : []) {
    await checkFolder(path, {
      code: 'folder/no-log',
      severity: 'error',
      effect: 'The patched game does not make it, and silently writes no log.',
    });
  }
  await checkFolder(join(await userFolder(game), 'setups'), {
    code: 'folder/no-setups',
    severity: 'warning',
    effect: 'The game does not make it, so saving a car setup fails.',
  });
};

export const checkClutter: Check = async ({ game }, report) => {
  const names = (await game.fs.list(game.data)).toSorted();
  for (const [first, file] of groupBy(names, (name) => name.toLowerCase()).values()) {
    if (file === undefined) continue;
    report({
      code: 'folder/case-twins',
      severity: 'warning',
      file,
      message: `Its name differs from ${first} only in letter case.`,
      effect: 'The game cannot tell them apart, and may load either.',
      remedy: 'Move one of them into a subfolder.',
    });
  }
  // vrmod's snapshot of the engine may be the only original, and vrmod looks for it where it is.
  const loose = (await findForeignBackups(game))
    .map(({ path }) => path)
    .filter((path) => !path.includes('/') && !isVrmodOriginal(path));
  if (loose.length > 0) {
    report({
      code: 'folder/loose-backups',
      severity: 'note',
      file: game.data,
      message: `It holds ${formatCount(loose.length, 'loose backup')}: ${formatList(loose)}.`,
      effect: 'They are clutter, but may be the only copies of original files.',
      remedy:
        'Move them into a Backups folder once the tool that made them no longer needs them. Do not delete them.',
    });
  }
  const launcher = await findLauncher(game);
  if (launcher) {
    report({
      code: 'folder/launcher',
      severity: 'note',
      file: launcher,
      message: 'The game starts through its launcher.',
      effect: 'The game disc is needed to play. Paddock does not change that.',
      remedy: '',
    });
  }
};
