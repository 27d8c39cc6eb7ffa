import { PaddockError } from '../base/error.ts';
import { signature } from '../engine/signature.ts';
import { METRES_PER_INCH } from '../engine/units.ts';
import type { BallSettings, Patch } from './patch.ts';
import { Mismatch, type Program, isWithin } from './program.ts';
import { float } from './x86.ts';

type Setting = keyof BallSettings;

/** The ranges are those that vrmod offers. `unit` is what the game stores for a setting of 1. */
export const ballSettings = {
  cooldownSeconds: { label: 'cooldown', stock: 2, least: 0.05, most: 5, unit: 1 },
  speed: { label: 'speed', stock: 1, least: 0.25, most: 15, unit: Math.fround(31.111111) },
  size: { label: 'size', stock: 1, least: 0.25, most: 10, unit: 18 },
  aheadMetres: { label: 'ahead', stock: 3.5, least: 0, most: 30, unit: 1 },
  upMetres: { label: 'up', stock: 0.5, least: -2, most: 10, unit: 1 },
} as const satisfies Record<Setting, unknown>;

const settings = Object.keys(ballSettings) as Setting[];
const STOCK_RADIUS_METRES = ballSettings.size.unit * METRES_PER_INCH;

/** Where each setting's float lies. */
function findConstants(program: Program): Record<Setting, number> {
  const first = (hex: string, start: number, end: number) => {
    const [at] = program.find(signature(hex), { start, end });
    if (at === undefined) throw new Mismatch(`${hex} is not where it should be`);
    return at;
  };
  const after = (anchor: number, reach: number, hex: string) =>
    program.only(signature(hex), { start: anchor, end: anchor + reach }) + signature(hex).length;
  const namedAt = (operand: number) => program.offsetOf(program.u32(operand));

  const cooldown = program.only(signature('D8 9B 78 04 00 00'));
  const speed = first('D8 83 38 02 00 00', cooldown, program.code.end);
  const ballTag = program.only(signature('C7 44 24 00 4C 4C 41 42'));
  return {
    cooldownSeconds: namedAt(first('D8 25', cooldown - 24, cooldown) + 2),
    speed: namedAt(first('D8 0D', speed - 12, speed) + 2),
    size: after(ballTag, 0x80, '6A 40 C7 44 24 28'),
    aheadMetres: namedAt(after(speed, 0x120, '8B 44 24 18 D8 05')),
    upMetres: namedAt(after(speed, 0x120, 'D9 45 28 D8 05')),
  };
}

function expectInRange(ball: BallSettings): void {
  for (const setting of settings) {
    const { label, least, most, stock } = ballSettings[setting];
    const value = ball[setting] ?? stock;
    if (!(value >= least && value <= most)) {
      throw new PaddockError(`The ball's "${label}" must be ${least} to ${most}, not ${value}.`, {
        code: 'option/out-of-range',
      });
    }
  }
}

/** A larger ball starts further out by as much as it grew, to stay clear of the car and the road. */
function withClearance(ball: BallSettings): BallSettings {
  if (ball.size === undefined || ball.size <= 1) return ball;
  const growth = (ball.size - 1) * STOCK_RADIUS_METRES;
  return {
    ...ball,
    aheadMetres: ball.aheadMetres ?? ballSettings.aheadMetres.stock + growth,
    upMetres: ball.upMetres ?? ballSettings.upMetres.stock + growth,
  };
}

/** A float32 holds seven digits, so rounding to those gives back the figure that was typed. */
const asTyped = (value: number) => Number(value.toPrecision(7));

/** The request that gives these values, without the starting place where that only follows from the size. */
function requestFor(values: Required<BallSettings>): BallSettings {
  const implied = withClearance({ size: values.size });
  const isImplied = (setting: Setting) =>
    (setting === 'aheadMetres' || setting === 'upMetres') &&
    values[setting] === asTyped(implied[setting] ?? ballSettings[setting].stock);
  return Object.fromEntries(settings.filter((each) => !isImplied(each)).map((each) => [each, values[each]]));
}

export const hornBall: Patch = {
  id: 'ball',
  title: 'tune the horn ball',
  extra: 'ball',
  examine(program) {
    const constants = findConstants(program);
    const read = (setting: Setting) =>
      asTyped(program.view.getFloat32(constants[setting], true) / ballSettings[setting].unit);
    const values = Object.fromEntries(settings.map((each) => [each, read(each)])) as Required<BallSettings>;
    const changed = settings.filter((each) => values[each] !== ballSettings[each].stock);
    const detail = changed.map((each) => `${ballSettings[each].label} ${values[each]}`).join(', ');
    // The throw reads each float in several places, so pointing one of them at a new float leaves the rest stock.
    const isRepointed = settings.some((each) => isWithin(program.slack('.rdata'), constants[each]));
    return {
      state: isRepointed ? 'faulty' : changed.length > 0 ? 'patched' : 'stock',
      detail: isRepointed ? `${detail}, in only part of the throw` : detail || undefined,
      extras: { ball: requestFor(values) },
      apply({ ball = {} }) {
        expectInRange(ball);
        const wanted = withClearance(ball);
        for (const setting of settings) {
          const value = wanted[setting];
          if (value !== undefined)
            program.put(constants[setting], float(asTyped(value) * ballSettings[setting].unit));
        }
      },
    };
  },
};
