// The page starts the game and then asks how it is going, since a request cannot last as long as a race.
import { messageOf } from '../../base/error.ts';
import type { Game } from '../../install/game.ts';
import { findLaunch } from '../../install/launch.ts';
import type { PlayService, Run } from '../../jobs/studio/protocol.ts';
import { play } from '../play.ts';
import type { Sandbox } from './sandbox.ts';

/** The page never names a program: only the game's own, inside the opened folder, is started. */
export function playService(open: () => Promise<Game>, { expectInside }: Sandbox): PlayService {
  let run: Run = { isRunning: false };
  return {
    launch: async ({ original }) => findLaunch(await open(), { original }),
    run: () => Promise.resolve(run),
    async play({ original }) {
      const game = await open();
      await expectInside((await findLaunch(game, { original })).program);
      if (run.isRunning) return;
      run = { isRunning: true };
      void play(game, { original }).then(
        (ending) => (run = { isRunning: false, ending }),
        (error: unknown) => (run = { isRunning: false, problem: messageOf(error) }),
      );
    },
  };
}
