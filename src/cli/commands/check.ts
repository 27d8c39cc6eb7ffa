import { type Command, InvalidArgumentError } from 'commander';
import { PaddockError } from '../../base/error.ts';
import { counted, listed } from '../../base/words.ts';
import type { CheckOptions } from '../../check/check.ts';
import { type Finding, isError } from '../../check/finding.ts';
import { type Engine, defaultEngine, engineIds, engineNamed } from '../../engine/builds.ts';
import type { Game } from '../../install/game.ts';
import { type Checked, allFindings, together } from '../../jobs/check-files.ts';
import { checkTargets } from '../../node/check/run.ts';
import { findTargets } from '../../node/check/targets.ts';
import { withEditionOption } from '../edition.ts';
import { findingsText, roundTripText, tally } from '../findings.ts';
import { inventoryText } from '../pod-reports.ts';
import type { DefineCommand } from '../program.ts';
import { print, printAside, printJson } from '../terminal.ts';

interface Options extends Pick<CheckOptions, 'edition'> {
  engine?: Engine;
  fix?: boolean;
  lossy?: boolean;
  all?: boolean;
  roundTrip?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

const PROGRESS_LINES = 10;

function parseEngine(text: string): Engine {
  const engine = engineNamed(text);
  if (!engine) throw new InvalidArgumentError(`Give ${listed(engineIds, 'or')}.`);
  return engine;
}

/** Rewrites one line on a terminal; elsewhere prints a few. */
function progressOf(total: number): (done: number) => void {
  const every = Math.max(PROGRESS_LINES, Math.ceil(total / PROGRESS_LINES));
  return (done) => {
    const text = `Checked ${done} of ${total}...`;
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? text : ''}`);
    else if (done % every === 0) printAside(text);
  };
}

/** The first game among the paths sets the limits for all of them, unless `--engine` does. */
async function checkOptionsOf(
  [game]: Game[],
  { engine, edition }: Options,
): Promise<CheckOptions & { engine: Engine }> {
  const ofGame = game && (await (await import('../../install/mods/check-options.ts')).checkOptionsFor(game));
  return { ...ofGame, edition, engine: engine ?? ofGame?.engine ?? defaultEngine };
}

async function findingsOf(checked: Checked, games: readonly Game[]): Promise<Finding[]> {
  const findings = [...checked.findings];
  for (const game of games) {
    const { checkGame } = await import('../../jobs/check-game.ts');
    findings.push(...(await checkGame(game, checked.footprints)));
  }
  return allFindings({ ...checked, findings });
}

async function checkPodFolders(games: readonly Game[], options: CheckOptions) {
  if (games.length === 0) return [];
  const { checkPodFolder } = await import('../../jobs/pod/inventory.ts');
  return Promise.all(games.map((game) => checkPodFolder(game, options)));
}

async function check(paths: string[], options: Options, command: Command): Promise<void> {
  if (options.lossy && !options.fix) command.error('error: --lossy only makes sense with --fix');
  const { targets, games, podGames } = await findTargets(paths);
  const limits = await checkOptionsOf(games, options);
  const worker = new URL('../workers/check.js', import.meta.url);
  const results = await checkTargets(
    targets,
    { ...limits, roundTrip: options.roundTrip },
    worker,
    progressOf(targets.length),
  );
  const repairs =
    options.fix &&
    (await (await import('../fix-files.ts')).fixTargets(targets, results, { ...options, ...limits }));

  const podFolders = await checkPodFolders(podGames, limits);
  const inventory = podFolders.length > 0 ? podFolders.flatMap((each) => each.inventory) : undefined;
  const checked = together([...results, ...podFolders]);
  if (checked.fileCount === 0) {
    const remedy = 'Give a track, a car, another game file, or a pack or folder that holds some.';
    throw new PaddockError('There is nothing to check here.', { file: paths.join(', '), remedy });
  }
  const findings = await findingsOf(checked, games);
  if (findings.some(isError)) process.exitCode = 1;
  const engine = checked.podFileCount === checked.fileCount ? 'POD' : limits.engine.name;
  const roundTrips = options.roundTrip ? checked.roundTrips : undefined;
  if (options.json)
    return printJson({ engine, files: checked.fileCount, findings, repairs, inventory, roundTrips });

  if (roundTrips?.length) print(`${roundTripText(roundTrips)}\n`);
  for (const folder of podFolders) print(`${inventoryText(folder.inventory)}\n`);
  const shown = findings.filter(({ severity }) => options.all || severity !== 'note');
  if (shown.length > 0)
    print(`${repairs && repairs.length > 0 ? '\n' : ''}${findingsText(shown, options.all)}\n`);
  const hint = shown.length < findings.length ? ' Add --all to see the notes.' : '';
  const verdict = findings.length > 0 ? tally(findings) : 'nothing found';
  print(`Checked ${counted(checked.fileCount, 'file')} for ${engine}: ${verdict}.${hint}`);
}

export const define: DefineCommand = (command) =>
  withEditionOption(command)
    .description('say what would crash or misbehave in the game, where, and the remedy')
    .argument('<paths...>', 'files, packs, unpacked folders, folders of mods, or a game folder')
    .option(
      '--engine <build>',
      `${listed(engineIds, 'or')} (default: the game folder's own, else the strictest)`,
      parseEngine,
    )
    .option('--fix', 'repair what has one right answer, keeping a backup, and check again')
    .option('--lossy', 'with --fix: also shrink textures and simplify meshes that are too large')
    .option('--dry-run', 'with --fix: show the repairs, and change nothing')
    .option('-y, --yes', 'with --fix: do not ask before changing a game folder')
    .option(
      '--round-trip',
      'count, by format, the files and members that Paddock reads and writes back unchanged',
    )
    .option('--all', 'show notes, and more places of each finding')
    .option('--json', 'print the result as JSON')
    .action(check);
