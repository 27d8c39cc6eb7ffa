// The DLLs that players put beside the engine to make it work on today's Windows.
import { action, advice } from '../../base/advice.ts';
import { decodeText } from '../../base/text.ts';
import { Machine, readPe } from '../../formats/common/pe.ts';
import { type Game, hasGameFile, modernEngineFile, parseGameFile } from '../../install/game.ts';
import { DPI_BY_HAND, harmfulScaling } from '../../install/patching/dpi.ts';
import type { Check, Installation } from '../check.ts';

const SOUND_DLLS = ['dsound.dll', 'dsoal-aldrv.dll'];
const DRAWING_DLLS = ['ddraw.dll', 'd3dimm.dll'];

export async function findModernEngine(game: Game): Promise<Installation['modernEngine']> {
  const file = await modernEngineFile(game);
  if (!file) return undefined;
  const settings = (await parseGameFile(game, 'viperport.ini', decodeText)) ?? '';
  const has = (key: string, value: string) =>
    new RegExp(`^[ \\t]*${key}[ \\t]*=[ \\t]*${value}\\b`, 'im').test(settings);
  return {
    file,
    drawsItself: has('sdl', '1') && has('renderer', 'gl'),
    playsSoundItself: has('sdl', '1') && has('audio', 'sdl'),
  };
}

async function present(game: Game, names: readonly string[]): Promise<string[]> {
  const isThere = await Promise.all(names.map((name) => hasGameFile(game, name)));
  return names.filter((_, index) => isThere[index]);
}

export const checkWrappers: Check = async ({ game, engine, modernEngine }, report) => {
  if (modernEngine) {
    report({
      code: 'wrapper/runtime',
      severity: 'note',
      file: modernEngine.file,
      message: 'The modern engine (viper-racing-port) is installed.',
      effect: "It lifts the game's limits. Paddock leaves out the patches that it does not accept.",
      remedy: '',
    });
  }
  const sound = modernEngine?.playsSoundItself ? [] : await present(game, SOUND_DLLS);
  const drawing = modernEngine?.drawsItself ? [] : await present(game, DRAWING_DLLS);
  const hasSoundFix = modernEngine?.playsSoundItself || sound.includes('dsound.dll');
  if (engine && !engine.program.engine.hasModernFixes && !hasSoundFix) {
    report({
      code: 'wrapper/no-sound-fix',
      severity: 'warning',
      file: engine.path,
      message: 'This build is older than 1.2.5, and there is no dsound.dll beside it.',
      effect: 'The sound crackles constantly on Windows Vista and later.',
      remedy: 'Put the 32-bit dsoal (dsound.dll and dsoal-aldrv.dll) beside the engine, or move to 1.2.5.',
    });
  }
  if (drawing.length > 0) {
    report({
      code: 'wrapper/drawing',
      severity: 'note',
      file: drawing[0],
      message: 'A wrapper such as dgVoodoo2 is drawing for the game.',
      effect: 'Its own settings decide which modes are offered.',
      remedy: '',
    });
  }
  for (const file of [...sound, ...drawing]) {
    if ((await parseGameFile(game, file, readPe))?.machine === Machine.x86) continue;
    report({
      code: 'wrapper/not-32-bit',
      severity: 'error',
      file,
      message: 'This is not a 32-bit DLL.',
      effect: 'The game cannot load it, so the fault that it is meant to mend stays.',
      remedy: "Use the wrapper's Win32 (x86) files.",
    });
  }
};

export const checkScaling: Check = async ({ game }, report) => {
  const percent = await harmfulScaling(game);
  if (percent === undefined || !game.engine) return;
  report({
    code: 'desktop/scaled',
    severity: 'warning',
    file: game.engine,
    message: `The desktop is scaled to ${percent}%, and the game is not marked as DPI-aware.`,
    effect: 'The view is magnified and right of centre, and the tachometer is out of sight.',
    remedy: advice`Use ${action('patch', { options: { keep: true, dpiAware: true } })}, or ${DPI_BY_HAND}.`,
  });
};
