// How the studio names the options and actions that a remedy refers to. It names only controls that it has.
import { type Advice, type Wording, commandWording, worded } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import type { ProjectOption } from '../../base/project-options.ts';
import type { Remark } from '../../base/reporter.ts';
import { tuningLabel } from '../../jobs/studio/tuning-labels.ts';
import { PAGE_REMEDIES } from './remedies.ts';

/** The control for each option that has one outside a project's groups of fields. */
const CONTROLS: Partial<Record<string, string>> = {
  ai: '“Have the AI drive this car too”',
  anyBuild: '“Patch this unknown build anyway”',
  credit: '“Who made it”',
  dpiAware: '“Tell Windows not to scale the game”',
  drawDistance: '“Draw distance”',
  elevation: '“Heights”',
  force: '“Install in spite of errors”',
  game: 'the studio',
  liftBlack: '“Black in textures”',
  liftBlackAll: '“Repair add-ons too”',
  longCarList: 'the extra for a longer list of cars',
  map: '“Map”',
  maxVerts: '“Vertices in a mesh”',
  mode: '“Screen size”',
  online: '“Fetch them online”',
  only: 'the tick boxes',
  opponents: '“Opponents”',
  pace: '“AI pace”',
  part: '“Part”',
  skip: "that repair's tick box",
  slot: 'the list beside the track',
  track: '“Track”',
  unskip: "that repair's tick box",
  videoMode: '“Video mode”',
  with: 'the WINE environment variable',
};

/** Where in the studio each action is done. The others exist only as commands. */
const PLACES: Partial<Record<string, string>> = {
  'car build': 'the car wizard',
  'car disable': '“Disable” on the Changes page',
  'car dyno': "the dyno beside the editor's Tuning tab",
  'car enable': '“Enable” on the Changes page',
  'car lods': "“Make the levels again” in the car's Paints tab",
  'car paint': "the car's Paints or Liveries tab",
  'car picture': "the car's Paints tab",
  'car rename': '“Make a renamed copy” in the editor',
  'car set': "the editor's Tuning tab",
  check: "the editor's Check panel",
  convert: '“Replace…” in the editor',
  crash: 'the Crash explainer',
  doctor: 'the Doctor page',
  drivers: 'the AI drivers page',
  info: 'the editor',
  install: '“Install…” in the editor',
  options: 'the Options page',
  patch: 'the Patches page',
  'pod cars': "the table of the game's car list, which opens from the library",
  'pod circuits': 'the table of CIRCUITS.BIN, which opens from the library',
  'pod physics': "the editor's Fields tab",
  'pod setup': "the editor's Fields tab",
  race: '“Race it” in the editor',
  release: 'the League page',
  status: 'the Changes page',
  'track build': 'the track designer',
  'track lines': '“New racing lines” in the editor',
  'track surface': '“Change the surface” in the editor',
  undo: '“Undo” on the Changes page',
  uninstall: '“Uninstall” on the Changes page',
};

/** A value in capitals, such as METRES, only stands for one. */
const withValue = (control: string, value?: string | number | boolean) =>
  value === undefined || value === true || /^[A-Z]/.test(String(value))
    ? control
    : `${control} ${value === false ? 'turned off' : `set to ${value}`}`;

export const pageWording: Wording = {
  field: ({ field }) => `“${tuningLabel(field)}”`,
  option: (reference) =>
    CONTROLS[reference.option] ?? `the command's \`${commandWording.option(reference)}\``,
  action(reference) {
    const { action, options = {} } = reference;
    const place = PLACES[action] ?? PLACES[action.split(' ', 2).join(' ')];
    // “Replace…” has no options.
    if (!place || (action === 'convert' && reference.options))
      return `the command ${commandWording.action(reference)}`;
    const name = Object.keys(options).find((each) => each in CONTROLS);
    if (!name) return place;
    // The page lists video modes by their sizes, not their numbers.
    const control = withValue(
      CONTROLS[name] ?? name,
      name === 'videoMode' || name === 'unskip' || options[name],
    );
    return `${control} on ${place}`;
  },
};

/** For a page that edits a project. An option that has no control is set in the project's file. */
export const wordingOf = (options: readonly ProjectOption[]): Wording => ({
  ...pageWording,
  option(reference) {
    const declared = options.find(({ name }) => name === reference.option);
    if (!declared) return pageWording.option(reference);
    const control = declared.group
      ? `“${declared.label}”`
      : (CONTROLS[declared.name] ?? `the project file's "${declared.path.join('.')}"`);
    return withValue(control, reference.value);
  },
});

export const remedyForPage = (code: string, remedy: Advice = '', wording = pageWording): string =>
  remedy && worded(PAGE_REMEDIES[code] ?? remedy, wording);

export const forPage = ({ text, code, remedy }: Remark, wording?: Wording): string =>
  `${text} ${remedyForPage(code, remedy, wording)}`.trimEnd();

export const describeForPage = (
  { problem, code, advice, details }: PaddockError,
  wording?: Wording,
): string => new PaddockError(problem, { ...details, remedy: remedyForPage(code, advice, wording) }).message;
