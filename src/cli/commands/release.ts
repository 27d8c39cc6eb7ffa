import { basename, resolve } from 'node:path';
import { type NamedFile, stemOf } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';
import { formatCount, formatNumber } from '../../base/words.ts';
import { readGameSetup } from '../../install/league/setup.ts';
import type { Mod } from '../../install/mods/contents.ts';
import { slotNamed } from '../../install/mods/slots.ts';
import { type RaceSetup, describeRace, raceSetupOf } from '../../install/options/race.ts';
import { leagueModsIn, releaseLeague } from '../../jobs/league/release.ts';
import type { Credits } from '../../jobs/release-readme.ts';
import { type Release, release } from '../../jobs/release.ts';
import { kindOf, readBytes, readInput } from '../../node/files.ts';
import { readPack, readmesBeside } from '../../node/packs.ts';
import { saveFile } from '../../node/save.ts';
import { filesMatching, hasWildcard } from '../../node/wildcards.ts';
import { namesIn, pathEndingIn, repeatable } from '../arguments.ts';
import type { Command, Result } from '../command.ts';
import { readPictureIfGiven } from '../files.ts';
import { gameFrom } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { withRaceOptions } from '../race-options.ts';
import { aligned, terminal } from '../terminal.ts';

type TextOption = 'output' | 'title' | 'author' | 'modVersion' | 'notes' | 'picture' | 'ai' | 'game';

interface Options extends RaceSetup, Partial<Record<TextOption, string>> {
  credit?: string[];
  slot?: string[];
}

async function creditsFrom({ title, author, modVersion, credit, notes }: Options): Promise<Credits> {
  const text = notes === undefined ? undefined : decodeText(await readBytes(notes));
  return { title, author, version: modVersion, credits: credit, notes: text };
}

const summaryOf = (zip: string, { files, engine }: Release) => ({
  zip,
  files: files.map(({ name }) => name),
  engine: engine.id,
});

async function packOne(file: string, options: Options): Promise<Result> {
  const { output = `${stemOf(file)}.zip` } = options;
  const mod = await readInput(file);
  const picture = await readPictureIfGiven(options.picture);
  const made = await release(mod, { ...(await creditsFrom(options)), picture }, terminal);
  await saveFile(output, made.zip, terminal, { source: file });
  const rows = made.files.map(({ name, bytes }) => [name, `${formatNumber(bytes.length)} bytes`]);
  return { json: summaryOf(output, made), text: [`Wrote ${output}:`, aligned(rows, '  ')] };
}

async function packLeague(paths: readonly string[], options: Options): Promise<Result> {
  const { output = 'league.zip', title = stemOf(output), slot: slots, game } = options;
  const mods: Mod[] = [];
  for (const path of paths) {
    const files: NamedFile[] = [...(await readPack(path)), ...(await readmesBeside(path))];
    mods.push(...leagueModsIn({ name: basename(resolve(path)), files }, terminal));
  }
  const setup = game === undefined ? undefined : await readGameSetup(await gameFrom({ game }));
  const made = await releaseLeague(
    mods,
    { ...options, ...(await creditsFrom(options)), title, slots, setup },
    terminal,
  );
  await saveFile(output, made.zip, terminal);
  const { tracks, cars, aiCar, race, drivers } = made.manifest;
  const rows = [
    ['league', made.manifest.title],
    ...tracks.map(({ title, slot }) => [
      'track',
      `${title}, in place of ${slotNamed(slot).menuName} (${slot})`,
    ]),
    ...cars.map(({ file }) => ['car', `${stemOf(file)}${stemOf(file) === aiCar ? ", and the AI's" : ''}`]),
    ['drivers', drivers.length > 0 ? formatCount(drivers.length, 'change') : "the game's own"],
    ['races', describeRace(race).join(', ') || 'as each player likes'],
  ];
  const json = { ...summaryOf(output, made), league: made.manifest };
  return { json, text: [`Wrote ${output}:`, aligned(rows, '  ')] };
}

async function pack(given: string[], options: Options, command: Command): Promise<Result> {
  const paths: string[] = [];
  for (const path of given)
    paths.push(...(hasWildcard(path) ? (await filesMatching(path)).map((match) => match.path) : [path]));
  const hasLeagueOption =
    (options.slot ?? options.ai ?? options.game ?? Object.keys(raceSetupOf(options)).at(0)) !== undefined;
  if (paths.length === 1 && !hasLeagueOption && (await kindOf(paths[0])) !== 'folder')
    return packOne(paths[0], options);
  if (options.picture !== undefined) command.error('error: --picture is for a single mod');
  return packLeague(paths, options);
}

export const define: DefineCommand = (command) => {
  command
    .description('pack a car or a track for others, or several as a league')
    .argument('<mods...>', "a .car, .tra or .trk; for a league, several, or each mod's own pack or folder")
    .option('-o, --output <file>', 'the .zip to write', pathEndingIn('.zip'))
    .option('--title <text>', 'its full name')
    .option('--author <name>', 'who made it')
    .option(
      '--credit <text>',
      'a line about work by others, or "MOD: text" for one mod of a league; may be repeated',
      repeatable(String),
    )
    .option('--mod-version <text>', 'its version')
    .option('--notes <file>', 'a text of your own for the readme')
    .option('--picture <file>', "a screenshot of a single mod, in place of Paddock's picture")
    .result(pack)
    .optionsGroup('For a league:')
    .option(
      '--game <folder>',
      "take the slots, the AI's car, the drivers and the race options as you set them in this game",
    )
    .option('--slot <[track=]slot>', 'the track to replace; one for each track', repeatable(namesIn))
    .option('--ai <car>', 'the car that the AI drives');
  withRaceOptions(command);
};
