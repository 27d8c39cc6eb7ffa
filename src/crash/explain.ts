import { type Advice, advice, option } from '../base/advice.ts';
import type { Remark } from '../base/reporter.ts';
import { PaddockError } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { Game } from '../install/game.ts';
import { engineIfAny } from '../install/patching/original.ts';
import type { Program } from '../patches/program.ts';
import { STOCK_ROWS } from '../patches/edge-tables.ts';
import { patchStatuses } from '../patches/rebuild.ts';
import { menuModes } from '../patches/resolution.ts';
import { hexAddress } from '../patches/symbols.ts';
import { explainFault, oversizedMesh, unknownCrash } from './faults.ts';
import { type Frame, nameFrames } from './frames.ts';
import { withoutHarmless } from './harmless.ts';
import { type Log, parseLog } from './log.ts';
import { type Explanation, explainLine } from './messages.ts';
import { type Suspect, findSuspects } from './suspects.ts';

export interface Cause {
  /** Stable, as in `video-memory`; `unknown` where nothing fits. */
  code: string;
  /** What the log says. */
  evidence: string;
  cause: string;
  remedy: Advice;
  /** Empty without a game folder, and where no mod is to blame. */
  suspects: Suspect[];
}

export interface CrashReport {
  logs: string[];
  /** `none` if the log records no crash, though it may still show why the game gave up. */
  kind: 'panic' | 'fault' | 'none';
  headline: string;
  /** The likeliest first. */
  causes: Cause[];
  frames: Frame[];
  /** Given only where the cause is not known. */
  lastLines: string[];
  notes: Remark[];
}

type Match = Explanation & { evidence: string };

/** Further back, a message that the game outlived says little about its end. */
const RECENT_LINES = 8;

function headlineOf({ panic, fault }: Log): string {
  if (panic !== undefined) return `The game stopped itself: ${panic}`;
  if (!fault) return 'No crash is recorded.';
  const task = fault.task === undefined ? '' : ` in task ${fault.task}`;
  return `The game crashed${task}: ${fault.exception} at ${hexAddress(fault.address)}`;
}

/** A panic ranks first, then a fault with its frames, then the last lines, latest first. */
function explanationsFor(
  { panic, fault }: Log,
  recent: string[],
  frames: Frame[],
  program?: Program,
): Match[] {
  const fromLine = (evidence: string, earlier: string[]) => {
    const explanation = explainLine(evidence, earlier);
    return explanation && { ...explanation, evidence };
  };
  const modes = program && unlessRefused(() => menuModes(program));
  const hasTallMode = modes?.some(({ height }) => height > STOCK_ROWS);
  const known = fault && explainFault({ ...fault, frames, build: program?.engine.build, hasTallMode });
  const explanations = [
    panic !== undefined && fromLine(panic, recent),
    known && {
      ...known,
      evidence: `${fault.exception} ${frames[0]?.name ? `in ${frames[0].name}` : `at ${hexAddress(fault.address)}`}`,
    },
    ...recent.map((line, index) => fromLine(line, recent.slice(0, index))).reverse(),
  ].filter((explanation) => typeof explanation === 'object');
  // A failed lookup is logged twice, in different words.
  const repeats = (a: Match, b: Match) => a.code === b.code || (a.blame === 'named' && a.named === b.named);
  return explanations.filter(
    (explanation, index) => !explanations.slice(0, index).some((earlier) => repeats(earlier, explanation)),
  );
}

function notesOn(log: Log, frames: readonly Frame[], program?: Program): Remark[] {
  const isCrash = log.panic !== undefined || log.fault !== undefined;
  return [
    log.isFull && { code: 'crash/log-full', text: 'The log reached its size limit, so its end is missing.' },
    !isCrash && {
      code: 'crash/logs-emptied',
      text: 'The game empties its logs whenever it starts, so read them before starting it again.',
    },
    !program &&
      frames.some(({ name }) => !name) && {
        code: 'crash/frames-unnamed',
        text: 'Some frames have no name.',
        remedy: advice`To name the frames, give ${option('game')} a folder with the build that crashed.`,
      },
    frames.length > 1 && {
      code: 'crash/callers-guessed',
      text: 'The game guesses the callers, so the list may skip some or hold stale ones.',
    },
  ].filter((note) => note !== false);
}

/** An address means something only in the build that crashed. */
function couldHaveWritten({ engine }: Program, { isFromExe }: Log): boolean {
  return isFromExe === undefined || isFromExe === (engine.build === 'exe-1.0');
}

function expectText({ name, bytes }: NamedFile): void {
  // Logs have stray NULs, and UTF-16 has many, but neither has other control codes in any number.
  const sample = bytes.subarray(0, 4096);
  if (sample.filter((byte) => byte > 0 && byte < 9).length <= sample.length / 200) return;
  throw new PaddockError('This is not a log.', {
    code: 'crash/not-a-log',
    file: name,
    remedy: "Give the game's log.log or except.log.",
  });
}

/** What ended the game, from its logs. With `game`, frames are named and the add-ons are searched. */
export async function explainCrash(logs: readonly NamedFile[], game?: Game): Promise<CrashReport> {
  logs.forEach(expectText);
  const log = parseLog(logs.map(({ bytes }) => bytes));
  const engine = game && (await engineIfAny(game));
  const program = engine && couldHaveWritten(engine, log) ? engine : undefined;
  const frames = nameFrames(log, program);
  // The modern engine reports at length after the line that says why it will not start.
  const refusal = log.messages.find((line) => line.includes('standalone: FAIL: '));
  const recent = refusal ? [refusal] : withoutHarmless(log.messages).slice(-RECENT_LINES);
  const kind = log.panic !== undefined ? 'panic' : log.fault ? 'fault' : 'none';

  const withSuspects = async (explanation: Match): Promise<Cause> => {
    const { code, evidence, cause, remedy } = explanation;
    const suspects = game ? await findSuspects(game, explanation, engine?.engine) : [];
    return { code, evidence, cause, remedy, suspects };
  };
  const explanations = explanationsFor(log, recent, frames, program);
  const applied = (program ? patchStatuses(program) : []).filter(({ state }) => state === 'patched');
  const repaired = explanations.filter(({ repair }) => applied.some(({ id }) => id === repair));
  const causes = await Promise.all(
    explanations.filter((explanation) => !repaired.includes(explanation)).map(withSuspects),
  );
  const isUnknown = causes.length === 0 && kind !== 'none';
  if (isUnknown) {
    const evidence = log.panic ?? log.fault?.exception ?? '';
    const mesh = kind === 'fault' ? await withSuspects({ ...oversizedMesh, evidence }) : undefined;
    causes.push(mesh?.suspects.length ? mesh : await withSuspects({ ...unknownCrash, evidence }));
  }
  return {
    logs: logs.map(({ name }) => name),
    kind,
    headline: headlineOf(log),
    causes,
    frames,
    lastLines: isUnknown ? recent : [],
    notes: [
      ...repaired.map(({ repair }) => ({
        code: 'crash/already-repaired',
        text: `This looks like the crash that "${repair}" prevents, but the engine has that repair: the log is older, or the cause is another.`,
      })),
      ...notesOn(log, frames, program),
    ],
  };
}
