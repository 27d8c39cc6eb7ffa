// The core words its advice for the command. This points it at the studio's own controls.
import { capitalised } from '../../base/words.ts';

/** The label of the control that stands for each flag. */
const CONTROLS: Partial<Record<string, string>> = {
  'any-build': 'Patch this unknown build anyway',
  'dpi-aware': 'Tell Windows not to scale the game',
  'draw-distance': 'Draw distance',
  fix: 'Fix',
  force: 'Install in spite of errors',
  'lift-black': 'Black in textures',
  'long-car-list': 'Show 17 cars',
  'max-verts': 'Vertices in a mesh',
  mode: 'Screen size',
  opponents: 'Opponents',
  revert: 'Revert',
  'video-mode': 'Video mode',
};

const PAGES: Partial<Record<string, string>> = { patch: 'Patches', options: 'Options', doctor: 'Doctor' };

const QUOTED_COMMAND =
  /(\b[Rr]un )?["`]paddock (patch|options|doctor)(?: --keep)?(?: --([\w-]+)(?: (\w+))?)?["`]/g;

/** `Run "paddock options --opponents 15"` as `Use “Opponents” (15) on the Options page`. */
function controlOnPage(whole: string, run?: string, command = '', flag?: string, value = ''): string {
  if (flag && !CONTROLS[flag]) return whole;
  const verb = run && (run === capitalised(run) ? 'Use ' : 'use ');
  const control = flag && `“${CONTROLS[flag]}”${/^\d/.test(value) ? ` (${value})` : ''} on `;
  return `${verb ?? ''}${control ?? ''}the ${PAGES[command]} page`;
}

const REWORDINGS: [advice: RegExp, forPage: string][] = [
  [/`paddock check` lists every problem; --force/, `“${CONTROLS.force}”, under More choices,`],
  [/add --any-build/, `tick “${CONTROLS['any-build']}”`],
  [/add --skip \S+(?=\.)/, 'untick that repair'],
  [/Add --keep/, 'Tick “Keep the extras that are applied now”'],
  [/, or --lift-black-all for add-ons too/, ''],
  [/ --slot chooses another\./, ''],
  [/ with --slot\b/, ''],
  // A POD pack has no boxes to tick.
  [/(?<!the folder of one) with --only\b/, ' by unticking the others'],
  [/name a log file/, 'choose a log'],
];

/** Any other flag has no control, and is named as the command's. A quoted command says that by itself. */
const BARE_FLAG = /(["`])paddock [^"`]*\1|(?<=[a-z;] )--[a-z][a-z-]*(?=[ ,.])/g;

export function forPage(text: string): string {
  return REWORDINGS.reduce((reworded, [advice, words]) => reworded.replace(advice, words), text)
    .replace(QUOTED_COMMAND, controlOnPage)
    .replace(BARE_FLAG, (found, quote?: string) => (quote ? found : `the command's ${found}`));
}

/** Without what it says of flags, for a page that shows a field for each. */
export function withoutFlags(text: string): string {
  const clauses = text
    .replace(/, as in --[\w-]+ \d+/g, '')
    .split(/(?<=[.;]) /)
    .filter((clause) => !/(^| )--[a-z]/.test(clause));
  return clauses.join(' ').replace(/;$/, '.') || text;
}
