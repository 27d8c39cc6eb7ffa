import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { silent } from '../../src/base/reporter.ts';
import { dynoFile } from '../../src/car/dyno/dyno.ts';
import { completeSpecification } from '../../src/car/physics/specification.ts';
import { derivePhysics } from '../../src/car/physics/derive.ts';
import { presetNames } from '../../src/car/physics/presets.ts';
import { readFigure, splitList } from '../../src/car/units.ts';
import { checkFile } from '../../src/check/check.ts';
import { dragForce, roadSpeed } from '../../src/engine/car-power.ts';
import { resolveSetup } from '../../src/engine/car-setup.ts';
import { tyreRadius, wheelPlaces } from '../../src/engine/car-wheels.ts';
import { physicsFormat } from '../../src/formats/viper/physics.ts';
import { builtInSetup, setupFormat } from '../../src/formats/viper/setup.ts';
import { upgradesFormat } from '../../src/formats/viper/upgrades.ts';

const axle = { track: 1.55, tyreRadius: 0.32, tyreWidth: 0.24 };
const chassis = {
  length: 4.4,
  width: 1.85,
  height: 1.1,
  wheelbase: 2.5,
  clearance: 0.12,
  front: axle,
  rear: axle,
};
const physicsOf = (options) => derivePhysics(completeSpecification(options, silent), chassis);
const fileOf = (physics) => ({ name: 'test.cf', bytes: physicsFormat.toFile(physics) });

/** The Viper's figures, as far as they are known. */
// prettier-ignore
const viper = {
  ...physicsOf({}),
  power_max: 450, power_rpm: 5200, torque_max: 490, torque_rpm: 3700, redline: 6000,
  gear_ratio1: 0, num_gears: 6, rear_end_ratio1: 2.7, rear_end_ratio2: 4.7,
  wheelbase: 96.2, ftrack: 61.6, rtrack: 62.6, fground_clearance1: 5, rground_clearance1: 5,
  ftyre_width: 275, ftyre_aspect: 40, ftyre_rim: 17, rtyre_width: 335, rtyre_aspect: 35, rtyre_rim: 17,
  frontal_area: 19.3, drag_coefficient: 0.35, fspoiler2: -0.8, rspoiler2: -1, rolling_resistance: 0.42,
};

describe('figures', () => {
  const mass = { unit: 'kg', range: [100, 20_000] };
  it.each([
    '1250 kg',
    '1250KG',
    ' 1,250 kg',
    '1.250 kg',
    '1 250 kg',
    "1'250 kg",
    '1.25 t',
    '1,25 t',
    '1,250.0 kg',
    '1.250,0 kg',
    '2755.78 lbs.',
    '1,250 kg (2,756 lb)',
  ])('reads %s', (text) => expect(readFigure(text, mass)).toBeCloseTo(1250, 1));

  it.each([
    ['300 kW', 'hp', 402.3],
    ['300 PS', 'hp', 295.9],
    ['500 N·m', 'lb·ft', 368.8],
    ['490 ft-lbs', 'N·m', 664.4],
    ['96.2"', 'm', 2.44],
    ['2 m2', 'ft²', 21.5],
  ])('converts %s to %s', (text, unit, value) => expect(readFigure(text, { unit })).toBeCloseTo(value, 1));

  it.each([
    ['1250', { ...mass, needsUnit: true }, /no unit.*kg, lb or t/],
    ['300 kW', mass, /"kW" is not a unit/],
    ['heavy', mass, /not a number/],
    ['-5 kg', mass, /100 to 20000 kg/],
    ['1,250', { unit: '' }, /two ways.*1250 or 1.25/],
  ])('refuses %s', (text, expected, message) => expect(() => readFigure(text, expected)).toThrow(message));

  it.each(['3.8, 2.2, 1', '3.8,2.2,1', '3,8 2,2 1', '3,8; 2,2; 1', '3.8/2.2/1', '3.8:1, 2.2:1, 1:1'])(
    'splits %s',
    (text) => {
      expect(splitList(text).map((item) => readFigure(item, { unit: '' }))).toEqual([3.8, 2.2, 1]);
    },
  );
});

describe("the game's formulas", () => {
  it('give the worked torques for 450 hp at 5200 and 490 lb-ft at 3700', () => {
    const { curve, peakTorque, peakPower } = dynoFile(fileOf(viper));
    const torques = [1000, 3000, 3700, 5200, 5600].map(
      (wanted) => curve.find(({ rpm }) => rpm === wanted).poundFeet,
    );
    expect(torques).toEqual([375, 482.3, 490, 454.5, 410.3]);
    expect([peakTorque.rpm, peakPower.rpm, peakPower.hp]).toEqual([3700, 5200, 450]);
  });

  it("place the Viper's wheels", () => {
    expect([tyreRadius(viper, 'front'), tyreRadius(viper, 'rear')]).toEqual([
      expect.closeTo(0.3259, 5),
      expect.closeTo(0.33315, 5),
    ]);
    expect(wheelPlaces(resolveSetup(viper))[2].hub).toEqual(
      [-0.795, 0.2062, -1.2217].map((value) => expect.closeTo(value, 3)),
    );
  });

  it('take gears and spoilers from the set-up', () => {
    const car = resolveSetup(viper);
    expect(car.gears).toEqual([2.66, 1.78, 1.3, 1, 0.74, 0.5]);
    // 0.10472 x 6000 x 0.33315 / (1 x 4.1)
    expect(roadSpeed(car, 1, 6000)).toBeCloseTo(51.05, 1);
    // 1.158 x (0.35 + 0.2 x 0.16 + 0.2 x 0.5) x 2500 + 14.6 x 0.42 x 50
    expect(dragForce(car, 50)).toBeCloseTo(1702, 0);
    expect(resolveSetup({ ...viper, num_gears: 2 }).gears).toHaveLength(4);
  });

  it('apply a set-up and career upgrades', () => {
    const upgrade = (name, field, value) => ({
      name,
      family: '',
      requires: '',
      summaryList: 0,
      classNeeded: 1,
      price: 1,
      changes: [{ field, value }],
    });
    const upgrades = [
      upgrade('StockSetup', 'num_gears', 5),
      upgrade('Cam', 'power_add1', 45),
      upgrade('Turbo', 'power_mult1', 2),
    ];
    const shop = {
      name: 'viper.ugs',
      bytes: upgradesFormat.toFile({ upgrades, trailing: new Uint8Array() }),
    };
    const setup = {
      name: 'a.ccs',
      bytes: setupFormat.toFile({ ...builtInSetup(), finalDrive: 0, powerScale: 0.5 }),
    };
    const run = (options) => dynoFile(fileOf(viper), { shop, ...options });
    expect(run({ upgrades: ['cam'] })).toMatchObject({ peakPower: { hp: 495 }, gears: { length: 5 } });
    expect(run({ upgrades: ['all'], setup })).toMatchObject({ peakPower: { hp: 495 }, finalDrive: 2.7 });
    expect(() => run({ upgrades: ['Nitro'] })).toThrow(/"Nitro".*Turbo/);
  });
});

describe('a brochure', () => {
  it('gives the same car in metric and imperial', () => {
    const metric = physicsOf({
      mass: '1250 kg',
      power: '300 kW @ 6500 rpm',
      torque: '500 Nm at 4,500',
      frontWeight: '48/52',
    });
    const imperial = physicsOf({
      mass: '2756 lb',
      power: '402.3 hp',
      powerRpm: 6500,
      torque: '368.8 lb-ft',
      torqueRpm: 4500,
      frontWeight: 48,
    });
    for (const field of [
      'mass',
      'power_max',
      'power_rpm',
      'torque_max',
      'torque_rpm',
      'weight_distribution',
      'gear_ratio1',
    ]) {
      expect(metric[field] / imperial[field], field).toBeCloseTo(1, 2);
    }
  });

  it.each(['1750-4250', '1,750 – 4,250 rpm', '1750 rpm to 4250 rpm'])(
    'has its peak in the middle of %s',
    (revs) => {
      expect(physicsOf({ power: '180 kW (245 PS) @ 6000', torque: `370 Nm @ ${revs}` })).toMatchObject({
        power_max: expect.closeTo(241.4, 1),
        torque_rpm: 3000,
      });
    },
  );

  it('fixes the gearing and the ride height against any set-up', () => {
    const physics = physicsOf({ gears: [3.5, 2, 1.2], finalDrive: '3.9:1' });
    const car = resolveSetup(physics, { ...builtInSetup(), finalDrive: 0.1, frontHeight: 1 });
    expect(car).toMatchObject({
      gears: [3.5, 2, 1.2],
      finalDrive: 3.9,
      front: { clearanceInches: expect.closeTo(4.724, 2) },
    });
  });

  it.each(presetNames)('is geared to peak near its top speed as a %s', (preset) => {
    const { estimates, gears } = dynoFile(fileOf(physicsOf({ preset })));
    expect(estimates.topSpeed.gear).toBe(gears.length);
    expect(estimates.topSpeed.kmh / gears.at(-1).atRedline.kmh).toSatisfy(
      (share) => share > 0.8 && share < 0.95,
    );
    expect(estimates.zeroToSixtySeconds).toSatisfy((seconds) => seconds > 2 && seconds < 9);
  });

  it('makes a sound car from any mass and power', () => {
    const figures = fc.record({
      mass: fc.integer({ min: 150, max: 7250 }),
      power: fc.integer({ min: 20, max: 1500 }),
      preset: fc.constantFrom(...presetNames),
    });
    fc.assert(
      fc.property(figures, ({ mass, power, preset }) => {
        const file = fileOf(physicsOf({ mass: `${mass} kg`, power: `${power} hp`, preset }));
        expect(checkFile(file).filter(({ severity }) => severity === 'error')).toEqual([]);
        expect(dynoFile(file).peakPower.hp / power).toBeCloseTo(1, 1);
      }),
      { numRuns: 8 },
    );
  });

  it.each([
    [{ power: '600 hp @ 5000', torque: '300 Nm' }, /more than the peak torque/],
    [{ power: '100 hp @ 6000', torque: '900 Nm @ 4000' }, /more than the peak power/],
    [{ powerRpm: 7000, redline: 6000 }, /cuts out at 6,000/],
    [{ powerRpm: 5000, torqueRpm: 5000 }, /must come before/],
    [{ mass: '0 kg' }, /^mass: /],
    [{ gears: 9 }, /1 to 7/],
    [{ gears: [1, 2, 3] }, /below the one before/],
    [{ frontWeight: 100 }, /frontWeight/],
  ])('refuses %j', (options, message) => expect(() => physicsOf(options)).toThrow(message));
});
