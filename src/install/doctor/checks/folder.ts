import { basename, join } from 'pathe';
import { sameName } from '../../../base/files.ts';
import { counted, listed } from '../../../base/words.ts';
import { listGameFiles, locate, userFolder } from '../../game.ts';
import { MOST_LANGUAGES } from '../../journal/file-counts.ts';
import { findForeignBackups } from '../../mods/foreign-backups.ts';
import { findLauncher } from '../../patches/dpi.ts';
import { missingFolderSteps, localLogFolders, writesLocally } from '../../patches/folders.ts';
import type { Check } from '../check.ts';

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
  const panic = {
    severity: 'error',
    effect: 'The game panics as it starts.',
    remedy: 'Copy it from the disc.',
  } as const;
  for (const file of ['options.def', 'common.res']) {
    if (await game.fs.stat(await locate(game, file))) continue;
    report({ code: 'folder/file-missing', file, message: 'This file is missing.', ...panic });
  }
  const languages = await listGameFiles(game, '.lng');
  if (languages.length === 0) {
    report({
      code: 'folder/file-missing',
      file: 'english.lng',
      message: 'There is no language file.',
      ...panic,
    });
  } else if (languages.length > MOST_LANGUAGES) {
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

export const checkWritableFolders: Check = async ({ game, engine }, report) => {
  const logs = engine && writesLocally(engine.program) ? localLogFolders(game) : [];
  const remedy = 'Create the folder.';
  for (const step of await missingFolderSteps(game, logs)) {
    const effect = 'The patched game does not make it, and silently writes no log.';
    report(
      {
        code: 'folder/no-log',
        severity: 'error',
        file: step.path,
        message: 'This folder is missing.',
        effect,
        remedy,
      },
      { steps: [step] },
    );
  }
  for (const step of await missingFolderSteps(game, [join(await userFolder(game), 'setups')])) {
    const effect = 'The game does not make it, so saving a car setup fails.';
    report(
      {
        code: 'folder/no-setups',
        severity: 'warning',
        file: step.path,
        message: 'This folder is missing.',
        effect,
        remedy,
      },
      { steps: [step] },
    );
  }
};

export const checkClutter: Check = async ({ game }, report) => {
  const names = (await game.fs.list(game.data)).sort();
  for (const file of names) {
    const first = names.find((other) => sameName(other, file));
    if (first === file) continue;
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
    .filter((path) => !/\/|\.vrmod-original$/i.test(path));
  if (loose.length > 0) {
    report({
      code: 'folder/loose-backups',
      severity: 'note',
      file: game.data,
      message: `It holds ${counted(loose.length, 'loose backup')}: ${listed(loose)}.`,
      effect: 'They are clutter, but may be the only copies of original files.',
      remedy:
        'Move them into a Backups folder once the tool that made them no longer needs them. Do not delete them.',
    });
  }
  const launcher = await findLauncher(game);
  if (launcher) {
    const effect = 'The game disc is needed to play. Paddock does not change that.';
    report({
      code: 'folder/launcher',
      severity: 'note',
      file: launcher,
      message: 'The game starts through its launcher.',
      effect,
      remedy: '',
    });
  }
};
