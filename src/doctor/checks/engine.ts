import { type Advice, action, advice } from '../../base/advice.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { listed } from '../../base/words.ts';
import { parseGameFile } from '../../install/game.ts';
import { STOCK_ROWS } from '../../patches/edge-tables.ts';
import { findOriginal } from '../../install/patching/original.ts';
import { examine } from '../../patches/patch.ts';
import { Program } from '../../patches/program.ts';
import { rasterBounds } from '../../patches/raster-bounds.ts';
import { patchStatuses } from '../../patches/rebuild.ts';
import {
  LONGEST_SIDE,
  REQUIRED_ENTRY,
  menuLabels,
  menuModes,
  modeName,
  sameMode,
  stockModes,
} from '../../patches/resolution.ts';
import { videoMemory } from '../../patches/small-repairs.ts';
import { writePaths } from '../../patches/write-paths.ts';
import type { Check, Cure, Diagnosis } from '../check.ts';

const RUN_PATCH = advice`Use ${action('patch', { options: { keep: true } })}.`;
const RESTORE = 'Copy the engine from the disc, or from the download of your version.';
const rebuild: Cure = { rebuildEngine: true };

/** What it means that a repair is missing, by the repair's id. */
const unrepaired: Record<string, Pick<Diagnosis, 'severity' | 'message' | 'effect'>> = {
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

export const checkPatches: Check = async ({ game, engine }, report) => {
  if (!engine) return;
  const { path: file, program } = engine;
  const statuses = patchStatuses(program);
  const misfits = statuses
    .filter(({ state }) => state === 'unknown')
    .map(({ id, detail }) => `${id} (${detail})`);
  const effect = 'It is some other build or has been edited, so patching it is not safe.';
  if (program.engine.build === 'unknown') {
    report({
      code: 'engine/unknown-build',
      severity: 'warning',
      file,
      message: 'This build is not known.',
      effect,
      remedy: RESTORE,
    });
  } else if (misfits.length > 0) {
    const message = `Its code does not fit ${listed(misfits)}.`;
    report({ code: 'engine/signature', severity: 'warning', file, message, effect, remedy: RESTORE });
  }

  const hasOriginal = (await findOriginal(game, engine)) !== undefined;
  const remedy = hasOriginal ? RUN_PATCH : advice`${RESTORE} ${RUN_PATCH}`;
  for (const { id, state, detail, isRepair } of statuses) {
    if (state === 'stock' && id in unrepaired) {
      report({ code: `engine/${id}`, file, ...unrepaired[id], remedy, cure: rebuild });
    }
    if (state !== 'faulty' || !isRepair) continue;
    report({
      code: 'engine/faulty-patch',
      severity: 'error',
      file,
      message: `The repair "${id}" was applied wrongly: ${detail}.`,
      effect: 'Such a file can crash, draw streaks or a stretched picture, or lose its logs.',
      remedy,
      cure: rebuild,
    });
  }
  if (!hasOriginal) {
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

/** What only the 1.0 install suffers from. */
export const checkFlatInstall: Check = async ({ game, engine }, report) => {
  if (engine?.program.engine.build !== 'exe-1.0') return;
  const { path: file, program } = engine;
  if (examine(writePaths, program).state === 'stock') {
    report({
      code: 'engine/shared-user-folder',
      severity: 'note',
      file,
      message: 'It keeps settings in C:\\Program Files\\MGI\\Viper98.',
      effect: 'Every copy of the game shares them, and reinstalling resets nothing.',
      remedy: RUN_PATCH,
      cure: rebuild,
    });
  }
  const dormant = await parseGameFile(game, 'race.bin', (bytes) => examine(videoMemory, new Program(bytes)));
  if (dormant?.state === 'patched' && examine(videoMemory, program).state === 'stock') {
    report({
      code: 'engine/wrong-file-patched',
      severity: 'error',
      file: 'race.bin',
      message: 'The video memory repair is in this file, and not in race.exe.',
      effect: 'Version 1.0 never loads race.bin, so an older tool patched the wrong file.',
      remedy: RUN_PATCH,
      cure: rebuild,
    });
  }
};

export const checkModes: Check = ({ engine, runtime }, report) => {
  if (!engine) return;
  const { path: file, program } = engine;
  const modes = unlessRefused(() => menuModes(program)) ?? [];
  const labels = unlessRefused(() => menuLabels(program)) ?? [];
  const choose = advice`Choose another with ${action('patch', { options: { keep: true, mode: 'WxH' } })}.`;
  modes.forEach((mode, index) => {
    const message = `Entry ${index + 1} of the video menu sets ${modeName(mode)}.`;
    const fault = (code: string, effect: string, remedy: Advice, cure?: Cure) =>
      report({ code, severity: 'error', file, message, effect, remedy, cure });
    if (mode.height > STOCK_ROWS && examine(rasterBounds, program).state === 'stock') {
      fault(
        'mode/too-tall',
        'Over 1,024 rows, the unpatched game crashes on entering a race.',
        RUN_PATCH,
        rebuild,
      );
    }
    if (mode.width > LONGEST_SIDE && !runtime?.drawsItself) {
      fault('mode/too-wide', 'The game gets no 3D device that is wider than 2048.', choose);
    }
    if (index + 1 === REQUIRED_ENTRY && !sameMode(mode, stockModes[index])) {
      fault('mode/base-changed', 'That entry must stay 640x480, or the game may not start.', RESTORE);
    }
    const label = labels.at(index)?.mode;
    if (label && !sameMode(label, mode)) {
      report({
        code: 'mode/label',
        severity: 'warning',
        file,
        message: `The video menu shows ${modeName(label)} for an entry that sets ${modeName(mode)}.`,
        effect: 'An old resolution tool changed only the label, which changes nothing.',
        remedy: advice`Set a real size with ${action('patch', { options: { keep: true, mode: 'WxH' } })}.`,
      });
    }
  });
};
