// The file that makes a pack a league's (docs/formats/league.md).
import * as z from 'zod';
import { PaddockError, within } from '../../base/error.ts';
import { LEAGUE_FILE } from '../../base/file-names.ts';
import { type NamedFile, baseName, safeName, sameName, stemOf } from '../../base/files.ts';
import { inputLimits } from '../../base/limits.ts';
import { readStoredJson } from '../../base/stored-json.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import { folderOf, hasPath } from '../../packs/paths.ts';
import { driverChange } from '../drivers/edit.ts';
import type { Mod } from '../mods/contents.ts';
import { type Slot, slotNamed, slots } from '../mods/slots.ts';
import { raceOptions } from '../options/race.ts';

export const LEAGUE_VERSION = 1;

/** Every driver of the game, on every track, in both directions, and then once more. */
const MOST_DRIVER_CHANGES = 8 * 16 * 17;
const MOST_FILES = 20;

export const leagueTitle = z
  .string()
  .trim()
  .min(1)
  .max(60)
  .regex(/^\P{Cc}*$/u, 'This must be one line of text');

const paths = z.array(z.string()).max(MOST_FILES).default([]);
const mod = z.strictObject({
  file: z.string(),
  /** A track's menu picture, or a car's loose skin. */
  pictures: paths,
  readmes: paths,
  credits: z.array(z.string()).default([]),
});

const isEachOnce = (names: readonly string[]) =>
  new Set(names.map((name) => name.toLowerCase())).size === names.length;

const manifest = z
  .strictObject({
    formatVersion: z.literal(LEAGUE_VERSION),
    title: leagueTitle,
    readmes: paths,
    tracks: z
      .array(
        mod.extend({
          slot: z.enum(slots.map(({ id }) => id)),
          name: z.string().min(1),
          title: z.string().trim().min(1),
        }),
      )
      .refine((tracks) => isEachOnce(tracks.map(({ slot }) => slot)), 'Two tracks have the same slot')
      .default([]),
    cars: z
      .array(mod)
      .max(inputLimits.packMods.most)
      .refine((cars) => isEachOnce(cars.map(({ file }) => stemOf(file))), 'Two cars have the same name')
      .default([]),
    aiCar: z.string().optional(),
    drivers: z.array(driverChange).max(MOST_DRIVER_CHANGES).default([]),
    race: raceOptions.default({}),
  })
  .refine(
    ({ cars, aiCar }) => aiCar === undefined || cars.some(({ file }) => sameName(stemOf(file), aiCar)),
    {
      path: ['aiCar'],
      error: 'This must be the name of one of the cars',
    },
  )
  .refine(
    ({ cars, aiCar = PRIMARY_CAR }) =>
      sameName(aiCar, PRIMARY_CAR) || !cars.some(({ file }) => sameName(stemOf(file), PRIMARY_CAR)),
    { path: ['aiCar'], error: `This would take the place of the league's own ${PRIMARY_CAR}.car` },
  );
export type Manifest = z.infer<typeof manifest>;

/** A manifest with its files. */
export interface League extends Pick<Manifest, 'title' | 'drivers' | 'race'> {
  readmes: NamedFile[];
  tracks: { mod: Mod; slot: Slot; title: string }[];
  cars: Mod[];
  aiCar?: Mod;
}

export const isManifest = ({ name }: { name: string }): boolean => sameName(baseName(name), LEAGUE_FILE);

/** The league in a pack, if it is one. */
export function readLeague(files: readonly NamedFile[]): League | undefined {
  const found = files.filter(isManifest);
  if (found.length === 0) return undefined;
  if (found.length > 1) {
    throw new PaddockError(`This holds ${found.length} leagues.`, {
      code: 'league/several',
      remedy: 'Give one at a time.',
    });
  }
  const [file] = found;
  const { tracks, cars, aiCar, readmes, title, drivers, race } = within({ member: file.name }, () =>
    readStoredJson(file.bytes, manifest, LEAGUE_VERSION),
  );

  function fileAt(path: string): NamedFile {
    const named = files.find((each) => hasPath(each, folderOf(file) + path));
    if (named) return named;
    throw new PaddockError(`${LEAGUE_FILE} names this file, and the pack does not have it.`, {
      code: 'league/file-missing',
      member: path,
      remedy: 'Download the pack again, and give Paddock all of it.',
    });
  }
  const modOf = (kind: Mod['kind'], name: string, entry: z.infer<typeof mod>): Mod => ({
    kind,
    name: safeName(name),
    file: fileAt(entry.file),
    companions: entry.pictures.map(fileAt),
    readmes: entry.readmes.map(fileAt),
  });
  const carMods = cars.map((car) => modOf('car', stemOf(car.file), car));
  return {
    title,
    drivers,
    race,
    readmes: readmes.map(fileAt),
    tracks: tracks.map((track) => ({
      mod: modOf('track', track.name, track),
      slot: slotNamed(track.slot),
      title: track.title,
    })),
    cars: carMods,
    aiCar: carMods.find(({ file }) => aiCar !== undefined && sameName(stemOf(file.name), aiCar)),
  };
}
