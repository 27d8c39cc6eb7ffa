// viper-racing-port replaces the functions of the 1.0 race.exe (docs/formats/viper-engine.md).
import { patches } from '../../patches/rebuild.ts';
import { type Game, modernEngineFile } from '../game.ts';

/** It accepts these repairs only in vrmod's own code. */
export const VRMOD_ONLY = ['edge-tables', 'raster-bounds', 'wide-view', 'bead-guard'];

/** The ids of the patches that the installed modern engine does not accept from Paddock. */
export async function rejectedPatches(game: Game): Promise<string[]> {
  const file = await modernEngineFile(game);
  if (!file) return [];
  // The Linux program needs the untouched file.
  if (file === 'viperport') return patches.map(({ id }) => id);
  // The DLL alone leaves an unknown function as it is, so these two still work there.
  return file === 'viperport.exe' ? [...VRMOD_ONLY, 'career-ball', 'all-upgrades'] : VRMOD_ONLY;
}
