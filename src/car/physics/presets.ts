/** The `.cf`'s `torque_balance` for each choice of driven wheels. */
export const torqueBalances = { front: 0, rear: 1, all: 0.5 };

export type Drive = keyof typeof torqueBalances;

export const driveAliases: Record<string, Drive> = {
  fwd: 'front',
  rwd: 'rear',
  awd: 'all',
  '4wd': 'all',
  '4x4': 'all',
};

/** A kind of car, which supplies whatever the user's figures leave out. */
export interface Preset {
  massKg: number;
  powerHp: number;
  powerRpm: number;
  redline: number;
  cylinders: number;
  drive: Drive;
  gears: number;
  frontWeightPercent: number;
  dragCoefficient: number;
  /** 1 is sprung like the Viper. */
  sportiness: number;
}

// prettier-ignore
export const presets = {
  sports:    { massKg: 1400, powerHp: 400, powerRpm: 6200, redline: 7000, cylinders: 8,  drive: 'rear',  gears: 6, frontWeightPercent: 49, dragCoefficient: 0.34, sportiness: 1 },
  hatchback: { massKg: 1100, powerHp: 160, powerRpm: 6000, redline: 6800, cylinders: 4,  drive: 'front', gears: 5, frontWeightPercent: 60, dragCoefficient: 0.33, sportiness: 0.8 },
  saloon:    { massKg: 1550, powerHp: 250, powerRpm: 5800, redline: 6500, cylinders: 6,  drive: 'rear',  gears: 5, frontWeightPercent: 53, dragCoefficient: 0.3,  sportiness: 0.75 },
  muscle:    { massKg: 1650, powerHp: 425, powerRpm: 5000, redline: 6000, cylinders: 8,  drive: 'rear',  gears: 4, frontWeightPercent: 55, dragCoefficient: 0.42, sportiness: 0.7 },
  rally:     { massKg: 1230, powerHp: 300, powerRpm: 6000, redline: 7000, cylinders: 4,  drive: 'all',   gears: 6, frontWeightPercent: 55, dragCoefficient: 0.38, sportiness: 0.8 },
  truck:     { massKg: 2300, powerHp: 300, powerRpm: 4400, redline: 5200, cylinders: 8,  drive: 'all',   gears: 5, frontWeightPercent: 56, dragCoefficient: 0.45, sportiness: 0.7 },
  racer:     { massKg: 1100, powerHp: 600, powerRpm: 7600, redline: 8400, cylinders: 12, drive: 'rear',  gears: 6, frontWeightPercent: 45, dragCoefficient: 0.4,  sportiness: 1.3 },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof presets;
export const presetNames = Object.keys(presets) as PresetName[];
