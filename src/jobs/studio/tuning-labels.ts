// The fields of a car's physics go by short names that modders know from other tools. These are their labels.
import { capitalised, camelToWords } from '../../base/words.ts';

const LABELS: Partial<Record<string, string>> = {
  mx: 'Pitch inertia',
  my: 'Yaw inertia',
  mz: 'Roll inertia',
  power_max: 'Peak power',
  power_rpm: 'Peak power at',
  torque_max: 'Peak torque',
  torque_rpm: 'Peak torque at',
  num_gears: 'Number of gears',
  cm_height: 'Centre of mass height',
  cp_height: 'Centre of pressure height',
  cp_long: 'Centre of pressure along the car',
  fbrake1: 'Least front brake force',
  rbrake1: 'Least rear brake force',
  fbrake2: 'Greatest brake force',
  rbrake2: 'Greatest rear brake force',
};

/** Applied in turn to any other name. */
const EXPANSIONS: [short: RegExp, long: string][] = [
  [/^setup\./, ''],
  [/(clearance|end_ratio|springs|bump|rebound|sway|camber|toe|spoiler)1$/, '$1, slider at start'],
  [/(clearance|end_ratio|springs|bump|rebound|sway|camber|toe|spoiler)2$/, '$1, slider at end'],
  [/^f(?!ront|uel|inal)/, 'front '],
  [/^r(?!ear|edline|olling)/, 'rear '],
  [/^cdiff/, 'centre diff'],
  [/diff_stiff/, 'differential stiffness'],
  [/rear_end_ratio/, 'final drive'],
  [/^trans_/, 'gearbox '],
  [/^lat_/, 'sideways '],
  [/^vert_/, 'vertical '],
  [/_mult/, ' factor'],
  [/_add/, ' added'],
  [/_|(?<=[a-z])(?=\d+$)/g, ' '],
];

export const tuningLabel = (name: string): string =>
  LABELS[name] ??
  capitalised(camelToWords(EXPANSIONS.reduce((text, [short, long]) => text.replace(short, long), name)));
