// One zip for a whole league: laid out to be copied by hand, with a manifest for Paddock.
import { advice, option } from '../../base/advice.ts';
import { PaddockError, within } from '../../base/error.ts';
import { LEAGUE_FILE } from '../../base/file-names.ts';
import { type NamedFile, safeName, sameName } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { decodeText, encodeText, encodeJson } from '../../base/text.ts';
import { validated } from '../../base/validation.ts';
import { formatSome } from '../../base/words.ts';
import { creditsIn } from '../../car/credits.ts';
import { type Engine, defaultEngine } from '../../engine/builds.ts';
import { PRIMARY_CAR, carMembers } from '../../engine/car-members.ts';
import { newArchive, readArchive, writeArchive } from '../../formats/viper/archive.ts';
import { looseStampFormat } from '../../formats/viper/stamp.ts';
import {
  LEAGUE_VERSION,
  type Manifest,
  isManifest,
  leagueTitle,
  readLeague,
} from '../../install/league/manifest.ts';
import type { GameSetup } from '../../install/league/setup.ts';
import { PRIMARY_FILE, asAiCar } from '../../install/mods/ai-car.ts';
import { DRIVERS_FILE } from '../../install/mods/ai-data.ts';
import { withOwnName } from '../../install/mods/car.ts';
import { type Mod, chooseMods, fileNameOf, sortPack } from '../../install/mods/contents.ts';
import type { Pack } from '../../install/mods/planning.ts';
import { readmeNames } from '../../install/mods/readmes.ts';
import { slotFile, slots } from '../../install/mods/slots.ts';
import { STOCK_CARS } from '../../install/mods/status.ts';
import { menuNameOf, menuPicture } from '../../install/mods/track-menu.ts';
import { type RaceSetup, raceSetupOf } from '../../install/options/race.ts';
import { noRemarks } from '../../install/plan.ts';
import { type Release, strictestEngineFor, zipOf } from '../release.ts';
import type { Credits } from '../release-readme.ts';
import { driversFor, modNamed, placeTracks } from './choices.ts';
import { leagueReadme } from './readme.ts';

const README = 'README.txt';

export interface LeagueOptions extends Credits, RaceSetup {
  title: string;
  /** One that begins with a mod's name and a colon is that mod's. */
  credits?: readonly string[];
  /** `track=slot`, or plain slots for the tracks in order. Paddock chooses for the rest. */
  slots?: readonly string[];
  /** The name of the car that the AI drives. */
  ai?: string;
  /** From the organiser's game: its drivers, and whatever these options leave open. */
  setup?: GameSetup;
}

export interface LeagueRelease extends Release {
  manifest: Manifest;
}

/** The tracks and cars among the files of a mod's own pack. */
export function leagueModsIn({ name, files }: Pack, reporter: Reporter = silent): Mod[] {
  return within({ file: name }, () => {
    if (files.some(isManifest))
      throw new PaddockError("This is a league's pack already.", {
        code: 'league/nested',
        remedy: 'Give its mods themselves.',
      });
    const { mods } = sortPack(files);
    const wanted = mods.filter(({ kind }) => kind === 'track' || kind === 'car');
    if (wanted.length === 0) {
      throw new PaddockError('There is neither a car nor a track in this.', {
        code: 'release/not-a-mod',
        remedy: 'Give a .car, a .tra or a .trk, or a pack or folder that has one.',
      });
    }
    const others = mods.filter((mod) => !wanted.includes(mod)).map(({ file }) => file.name);
    if (others.length > 0)
      reporter.warn(`A league has only tracks and cars, so ${formatSome(others)} of ${name} is left out.`, {
        code: 'league/files-left-out',
      });
    return wanted
      .map((mod) => (mod.kind === 'car' ? withOwnName(mod, noRemarks()) : mod))
      .map((mod) => ({ ...mod, name: safeName(mod.name) }));
  });
}

/** The strictest build that runs them all. The game's own files are not for passing round. */
function checkMods(mods: readonly Mod[], reporter: Reporter): Engine {
  const engines = mods.map((mod) =>
    within({ file: mod.file.name }, () => {
      const stock = slots.find(
        ({ stockBytes }) => mod.kind === 'track' && stockBytes === mod.file.bytes.length,
      );
      if (stock) {
        throw new PaddockError(
          `This has the very size of the game's own ${stock.menuName}, so it is that track or a repaint of it.`,
          {
            code: 'league/game-data',
            remedy: "Leave it out: a slot with no track in the pack keeps the game's own.",
          },
        );
      }
      if (mod.kind === 'car' && STOCK_CARS.includes(mod.name.toLowerCase()))
        reporter.warn(
          `${fileNameOf(mod)} has the name of one of the game's cars. Share it only if it is not the game's own.`,
          { code: 'league/stock-name' },
        );
      return strictestEngineFor({ name: fileNameOf(mod), bytes: mod.file.bytes }, reporter);
    }),
  );
  return engines.reduce((a, b) => (b.limits.meshVertices > a.limits.meshVertices ? b : a), defaultEngine);
}

const creditFor = ({ name }: Mod, line: string) => {
  const [, mod = '', text = ''] = /^([^:=]+)[:=](.*)$/s.exec(line) ?? [];
  return [name, `${name}.car`, `${name}.tra`].some((each) => sameName(each, mod.trim())) ? [text.trim()] : [];
};

function creditsOf(mod: Mod, lines: readonly string[]): string[] {
  const authors = mod.readmes.flatMap(
    ({ bytes }) => /^Author:[ \t]*(\S.*)/m.exec(decodeText(bytes.subarray(0, 1000)))?.[1] ?? [],
  );
  return [
    ...new Set([
      ...creditsIn(readArchive(mod.file.bytes)),
      ...authors.map((author) => `Made by ${author.trim()}.`),
      ...lines.flatMap((line) => creditFor(mod, line)),
    ]),
  ];
}

function aiCarAmong(cars: readonly Mod[], { ai, setup }: LeagueOptions): Mod | undefined {
  const name = ai ?? setup?.aiCar;
  if (name === undefined || sameName(name, PRIMARY_CAR)) return undefined;
  if (cars.some((car) => sameName(car.name, PRIMARY_CAR))) {
    throw new PaddockError(
      `The AI's car takes the place of ${PRIMARY_FILE}, and the pack has one of its own.`,
      {
        code: 'league/two-vipers',
        remedy: advice`Leave that out, or use ${option('ai', PRIMARY_CAR)}.`,
      },
    );
  }
  if (ai !== undefined || cars.some((car) => sameName(car.name, name))) return modNamed(cars, name, 'car');
  throw new PaddockError(`In your game the AI drives ${name}, which is not in the pack.`, {
    code: 'league/ai-car-missing',
    remedy: advice`Add that car, or use ${option('ai', PRIMARY_CAR)}.`,
  });
}

/** Packs tracks and cars with their slots, credits, AI and race options. The same input gives the same zip. */
export async function releaseLeague(
  given: readonly Mod[],
  options: LeagueOptions,
  reporter: Reporter = silent,
): Promise<LeagueRelease> {
  const { setup, credits = [] } = options;
  const title = within({ field: 'title' }, () => validated(options.title, leagueTitle));
  const mods = chooseMods(given);
  const [tracks, cars] = ['track', 'car'].map((wanted) => mods.filter(({ kind }) => kind === wanted));
  const placed = placeTracks(tracks, options.slots ?? [], setup);
  const aiCar = aiCarAmong(cars, options);
  const engine = checkMods(mods, reporter);

  const files: NamedFile[] = [];
  const add = (name: string, bytes: Uint8Array) => (files.push({ name, bytes }), name);
  const about = (mod: Mod) => `About/${mod.kind}s/${mod.name}`;
  const entryOf = (mod: Mod, file: string, pictures: string[]) => ({
    file: add(`Data/${file}`, mod.file.bytes),
    pictures,
    readmes: readmeNames(mod.readmes).map((name, index) =>
      add(`${about(mod)}/${name}`, mod.readmes[index].bytes),
    ),
    credits: creditsOf(mod, credits),
  });
  const manifest: Manifest = {
    formatVersion: LEAGUE_VERSION,
    title,
    readmes: [README],
    tracks: [],
    cars: cars.map((car) => {
      const skins = car.companions
        .slice(0, 1)
        .map(({ bytes }) => add(`Config/${carMembers(car.name).paintSlot}`, bytes));
      return entryOf(car, fileNameOf(car), skins);
    }),
    aiCar: aiCar?.name,
    race: { ...setup?.race, ...raceSetupOf(options) },
    drivers: setup ? driversFor(placed, setup, reporter) : [],
  };
  for (const { mod, slot, installed } of placed) {
    // A track that was copied into the game by hand still has the stock one's name there.
    const name = slots.some(({ menuName }) => menuName === installed?.title) ? undefined : installed?.title;
    const title = menuNameOf({ options: { name }, remarks: noRemarks() }, mod, slot);
    const { stamp } = await menuPicture(mod, title, (text) =>
      reporter.warn(text, { code: 'install/picture-unreadable' }),
    );
    const picture = add(`${about(mod)}/${slot.id}.stp`, looseStampFormat.write(stamp));
    manifest.tracks.push({
      slot: slot.id,
      name: mod.name,
      title,
      ...entryOf(mod, slotFile(slot), [picture]),
    });
  }

  // For those who install by hand. Paddock makes these two from the player's own instead.
  if (placed.length > 0) add(`Data/${DRIVERS_FILE}`, writeArchive(newArchive([])));
  const aiFile = aiCar && { name: fileNameOf(aiCar), bytes: aiCar.file.bytes };
  if (aiFile) add(`Data/${PRIMARY_FILE}`, writeArchive(asAiCar(aiFile, undefined, silent)));
  const general = credits.filter((line) => !mods.some((mod) => creditFor(mod, line).length > 0));
  add(README, encodeText(leagueReadme(manifest, { ...options, credits: general }, engine)));
  add(LEAGUE_FILE, encodeJson(manifest));
  // What Paddock would refuse to install must not be written.
  readLeague(files);

  const uncredited = mods.filter((mod) => mod.readmes.length + creditsOf(mod, credits).length === 0);
  if (uncredited.length > 0) {
    reporter.warn(`Nobody is credited for ${formatSome(uncredited.map(({ name }) => name))}.`, {
      code: 'league/no-credits',
      remedy: advice`Give each mod's own pack, which has its readme, or give ${option('credit', `${uncredited[0].name}: by ...`)}.`,
    });
  }
  return { zip: zipOf(files), files, engine, manifest };
}
