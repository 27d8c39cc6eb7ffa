import { describe, expect, it } from 'vitest';
import { silent } from '../../src/base/reporter.ts';
import { dynoFile } from '../../src/car/dyno/dyno.ts';
import { tyreContactOf } from '../../src/car/physics/chassis.ts';
import { derivePhysics } from '../../src/car/physics/derive.ts';
import { physicsFor } from '../../src/car/physics/drivable.ts';
import { completeSpecification } from '../../src/car/physics/specification.ts';
import { resolveSetup } from '../../src/engine/car-setup.ts';
import { tippingG, tyreRadius } from '../../src/engine/car-wheels.ts';
import { Engine } from '../../src/engine/physics/engine.ts';
import { standInParts, standInTyre, standInViper } from '../../src/engine/physics/stand-ins.ts';
import { handlingFaults } from '../../src/engine/trials/handling.ts';
import { measurePerformance } from '../../src/engine/trials/performance.ts';
import { TestRun } from '../../src/engine/trials/test-run.ts';
import { physicsFormat } from '../../src/formats/viper/physics.ts';
import { degrees } from '../../src/geometry/scalar.ts';
import { chassisOf, kart, low, van, wideQuad } from './chassis.js';

const derived = (options, chassis) => derivePhysics(completeSpecification(options, silent), chassis);
const kindsOf = (physics, start) => handlingFaults(standInParts(physics), start).map(({ kind }) => kind);
const figuresOf = (physics, options) =>
  dynoFile({ name: 'a.cf', bytes: physicsFormat.toFile(physics) }, options).estimates;

function built(options, chassis) {
  const notes = [];
  const tell = (text) => notes.push(text);
  const reporter = { ...silent, note: tell, warn: tell };
  return {
    physics: physicsFor(completeSpecification(options, silent), chassis, options.fields, reporter),
    notes,
  };
}

describe('the dyno', () => {
  it("gives the stand-in Viper the figures that were worked out from the game's laws", () => {
    expect(figuresOf(standInViper().physics)).toEqual({
      topSpeed: { gear: 6, kmh: expect.closeTo(3.6 * 74.4, 0), mph: expect.closeTo(166.4, 0) },
      zeroToSixtySeconds: 4.7,
      zeroToHundredSeconds: 10,
      quarterMileSeconds: 12.9,
      // 56 m from 30 m/s, scaled to 100 km/h.
      brakingMetres: expect.toSatisfy((metres) => Math.abs(metres - 48) < 1),
      corneringG: expect.toSatisfy((g) => g > 0.82 && g < 1),
      usesStandInTyre: true,
    });
  });

  it("uses the game's tyre when it is given", () => {
    const friction = [900, 1800].map((load) => ({ load, coefficient: 0.5 }));
    const figures = figuresOf(standInViper().physics, { tyre: { ...standInTyre(), friction } });
    expect(figures.usesStandInTyre).toBe(false);
    expect(figures.corneringG).toBeCloseTo(0.5, 1);
  });
});

describe('a new car', () => {
  const tall = derived({ preset: 'truck' }, van);

  it('rests with its wheels upright, however tall it is', () => {
    const run = new TestRun(standInParts(tall), 0);
    run.drive(0.5);
    for (const { alignment } of run.car.wheels) expect(degrees(alignment.lean)).toBeCloseTo(0, 1);
  });

  it('tips at 1.5 g with the sag of its springs counted', () => {
    const { front, rear } = new TestRun(standInParts(tall), 0).car.model;
    expect((front.halfTrack + rear.halfTrack) / (front.footDepth + rear.footDepth)).toBeCloseTo(1.5, 2);
    expect(tippingG(resolveSetup(tall))).toBeCloseTo(1.5, 2);
  });

  it("has the Viper's grip on tyres that were modelled too narrow, which keep their radius", () => {
    expect(tall.ftyre_width).toBeGreaterThan(280);
    expect(tyreRadius(tall, 'front')).toBeCloseTo(0.4, 5);
    expect(tyreContactOf(tall, 'front').friction).toBeCloseTo(1.199, 2);
  });

  it('gets no stronger brakes from taller tyres', () => {
    const brakesOn = (radius) => derived({}, { ...low, front: { ...low.front, tyreRadius: radius } }).fbrake2;
    expect(brakesOn(0.5) / brakesOn(0.33)).toSatisfy((share) => share > 0.9 && share <= 1);
  });

  it.each([
    ['shakes', { mass: '160 kg', power: '30 hp' }, kart, /body shakes.*more inertia/],
    ['bottoms-out', { preset: 'racer' }, low, /bump stops.*stiffer springs/],
  ])('that %s is corrected, and the user is told', (kind, options, chassis, note) => {
    expect(kindsOf(derived(options, chassis))).toEqual([kind]);
    const { physics, notes } = built(options, chassis);
    expect(kindsOf(physics)).toEqual([]);
    expect(notes).toContainEqual(expect.stringMatching(note));
  });

  it('keeps its inner front wheel down in a hard corner, though it is short and tall', () => {
    const physics = derived({}, chassisOf(2.9, 1.5, 1.1, 1.5, 0.3, 1.1, 0.3, 0.3));
    const staysDownWith = (fields) => {
      const run = new TestRun(standInParts({ ...physics, ...fields }), 15);
      run.steer(0.14);
      run.drive(3, () => run.holdSpeed(15));
      return run.car.wheels[1].touches;
    };
    expect(staysDownWith({ fsway2: physics.rsway2 })).toBe(false);
    expect(staysDownWith({})).toBe(true);
  });

  it('slides rather than tips as a kart, whose spinning wheels would throw it over', () => {
    const { physics } = built({ mass: '160 kg' }, kart);
    const run = new TestRun(standInParts(physics), 12);
    run.steer(0.15);
    run.drive(8, () => run.holdSpeed(12));
    expect([physics.power_max, run.hasTipped, run.car.wheelsDown >= 3]).toEqual([19, false, true]);
  });

  it('has its centre of mass lowered as a kart, and so keeps most of its grip', () => {
    const { physics } = built({ mass: '200 kg' }, kart);
    expect(physics.cm_height).toBe(0.1);
    expect(measurePerformance(standInParts(physics)).corneringG).toBeGreaterThan(0.7);
  });

  describe('with the power of a Formula One car', () => {
    const options = { mass: '600 kg', power: '900 hp' };
    const [before, { physics, notes }] = [derived(options, low), built(options, low)];

    it('slows as the AI brakes, with the throttle open', () => {
      const speedAfterBraking = (car) => {
        const run = new TestRun(standInParts(car), 45);
        Object.assign(run.car.controls, { throttle: 1, brake: 1 });
        run.drive(2, () => run.holdStraight());
        return run.car.speed;
      };
      expect(speedAfterBraking(before)).toBeGreaterThan(38);
      expect(speedAfterBraking(physics)).toBeLessThan(30);
      expect(notes[0]).toMatch(/1.50 hp for each kg.*stronger brakes and more grip/);
    });

    it('does not spin in a fast bend without traction control', () => {
      const spins = (car) => {
        const run = new TestRun(standInParts(car), 40);
        const { aids, controls } = run.car;
        [aids.traction, aids.yaw, controls.throttle] = [0, 0, 1];
        run.steer(0.01);
        run.drive(2);
        return run.car.forwardSpeed < 0.9 * run.car.speed;
      };
      expect([spins(before), spins(physics)]).toEqual([true, false]);
    });
  });

  describe('as a quad that rears up when it is let go at full revs', () => {
    const options = { mass: '150 kg', power: '50 hp' };

    it('has weight moved forward until it stays down', () => {
      const { physics, notes } = built(options, wideQuad);
      const { engine_inertia, weight_distribution } = derived(options, wideQuad);
      const uncured = { ...physics, engine_inertia, weight_distribution };
      expect(kindsOf(uncured, { fromGrid: true })).toEqual(['lifts-front']);
      expect(kindsOf(physics, { fromGrid: true })).toEqual([]);
      expect(notes).toContainEqual(expect.stringMatching(/rears up.*more of its weight is on the front/));
    });

    it('keeps a balance that the user gave', () =>
      expect(built({ ...options, frontWeight: 50 }, wideQuad).physics.weight_distribution).toBe(50));
  });

  it('gets the lowest centre of mass as a kart that only a slide would tip', () => {
    const tallTyres = chassisOf(1.9, 1.3, 0.6, 1.05, 0.06, 1.1, 0.2, 0.16);
    expect(derived({ mass: '300 kg' }, tallTyres).cm_height).toBe(0.1);
  });

  it('can start an engine of any size', () => {
    const { model } = new TestRun(standInParts(derived({ mass: '3 t', power: '3400 hp' }, low)), 0).car;
    const engine = Object.assign(new Engine(model.engine), { rpm: 0 });
    for (let tick = 0; tick < 1000 && engine.isStalled; tick++) engine.run(0, 0, 0);
    expect(engine.isStalled).toBe(false);
  });

  it('neither judders nor loses its grip as a lorry of 5.5 t', () => {
    const { physics } = built(
      { preset: 'truck', mass: '5.5 t' },
      chassisOf(7.5, 2.5, 2.9, 4.2, 0.35, 2.05, 0.5, 0.32),
    );
    expect(kindsOf(physics)).toEqual([]);
    expect(measurePerformance(standInParts(physics)).corneringG).toBeGreaterThan(0.65);
  });

  it('is left alone when it is sound', () => {
    expect(built({}, low)).toEqual({ physics: derived({}, low), notes: [] });
  });

  it('keeps a field that the user chose, and is corrected round it', () => {
    const { physics, notes } = built({ fields: { cm_height: 24 } }, low);
    expect(physics.cm_height).toBe(24);
    expect(notes).toEqual([expect.stringMatching(/rolls over.*less grip/)]);
  });

  it.each([
    [{ fields: { cm_height: 30, grip_scale: 1 } }, /could not be corrected. It rolls over/],
    [{ fields: { brake: 100 } }, /could not be corrected. It does not stop/],
    [{ mass: '7 t', frontWeight: 60 }, /could not be corrected. It rides on its bump stops/],
    [{ mass: '7 t' }, /axle carries 3.50 t.*cannot get away/],
    [{ mass: '20 t' }, /100 to 7250 kg/],
  ])('with %j is refused', (options, message) => expect(() => built(options, low)).toThrow(message));
});
