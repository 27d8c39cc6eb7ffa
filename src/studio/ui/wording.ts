// How the studio names the options and actions that a remedy refers to.
import { type Wording, commandWording } from '../../base/advice.ts';
import type { ProjectOption } from '../../base/project-options.ts';
import { type Remark, describeRemark } from '../../base/reporter.ts';
import { capitalised } from '../../base/words.ts';

/** The labels of controls that do not go by their option's name. */
const LABELS: Partial<Record<string, string>> = {
  anyBuild: 'Patch this unknown build anyway',
  dpiAware: 'Tell Windows not to scale the game',
  force: 'Install in spite of errors',
  keep: 'Keep the extras that are applied now',
  liftBlack: 'Black in textures',
  liftBlackAll: 'Black in textures',
  longCarList: 'Show 17 cars',
  maxVerts: 'Vertices in a mesh',
  mode: 'Screen size',
  only: 'the tick boxes',
};

/** Where in the studio each action is done. The others exist only as commands. */
const PLACES: Partial<Record<string, string>> = {
  'car build': 'the car wizard',
  'car disable': '“Disable” on the Changes page',
  'car dyno': "the editor's Tuning tab",
  'car enable': '“Enable” on the Changes page',
  'car set': "the editor's Tuning tab",
  check: "the editor's Check panel",
  convert: '“Replace” in the editor',
  crash: 'the Crash page',
  doctor: 'the Doctor page',
  info: 'the editor',
  install: 'the Install page',
  options: 'the Options page',
  pack: 'the editor',
  patch: 'the Patches page',
  pod: 'the editor',
  status: 'the Changes page',
  'track build': 'the track designer',
  undo: 'the Changes page',
  unpack: 'the editor',
};

function control(name: string, value?: string | number | true, declared?: string): string {
  const label =
    declared ?? LABELS[name] ?? capitalised(name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
  const named = label.startsWith('the ') ? label : `“${label}”`;
  // A value in capitals, such as METRES, only stands for one.
  return value === undefined || value === true || /^[A-Z]/.test(String(value))
    ? named
    : `${named} (${value})`;
}

export const pageWording: Wording = {
  option: ({ option, value }) => control(option, value),
  action(reference) {
    const place = PLACES[reference.action] ?? PLACES[reference.action.split(' ')[0]];
    if (!place) return `the command ${commandWording.action(reference)}`;
    const setting = Object.entries(reference.options ?? {}).find(
      ([name]) => name !== 'keep' && name !== 'game',
    );
    return setting ? `${control(...setting)} on ${place}` : place;
  },
};

/** For a page that has a field for each of a project's options. */
export const wordingOf = (options: readonly ProjectOption[]): Wording => ({
  ...pageWording,
  option: ({ option, value }) => control(option, value, options.find(({ name }) => name === option)?.label),
});

export const forPage = (remark: Remark): string => describeRemark(remark, pageWording);
