import { dirname, join } from 'pathe';
import { action, advice } from '../base/advice.ts';
import { extensionOf } from '../base/files.ts';
import { type Finding, remedyOf } from '../check/finding.ts';
import type { ModIndex } from '../check/mod-index.ts';
import { checkGameContents } from '../check/rules/game-folder.ts';
import { readArchive } from '../formats/viper/archive.ts';
import { resourceFormats } from '../formats/viper/index.ts';
import { seasonFormat } from '../formats/viper/season.ts';
import { diagnose } from '../doctor/doctor.ts';
import { type Game, parseGameFile, userFolder } from '../install/game.ts';
import { checkOptionsFor } from '../install/mods/check-options.ts';
import { languageFiles } from '../install/options/drivers.ts';

/** What `doctor` finds in a folder as a whole and mods can cause. The rest is about the machine, or has a rule here. */
export const DOCTORS_CODES: readonly string[] = [
  'car/too-many',
  'car/beyond-list',
  'drivers/stale-lines',
  'folder/too-many-languages',
];

/** Language files are always loose, and loose pictures are other installers' leftovers. */
const LOOSE_EXTENSIONS = resourceFormats
  .flatMap(({ extensions }) => extensions)
  .filter((each) => !['.lng', '.stp', '.adr'].includes(each));

const seasonsIn = (bytes: Uint8Array) =>
  readArchive(bytes)
    .members.filter(({ tag }) => tag === seasonFormat.tag)
    .map((member) => seasonFormat.fromMember(member));

/** What only the whole folder shows. `modIndexes` are those of its archives; files are named by absolute path. */
export async function checkGame(game: Game, modIndexes: readonly ModIndex[]): Promise<Finding[]> {
  const inData = (name: string) => join(game.data, name);
  const { readable } = await languageFiles(game);
  const own = checkGameContents({
    looseResources: (await game.fs.list(game.data))
      .filter((name) => LOOSE_EXTENSIONS.includes(extensionOf(name)))
      .map((name) => ({ file: inData(name), name })),
    sharedMembers: (await checkOptionsFor(game)).sharedMembers ?? new Set(),
    seasons: (await parseGameFile(game, 'ui.res', seasonsIn)) ?? [],
    languages: readable.map(({ path, language }) => ({ file: inData(path), language })),
    cars: modIndexes.filter(({ kind, file }) => kind === 'car' && dirname(file) === game.data),
    userFiles: await game.fs.list(await userFolder(game)),
  });

  const doctors = (await diagnose(game)).findings
    .filter(({ code }) => DOCTORS_CODES.includes(code))
    .map(({ isFixable, file, remedy, ...diagnosis }): Finding => ({
      ...diagnosis,
      file: inData(file),
      ...remedyOf(
        isFixable ? advice`${remedy} ${action('doctor', { options: { fix: true } })} does this.` : remedy,
      ),
      evidence: 'engine',
      count: 1,
      others: [],
    }));
  return [...own, ...doctors];
}
