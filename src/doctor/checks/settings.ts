import { action, advice } from '../../base/advice.ts';
import { baseName } from '../../base/files.ts';
import { formatNumber, formatList } from '../../base/words.ts';
import { type Options, getOption, optionEntries } from '../../formats/viper/options.ts';
import {
  OPPONENT_KEYS,
  hasVersionLine,
  overriddenEntries,
  tidied,
  valuesIn,
} from '../../install/options/config.ts';
import { MOST_OPPONENTS } from '../../install/options/race.ts';
import { configPath, configStep, readOptionsFile } from '../../install/options/config-file.ts';
import { stockModes } from '../../patches/resolution.ts';
import type { Check, Report } from '../check.ts';

function syntaxFaults(options: Options): string[] {
  const repeated = [...new Set(overriddenEntries(options).map(({ key }) => key))];
  return [
    !hasVersionLine(options) && 'does not begin with "version 1"',
    options.lines.some((line) => !line.endsWith('\r\n')) && 'has lines that do not end in CRLF',
    repeated.length > 0 && `repeats ${formatList(repeated)}`,
  ].filter((flaw) => flaw !== false);
}

function checkSyntax(file: string, options: Options, report: Report): void {
  const flaws = syntaxFaults(options);
  if (flaws.length === 0) return;
  const isFatal = file === 'options.def' && !hasVersionLine(options);
  report({
    code: 'options/syntax',
    severity: isFatal ? 'error' : 'warning',
    file,
    message: `It ${formatList(flaws)}.`,
    effect: isFatal ? 'The game panics as it starts.' : 'The game cuts values short, or ignores them.',
    remedy: 'Rewrite it with "version 1" first, CRLF after every line and each key once.',
    fix: [configStep(file, { tidy: true }, `tidy ${baseName(file)}`)],
  });
}

/** The most opponents that any of the three keys asks for. */
function opponentsIn(options: Options): number {
  const counts = OPPONENT_KEYS.map((key) => parseInt(getOption(options, 'GAME', key) ?? '') || 0);
  return Math.max(valuesIn(options).opponents ?? 0, ...counts);
}

function checkValues(file: string, options: Options, report: Report): void {
  const { videoMode, drawDistanceMetres } = valuesIn(options);
  if (!stockModes[(videoMode ?? 0) - 1]) {
    const isMisplaced = optionEntries(options).some(({ key }) => key.toLowerCase() === 'video_mode');
    const absent = isMisplaced
      ? 'video_mode is set outside [GX], where nothing reads it.'
      : 'video_mode is not set.';
    report({
      code: 'options/video-mode',
      severity: 'note',
      file,
      message: videoMode === undefined ? absent : `video_mode is ${videoMode}, not 1 to 4.`,
      effect: 'The game races at 640x480.',
      remedy: advice`Use ${action('options', { options: { videoMode: 4 } })}.`,
    });
  }
  if (drawDistanceMetres !== undefined) {
    report({
      code: 'options/draw-distance',
      severity: 'note',
      file,
      message: `The track is drawn ${formatNumber(drawDistanceMetres)} m ahead.`,
      effect: 'Scenery appears at that distance. Old "view extenders" overwrite line 92, whatever it holds.',
      remedy: advice`Change it with ${action('options', { options: { drawDistance: 'METRES' } })}.`,
    });
  }
  const opponents = opponentsIn(options);
  if (opponents > MOST_OPPONENTS) {
    report({
      code: 'options/opponents',
      severity: 'error',
      file,
      message: `It asks for ${opponents} opponents, and the game holds ${MOST_OPPONENTS}.`,
      effect: 'The game panics as a race starts.',
      remedy: advice`Use ${action('options', { options: { opponents: MOST_OPPONENTS } })}.`,
      fix: [configStep(file, { opponents: MOST_OPPONENTS }, `set ${MOST_OPPONENTS} opponents`)],
    });
  }
}

export const checkSettings: Check = async ({ game }, report) => {
  const path = await configPath(game);
  const [defaults, config] = await Promise.all(
    ['options.def', path].map((file) => readOptionsFile(game, file)),
  );
  if (defaults) checkSyntax('options.def', defaults, report);
  if (config) checkSyntax(path, config, report);
  // The game lays one file over the other, and each starts in [GLOBAL].
  const lines = [defaults, config].flatMap((options) =>
    options ? ['[GLOBAL]\r\n', ...tidied(options).lines] : [],
  );
  checkValues(path, { lines }, report);
};
