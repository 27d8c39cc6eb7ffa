import { action, advice } from '../../base/advice.ts';
import { formatList } from '../../base/words.ts';
import { type Game, parseGameFile } from '../../install/game.ts';
import { VRMOD_ONLY } from '../../install/patching/modern-engine.ts';
import { type EngineStatus, engineStatus } from '../../install/patching/status.ts';
import { examine } from '../../patches/patch.ts';
import { Program } from '../../patches/program.ts';
import { videoMemory } from '../../patches/small-repairs.ts';
import type { Check, DoctorFinding, Report } from '../check.ts';

export const RUN_PATCH = advice`Use ${action('patch', { options: { keep: true } })}.`;
export const RESTORE = 'Copy the engine from the disc, or from the download of your version.';

/** What it means that a repair is missing, by the repair's id. */
const unrepaired: Record<string, Pick<DoctorFinding, 'severity' | 'message' | 'effect'>> = {
  'video-memory': {
    severity: 'error',
    message: 'Its video memory check overflows.',
    effect: 'The game will not start on a graphics card that reports about 4 GB, as most now do.',
  },
  'obstacle-wake': {
    severity: 'note',
    message: 'It does not wake obstacles after a restart.',
    effect: 'One that had come to rest hangs in the air.',
  },
  'bead-guard': {
    severity: 'note',
    message: "It does not guard an AI car's place on its line.",
    effect: 'The game crashes when an AI car loses its line.',
  },
  'module-assert': {
    severity: 'note',
    message: 'It still has a development check.',
    effect: 'The game ends at random with a "called module" panic.',
  },
  'write-paths': {
    severity: 'note',
    message: 'It writes its logs to C:\\.',
    effect: 'Windows refuses or redirects them, so a crash may leave no trace.',
  },
};

type Remedy = Pick<DoctorFinding, 'remedy' | 'fix'>;

function checkSignatures({ file, build, patches }: EngineStatus, report: Report): void {
  const mismatches = patches
    .filter(({ state }) => state === 'unknown')
    .map(({ id, detail }) => `${id} (${detail})`);
  if (build !== 'unknown' && mismatches.length === 0) return;
  report({
    code: build === 'unknown' ? 'engine/unknown-build' : 'engine/signature',
    severity: 'warning',
    file,
    message:
      build === 'unknown' ? 'This build is not known.' : `Its code does not fit ${formatList(mismatches)}.`,
    effect: 'It is some other build or has been edited, so patching it is not safe.',
    remedy: RESTORE,
  });
}

/** What else a missing repair means in a 1.0 install. */
async function checkFlatInstall(game: Game, id: string, remedy: Remedy, report: Report): Promise<void> {
  if (id === 'write-paths') {
    report({
      code: 'engine/shared-user-folder',
      severity: 'note',
      file: game.engine ?? '',
      message: 'It keeps settings in C:\\Program Files\\MGI\\Viper98.',
      effect: 'Every copy of the game shares them, and reinstalling resets nothing.',
      ...remedy,
    });
  }
  const stateIn = (bytes: Uint8Array) => examine(videoMemory, new Program(bytes)).state;
  if (id === videoMemory.id && (await parseGameFile(game, 'race.bin', stateIn)) === 'patched') {
    report({
      code: 'engine/wrong-file-patched',
      severity: 'error',
      file: 'race.bin',
      message: 'The video memory repair is in this file, and not in race.exe.',
      effect: 'Version 1.0 never loads race.bin, so an older tool patched the wrong file.',
      ...remedy,
    });
  }
}

function checkModernEngine(port: string, status: EngineStatus, remedy: Remedy, report: Report): void {
  const mayBeVrmods = (id: string) =>
    status.patchedBy !== 'paddock' && port !== 'viperport' && VRMOD_ONLY.includes(id);
  const refused = status.patches
    .filter(({ id, state }) => state === 'patched' && status.rejected.includes(id) && !mayBeVrmods(id))
    .map(({ id }) => id);
  if (refused.length === 0) return;
  report({
    code: 'engine/refused-by-port',
    severity: port === 'dinput.dll' ? 'warning' : 'error',
    file: status.file,
    message: `It has ${formatList(refused)}, which the modern engine does not accept.`,
    effect: port === 'dinput.dll' ? 'Those functions run without its fixes.' : `${port} refuses to start.`,
    ...remedy,
  });
}

export const checkPatches: Check = async ({ game, engine, modernEngine }, report) => {
  if (!engine) return;
  const status = await engineStatus(game);
  const { file, original, skipped, rejected } = status;
  checkSignatures(status, report);
  const rebuilding = {
    remedy: original ? RUN_PATCH : advice`${RESTORE} ${RUN_PATCH}`,
    fix: 'rebuild-engine' as const,
  };
  if (modernEngine) checkModernEngine(modernEngine.file, status, rebuilding, report);
  for (const { id, state, detail } of status.patches) {
    // The modern engine has its own folders, and its own fix for each repair that it rejects.
    const isNeedless = rejected.includes(id) || (id === 'write-paths' && rejected.length > 0);
    if (state === 'stock' && id in unrepaired && !isNeedless) {
      const unskip = action('patch', { options: { keep: true, unskip: id } });
      const remedy = skipped.includes(id)
        ? { remedy: advice`You skipped this repair; ${unskip} applies it.` }
        : rebuilding;
      report({ code: `engine/${id}`, file, ...unrepaired[id], ...remedy });
      if (status.build === 'exe-1.0') await checkFlatInstall(game, id, remedy, report);
    }
    if (state !== 'faulty') continue;
    report({
      code: 'engine/faulty-patch',
      severity: 'error',
      file,
      message: `The patch "${id}" was applied wrongly: ${detail}.`,
      effect: 'Such a patch may do nothing, or make the game crash or draw wrongly.',
      ...rebuilding,
    });
  }
  if (!original) {
    report({
      code: 'engine/no-original',
      severity: 'note',
      file,
      message: 'It has been patched, and there is no untouched copy.',
      effect: 'Paddock can neither rebuild nor revert it.',
      remedy: RESTORE,
    });
  }
};
