import { planDisableCar } from '../../install/mods/car.ts';
import { type GameOptions, changeGame, withPlanOptions } from '../game.ts';
import type { DefineCommand } from '../program.ts';

export const define: DefineCommand = (command) =>
  withPlanOptions(command)
    .description('take a car out of the game without losing it')
    .argument('<name>', "the car's file name")
    .result((name: string, options: GameOptions) =>
      changeGame(options, (game) => planDisableCar(game, name)),
    );
