import { PaddockError, describePlace } from '../../base/error.ts';
import { formatCount, formatList } from '../../base/words.ts';
import type { CheckOptions } from '../../check/check.ts';
import { bySeverity, isError } from '../../check/finding.ts';
import { type Engine, defaultEngine } from '../../engine/builds.ts';
import { checkOptionsFor } from '../../install/mods/check-options.ts';
import type { Plan } from '../../install/plan.ts';
import { type Checked, allFindings, mergeChecked } from '../../jobs/check-files.ts';
import { checkGame } from '../../jobs/check-game.ts';
import type { RepairNote } from '../../jobs/fix.ts';
import { checkPodFolder } from '../../jobs/pod/inventory.ts';
import { fixTargets } from '../../node/check/fix.ts';
import { checkTargets } from '../../node/check/run.ts';
import { type Group, type Target, findTargets } from '../../node/check/targets.ts';
import type { Command, Result } from '../command.ts';
import { withEditionOption } from '../edition.ts';
import { engineOption } from '../engine.ts';
import { findingsText, insidePack, roundTripText, tally } from '../findings.ts';
import { carryOut, gameFrom, type GameOptions } from '../game.ts';
import { inventoryText } from '../pod-reports.ts';
import type { DefineCommand } from '../program.ts';
import { print, printAside, terminal } from '../terminal.ts';

interface Options extends GameOptions, Pick<CheckOptions, 'edition'> {
  engine?: Engine;
  fix?: boolean;
  lossy?: boolean;
  all?: boolean;
  roundTrip?: boolean;
}

const PROGRESS_LINES = 10;

/** Rewrites one line on a terminal; elsewhere prints a few. */
function progressOf(total: number): (done: number) => void {
  const every = Math.max(PROGRESS_LINES, Math.ceil(total / PROGRESS_LINES));
  return (done) => {
    const text = `Checked ${done} of ${total}...`;
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? text : ''}`);
    else if (done % every === 0) printAside(text);
  };
}

interface Outcome extends Checked {
  /** The build that the files were judged for. */
  engine: string;
  repairs: RepairNote[];
}

async function fix(targets: readonly Target[], results: Checked[], options: Options): Promise<RepairNote[]> {
  const applyInGame = async (game: string, plan: Plan) =>
    (await carryOut(await gameFrom({ ...options, game }), () => plan, options)).applied;
  const repairs = await fixTargets(targets, results, { ...options, applyInGame }, terminal);
  for (const repair of options.json ? [] : repairs) {
    const verb = !repair.isDone ? 'cannot fix' : options.dryRun ? 'would fix' : 'fixed';
    print(`${verb} ${describePlace(repair)}: ${repair.message} [${repair.code}]`);
  }
  return repairs;
}

async function checkGroup({ game, targets }: Group, options: Options): Promise<Outcome> {
  const ofGame = game && (await checkOptionsFor(game));
  const engine = options.engine ?? ofGame?.engine ?? defaultEngine;
  const forGroup = { ...options, ...ofGame, engine };
  const worker = new URL('./check.worker.js', import.meta.url);
  const results = await checkTargets(targets, forGroup, worker, progressOf(targets.length));
  const repairs = options.fix ? await fix(targets, results, forGroup) : [];

  const checked = mergeChecked(
    results.map((result, index) =>
      targets[index].kind === 'pack' ? { ...result, findings: result.findings.map(insidePack) } : result,
    ),
  );
  const ofFolder = game ? await checkGame(game, checked.modIndexes) : [];
  return {
    ...checked,
    findings: [...allFindings(checked), ...ofFolder],
    engine: checked.podFileCount === checked.fileCount ? 'POD' : engine.name,
    repairs,
  };
}

async function check(paths: string[], options: Options, command: Command): Promise<Result> {
  if (options.lossy && !options.fix) command.error('error: --lossy only makes sense with --fix');
  const { groups, podGames } = await findTargets(paths);
  const outcomes: Outcome[] = [];
  for (const group of groups) outcomes.push(await checkGroup(group, options));
  const podFolders = await Promise.all(podGames.map((game) => checkPodFolder(game, options)));
  const checked = mergeChecked([...outcomes, ...podFolders]);
  if (checked.fileCount === 0) {
    const remedy = 'Give a track, a car, another game file, or a pack or folder that holds some.';
    throw new PaddockError('There is nothing to check here.', {
      code: 'check/nothing-to-check',
      file: paths.join(', '),
      remedy,
    });
  }
  const findings = bySeverity(checked.findings);
  const judgedFor = outcomes.filter(({ fileCount }) => fileCount > 0).map(({ engine }) => engine);
  const engine = formatList([...new Set([...judgedFor, ...podFolders.map(() => 'POD')])]);
  const repairs = options.fix ? outcomes.flatMap((each) => each.repairs) : undefined;
  const roundTrips = options.roundTrip ? checked.roundTrips : undefined;
  const inventory = podFolders.length > 0 ? podFolders.flatMap((each) => each.inventory) : undefined;
  const shown = findings.filter(({ severity }) => options.all || severity !== 'note');
  const hint = shown.length < findings.length ? ' Add --all to see the notes.' : '';
  const verdict = findings.length > 0 ? tally(findings) : 'nothing found';
  return {
    json: { engine, files: checked.fileCount, findings, repairs, inventory, roundTrips },
    text: [
      roundTrips?.length ? `${roundTripText(roundTrips)}\n` : undefined,
      ...podFolders.map((folder) => `${inventoryText(folder.inventory)}\n`),
      shown.length > 0 && `${repairs?.length ? '\n' : ''}${findingsText(shown, options.all)}\n`,
      `Checked ${formatCount(checked.fileCount, 'file')} for ${engine}: ${verdict}.${hint}`,
    ],
    hasFailed: findings.some(isError),
  };
}

export const define: DefineCommand = (command) =>
  withEditionOption(command)
    .description('say what would crash or misbehave in the game, where, and the remedy')
    .argument('<paths...>', 'files, packs, unpacked folders, folders of mods, or a game folder')
    .addOption(engineOption("the build to judge for, if not the game folder's own or else the strictest"))
    .option('--fix', 'repair what has one right answer, keeping a backup, and check again; not inside packs')
    .option('--lossy', 'with --fix: also shrink textures and simplify meshes that are too large')
    .option('--dry-run', 'with --fix: show the repairs, and change nothing')
    .option('-y, --yes', 'with --fix: do not ask before changing a game folder')
    .option(
      '--round-trip',
      'count, by format, the files and members that Paddock reads and writes back unchanged',
    )
    .option('--all', 'show notes, and more places of each finding')
    .result(check);
