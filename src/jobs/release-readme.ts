import { splitLines } from '../base/text.ts';
import { formatNumber, formatList } from '../base/words.ts';
import type { Dyno } from '../car/dyno/dyno.ts';
import { speedText } from '../car/physics/speed.ts';
import { type Engine, defaultEngine } from '../engine/builds.ts';
import { sharedAsset } from '../engine/car-members.ts';
import { openTrack } from '../engine/track-file.ts';
import type { Archive } from '../formats/viper/archive.ts';
import { lapLength } from '../formats/viper/line.ts';

export interface Credits {
  title?: string;
  author?: string;
  version?: string;
  /** One line for each person or source whose work is used. */
  credits?: readonly string[];
  /** The author's own text: a description, a licence, a history. */
  notes?: string;
}

type Fact = readonly [label: string, value: string | undefined];

export function carFacts(
  { members }: Archive,
  { massKg, drive, peakPower, peakTorque, gears, estimates }: Dyno,
): Fact[] {
  const replaced = [...new Set(members.flatMap(({ name }) => sharedAsset(name)?.role ?? []))];
  return [
    ['Power', `${formatNumber(peakPower.hp)} hp at ${formatNumber(peakPower.rpm)} rpm`],
    ['Torque', `${formatNumber(peakTorque.newtonMetres)} Nm at ${formatNumber(peakTorque.rpm)} rpm`],
    ['Mass', `${formatNumber(massKg)} kg`],
    ['Drive', `${drive} wheels, ${gears.length}-speed`],
    ['Top speed', `about ${speedText(estimates.topSpeed)}, simulated`],
    ['Replaces, for every car in its races', formatList(replaced)],
  ];
}

export function trackFacts(archive: Archive): Fact[] {
  const line = openTrack(archive).get('centre');
  return [['Length', line && `${formatNumber(lapLength(line))} m`]];
}

const BY_HAND = {
  car: (file: string) => [
    `Copy ${file} into the game's Data folder, beside viper.car, and pick it in the vehicle list on the Hacks screen.`,
    'Do not rename the file: the game finds everything in it by that name.',
  ],
  track: (file: string) => [
    `${file} takes the place of one of the game's eight tracks, so install it with a track manager, which keeps the original.`,
    'The .stp is its picture for the track menu.',
  ],
};

export const howToInstall = (kind: 'car' | 'track', file: string): string[] => [
  ...BY_HAND[kind](file),
  'Or give this zip to Paddock: paddock install ZIP --game FOLDER',
];

/**
 * With Windows line ends. Facts without a value, and sections without a line, are left out.
 * The installer takes a track's menu name from the `Name:` line.
 */
export function readmeText(
  about: Credits & { type: string; engine: Engine; facts: readonly Fact[] },
  sections: Record<string, readonly string[]>,
): string {
  const { title, type, author, version, engine, facts, notes = '', credits = [] } = about;
  const needs =
    engine === defaultEngine
      ? 'any version of the game'
      : `${engine.name}, or a game patched for as many vertices`;
  const head: Fact[] = [
    ['Name', title],
    ['Type', type],
    ['Author', author],
    ['Version', version],
    ['Needs', needs],
    ...facts,
  ];
  const all = { Notes: notes.trim() ? splitLines(notes.trim()) : [], ...sections, Credits: credits };
  return [
    ...head.flatMap(([label, value]) => (value ? `${label}: ${value.replace(/\s+/g, ' ')}` : [])),
    ...Object.entries(all).flatMap(([heading, lines]) =>
      lines.length > 0 ? ['', heading, '-'.repeat(heading.length), ...lines] : [],
    ),
    '',
  ].join('\r\n');
}
