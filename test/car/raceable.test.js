import { describe, expect, it } from 'vitest';
import { collectRemarks, describeRemark, silent } from '../../src/base/reporter.ts';
import { physicsFor } from '../../src/car/physics/drivable.ts';
import { raceablePhysics } from '../../src/car/physics/raceable.ts';
import { completeSpecification } from '../../src/car/physics/specification.ts';
import { convert } from '../../src/car/units.ts';
import { standInViper } from '../../src/engine/physics/stand-ins.ts';
import { DEFAULT_DRIVER } from '../../src/engine/race/driver-profile.ts';
import { provingLap } from '../../src/engine/trials/proving-lap.ts';
import { provingCircuit } from '../../src/jobs/race/proving-circuit.ts';
import { chassisOf, kart, low, quad, van } from './chassis.js';

const circuit = provingCircuit();

function built(figures, chassis, isForAi = false) {
  const remarks = { notes: [], warnings: [] };
  const design = { figures, specification: completeSpecification(figures, silent), chassis };
  const physics = raceablePhysics(design, circuit, isForAi, collectRemarks(remarks));
  const [notes, warnings] = Object.values(remarks).map((list) => list.map((each) => describeRemark(each)));
  return { physics, kg: Math.round(convert(physics.mass, 'lb', 'kg')), notes, warnings };
}

it('the Viper keeps to its line on the trial lap, and with half its grip does not', () => {
  const { physics } = standInViper();
  const lap = (fields) => provingLap({ ...physics, ...fields }, circuit, DEFAULT_DRIVER);
  expect(lap({})).toEqual({ wideMetres: expect.toSatisfy((metres) => metres < 2), tippingSeconds: 0 });
  expect(lap({ fgrip_scale: 0.5, rgrip_scale: 0.5 }).wideMetres).toBeGreaterThan(6);
  expect(lap({ cm_height: 40 }).mishap).toBe('roll');
});

describe('a car that the AI is to race', () => {
  it('keeps its figures when it laps', () => {
    expect(built({ mass: '1900 kg', power: '120 hp' }, van, true)).toMatchObject({ kg: 1900, notes: [] });
  });

  it.each([
    ['kart', 160, 45, kart],
    ['quad', 150, 50, quad],
  ])('gets ballast as a %s of %i kg and %i hp, and keeps its power', (_, mass, hp, chassis) => {
    const figures = { mass: `${mass} kg`, power: `${hp} hp` };
    const bare = physicsFor(completeSpecification(figures, silent), chassis);
    const { physics, kg, notes } = built(figures, chassis, true);
    const [before, after] = [bare, physics].map((car) => provingLap(car, circuit, DEFAULT_DRIVER));
    expect(before.mishap !== undefined || before.wideMetres > 4).toBe(true);
    expect([after.mishap, after.wideMetres < 3, physics.power_max]).toEqual([undefined, true, hp]);
    expect(notes[0]).toMatch(new RegExp(`car of ${mass} kg.*it weighs ${kg} kg`));
  });

  it('keeps a mass that is among its fields', () => {
    expect(built({ mass: '250 kg', fields: { mass: '250 kg' } }, kart).kg).toBe(250);
  });

  it.each([
    ['power', { mass: '600 kg', power: '2500 hp' }, low],
    [
      'mass',
      { preset: 'muscle', mass: '5900 kg', power: '470 hp' },
      chassisOf(10, 2.5, 2.9, 5.5, 0.3, 2.1, 0.5, 0.3),
    ],
  ])('is warned of when it fails, with a %s that passes', (name, figures, chassis) => {
    const [warning] = built(figures, chassis).warnings;
    const changes = Object.fromEntries(
      [...warning.matchAll(/--(\w+) to (\d+ \w+)/g)].map((match) => match.slice(1)),
    );
    expect(parseInt(changes[name])).toBeLessThan(parseInt(figures[name]));
    expect(built({ ...figures, ...changes }, chassis).warnings).toEqual([]);
  });

  it('is refused for the AI, and the fields are named if they are to blame', () => {
    expect(() => built({ fields: { grip_scale: 0.5 } }, low, true)).toThrow(
      /runs wide.*leave grip_scale out of physics.fields/,
    );
    expect(() => built({ fields: { brake: 100 } }, low)).toThrow(/does not stop.*leave brake out/);
    expect(() => built({ fields: { breaks: 100 } }, low)).toThrow(/no field called "breaks"\. [^.]*\.$/);
  });
});
