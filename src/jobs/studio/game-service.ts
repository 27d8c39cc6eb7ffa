// What the studio asks of a game folder: the commands' own reports and plans, as plain data.
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { applyPlan, previewPlan } from '../../install/apply.ts';
import type { DriverChange } from '../../install/drivers/edit.ts';
import { planDrivers } from '../../install/drivers/plan.ts';
import { explainCrash } from '../../crash/explain.ts';
import { findLogs } from '../../crash/find-logs.ts';
import { diagnose, planDoctorFixes } from '../../doctor/doctor.ts';
import { type Game, expectViper } from '../../install/game.ts';
import { planUndo, planUninstall, planUninstallAll } from '../../install/history.ts';
import { planDisableCar, planEnableCar } from '../../install/mods/car.ts';
import { checkOptionsFor } from '../../install/mods/check-options.ts';
import { planInstall } from '../../install/mods/install.ts';
import type { InstallOptions } from '../../install/mods/planning.ts';
import { readStatus } from '../../install/mods/status.ts';
import { type OptionsRequest, planOptions } from '../../install/options/plan.ts';
import { readOptions } from '../../install/options/report.ts';
import { type PatchRequest, planPatch, planRevert } from '../../install/patching/plan.ts';
import { engineStatus } from '../../install/patching/status.ts';
import type { Plan, Preview } from '../../install/plan.ts';
import { readPodStatus } from '../../install/pod/status.ts';

export type ChangeRequest =
  | { kind: 'drivers'; changes: DriverChange[] }
  | { kind: 'install'; name: string; options: InstallOptions }
  | { kind: 'undo'; id?: number }
  | { kind: 'uninstall'; name: string }
  | { kind: 'disable' | 'enable'; car: string }
  | { kind: 'patch'; request: PatchRequest }
  | { kind: 'options'; request: OptionsRequest }
  | { kind: 'undo-all' | 'doctor-fixes' | 'revert-engine' };

async function planFor(game: Game, change: ChangeRequest, files: NamedFile[]): Promise<Plan> {
  switch (change.kind) {
    case 'install': {
      return planInstall(game, { name: change.name, files }, change.options);
    }
    case 'undo':
      return planUndo(game, change.id);
    case 'uninstall':
      return planUninstall(game, change.name);
    case 'undo-all':
      return planUninstallAll(game);
    case 'disable':
      return planDisableCar(game, change.car);
    case 'enable':
      return planEnableCar(game, change.car);
    case 'drivers':
      return planDrivers(game, change.changes);
    case 'patch':
      return planPatch(game, change.request);
    case 'revert-engine':
      return planRevert(game);
    case 'options':
      return planOptions(game, change.request);
    case 'doctor-fixes':
      return planDoctorFixes(game);
  }
}

/** `open` is called for each operation, since other programs may change the folder in between. */
export function gameService(open: () => Promise<Game>) {
  const openViper = async () => expectViper(await open());
  return {
    status: async () => readStatus(await openViper()),
    podStatus: async () => readPodStatus(await open()),
    diagnose: async () => diagnose(await openViper()),
    patches: async () => engineStatus(await openViper()),
    options: async () => readOptions(await openViper()),

    async checkOptions() {
      const { engine, sharedMembers } = await checkOptionsFor(await openViper());
      return { engine, sharedMembers: sharedMembers && [...sharedMembers] };
    },

    /** Explains the given logs, or else the game's latest. */
    async crash(_: undefined, logs: NamedFile[]) {
      const game = await openViper();
      return explainCrash(logs.length > 0 ? logs : await findLogs(game), game);
    },

    async preview(change: ChangeRequest, files: NamedFile[]) {
      const game = await open();
      return previewPlan(game, await planFor(game, change, files));
    },

    /** Does nothing unless the change still works out as the user was `shown`. */
    async apply(
      { change, shown }: { change: ChangeRequest; shown: Preview },
      files: NamedFile[],
      reporter: Reporter,
    ) {
      const game = await open();
      const approve = (preview: Preview) => JSON.stringify(preview) === JSON.stringify(shown);
      return (await applyPlan(game, () => planFor(game, change, files), { reporter, approve })).applied;
    },
  };
}

export type GameService = ReturnType<typeof gameService>;
