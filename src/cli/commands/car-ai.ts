import { planAiCar } from '../../install/mods/ai-car.ts';
import { type GameOptions, changeGame, withPlanOptions } from '../game.ts';
import type { DefineCommand } from '../program.ts';

export const define: DefineCommand = (command) =>
  withPlanOptions(command)
    .description('make an installed car the one that the AI drives')
    .argument('<name>', "the car's file name; viper gives the AI its own car back")
    .option('--force', 'use the car in spite of errors')
    .result((name: string, options: GameOptions & { force?: boolean }) =>
      changeGame(options, (game) => planAiCar(game, name, options)),
    );
