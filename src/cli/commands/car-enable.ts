import { planEnableCar } from '../../install/mods/car.ts';
import { type GameOptions, changeGame, withPlanOptions } from '../game.ts';
import type { DefineCommand } from '../program.ts';

export const define: DefineCommand = (command) =>
  withPlanOptions(command)
    .description('bring back a car that was disabled')
    .argument('<name>', "the car's file name")
    .result((name: string, options: GameOptions) => changeGame(options, (game) => planEnableCar(game, name)));
