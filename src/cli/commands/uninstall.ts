import { planUninstall, planUninstallAll } from '../../install/history.ts';
import { type GameOptions, changeEitherGame, withPlanOptions } from '../game.ts';
import type { DefineCommand } from '../program.ts';

export const define: DefineCommand = (command) =>
  withPlanOptions(command)
    .description('remove a mod from a game folder, and put back what it replaced')
    .argument('[name]', 'as `paddock status` lists it')
    .option('--all', 'take back every mod, patch and setting')
    .action((name: string | undefined, options: GameOptions & { all?: boolean }) => {
      if ((name === undefined) === !options.all) command.error('error: give either a name or --all');
      return changeEitherGame(options, (game) =>
        name === undefined ? planUninstallAll(game) : planUninstall(game, name),
      );
    });
