import type { Game } from '../../install/game.ts';
import { planUninstall, planUninstallAll } from '../../install/history.ts';
import { type GameOptions, withPlanOptions, changeGame, eitherGameFrom } from '../game.ts';
import type { DefineCommand } from '../program.ts';

export const define: DefineCommand = (command) =>
  withPlanOptions(command)
    .description('remove a mod from a game folder, and put back what it replaced')
    .argument('[name]', 'as `paddock status` lists it')
    .option('--all', 'take back every mod, patch and setting')
    .result((name: string | undefined, options: GameOptions & { all?: boolean }) => {
      if ((name === undefined) === !options.all) command.error('error: give either a name or --all');
      const plan = (game: Game) => (name === undefined ? planUninstallAll(game) : planUninstall(game, name));
      return changeGame(options, plan, eitherGameFrom);
    });
