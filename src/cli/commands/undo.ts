import { planUndo } from '../../install/history.ts';
import { wholeNumberBetween } from '../arguments.ts';
import { type GameOptions, withPlanOptions, changeGame, eitherGameFrom } from '../game.ts';
import type { DefineCommand } from '../program.ts';

export const define: DefineCommand = (command) =>
  withPlanOptions(command)
    .description('take back the latest change to a game folder, or an earlier one')
    .argument('[number]', 'a change as `paddock status` numbers it', wholeNumberBetween(1, 1e9))
    .result((id: number | undefined, options: GameOptions) =>
      changeGame(options, (game) => planUndo(game, id), eitherGameFrom),
    );
