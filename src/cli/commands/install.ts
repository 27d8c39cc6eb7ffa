import { basename, resolve } from 'node:path';
import { within } from '../../base/error.ts';
import type { Game } from '../../install/game.ts';
import { planInstall } from '../../install/mods/install.ts';
import type { InstallOptions } from '../../install/mods/planning.ts';
import { neededToInstall } from '../../install/mods/needs.ts';
import { readPack } from '../../node/packs.ts';
import { namesIn, repeatable } from '../arguments.ts';
import type { Result } from '../command.ts';
import { withEditionOption } from '../edition.ts';
import { type GameOptions, withPlanOptions, changeGame, eitherGameFrom } from '../game.ts';
import type { DefineCommand } from '../program.ts';

type Options = GameOptions & Omit<InstallOptions, 'slots'> & { slot?: string[] };

async function install(path: string, options: Options): Promise<Result> {
  const pack = { name: basename(resolve(path)), files: await readPack(path, neededToInstall(options.only)) };
  const plan = (game: Game) =>
    within({ file: path }, () => planInstall(game, pack, { ...options, slots: options.slot }));
  return changeGame(options, plan, eitherGameFrom);
}

export const define: DefineCommand = (command) =>
  withEditionOption(withPlanOptions(command))
    .description('check a mod and install it in a game folder')
    .argument('<pack>', 'a track, a circuit, a car, a folder, or a ZIP, RAR or 7z pack')
    .option(
      '--slot <slot>',
      'the track to replace, by file or menu name; one for each track',
      repeatable(namesIn),
    )
    .option('--name <text>', 'the name in the menu of a track, or of a POD circuit or car')
    .option('--lift-lap-times', 'let every AI driver go as fast as it can, whatever its strength')
    .option('--ai', "make the car the AI's too")
    .option('--only <name>', 'take only this mod or folder of the pack; may be repeated', repeatable(String))
    .option('--force', 'install a mod in spite of errors')
    .result(install);
