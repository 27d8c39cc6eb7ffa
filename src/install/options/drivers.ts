import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import type { Remark } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import { type Language, languageFormat } from '../../formats/viper/language.ts';
import { type Game, listGameFiles, locate } from '../game.ts';
import type { Step } from '../plan.ts';

/** The game copies a name into a field of 13 bytes. */
export const LONGEST_NAME = 12;

export interface Driver {
  /** The strength that the driver races in, as the language file spells it. */
  group: string;
  number: number;
  name: string;
}

/** Without a group, the driver with this number is renamed in every group. */
export type DriverRename = Omit<Driver, 'group'> & Partial<Driver>;

export function expectShortName(name: string): void {
  if (name.trim() !== '' && name.length <= LONGEST_NAME) return;
  throw new PaddockError(
    `A driver's name has 1 to ${LONGEST_NAME} characters, and "${name}" has ${name.length}.`,
    { code: 'driver/bad-name' },
  );
}

/** The driver whose name a language file keeps under this key. */
export function driverOfKey(key: string): Omit<Driver, 'name'> | undefined {
  const match = /^AIDriverName:(.+):Driver(\d+)$/i.exec(key);
  return match ? { group: match[1], number: Number(match[2]) } : undefined;
}

function driversIn({ entries }: Language): (Driver & { key: string })[] {
  return entries.flatMap(({ key, text }) => {
    const driver = driverOfKey(key);
    return driver ? [{ key, ...driver, name: text }] : [];
  });
}

/** Every `.lng` in the data folder, with the reason for each that cannot be read. */
export async function languageFiles(game: Game) {
  const readable: { path: string; language: Language }[] = [];
  const damaged: { path: string; problem: string }[] = [];
  for (const path of await listGameFiles(game, '.lng')) {
    await unlessRefused(
      async () => {
        const language = languageFormat.read(await game.fs.read(await locate(game, path))).content;
        readable.push({ path, language });
      },
      ({ problem }) => damaged.push({ path, problem }),
    );
  }
  return { readable, damaged };
}

/** The language `wanted`, or else the one that the game falls back on. */
export async function languageOf(game: Game, wanted = 'English'): Promise<Language | undefined> {
  const languages = (await languageFiles(game)).readable.map(({ language }) => language);
  return languages.find(({ name }) => sameName(name, wanted)) ?? languages.at(0);
}

/** The AI drivers' names in that language. */
export async function listDrivers(game: Game, wanted?: string): Promise<Driver[]> {
  const chosen = await languageOf(game, wanted);
  return (chosen ? driversIn(chosen) : []).map(({ key, ...driver }) => driver);
}

const isMeant = (driver: Driver, { group, number }: DriverRename) =>
  driver.number === number && (group === undefined || sameName(driver.group, group));

function expectKnown(rename: DriverRename, known: readonly Driver[]): void {
  if (known.some((driver) => isMeant(driver, rename))) return;
  const each = (part: 'group' | 'number') =>
    formatList([...new Set(known.map((driver) => `${driver[part]}`))]);
  throw new PaddockError(
    `The game has no driver ${rename.group ? `${rename.group}:` : ''}${rename.number}.`,
    {
      code: 'driver/unknown',
      remedy:
        known.length > 0
          ? `The groups are ${each('group')}, and the numbers ${each('number')}.`
          : 'Its language files name no drivers; restore english.lng from the disc.',
    },
  );
}

/** Renames drivers in every language file, as names are not translated. */
export async function renamingSteps(
  game: Game,
  renames: readonly DriverRename[],
  warnings: Remark[],
): Promise<Step[]> {
  const { readable: files, damaged } = await languageFiles(game);
  for (const { path, problem } of damaged)
    warnings.push({ code: 'file/unreadable', text: `${path} cannot be read, and is left alone. ${problem}` });
  const known = files.flatMap(({ language }) => driversIn(language));
  for (const rename of renames) {
    expectShortName(rename.name);
    expectKnown(rename, known);
  }
  const why = `name ${formatList(renames.map(({ name }) => name))}`;
  return files.flatMap(({ path, language }) =>
    driversIn(language).flatMap((driver): Step[] => {
      const text = renames.findLast((each) => isMeant(driver, each))?.name;
      return text ? [{ action: 'edit', path, edit: { kind: 'set-text', key: driver.key, text }, why }] : [];
    }),
  );
}
