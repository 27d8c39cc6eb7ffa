import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/base/random.ts';
import { levelCourse } from '../../../src/engine/physics/course.ts';
import { World } from '../../../src/engine/physics/world.ts';
import { Surface } from '../../../src/engine/surfaces.ts';
import { physicsFieldNames } from '../../../src/formats/viper/physics.ts';
import { expectWithin, rig, viperWith } from './rig.js';

const NOSE = 2.24;
// prettier-ignore
const [FLAT, UPRIGHT] = [[[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 0, 1], [0, -1, 0]]];
const wall = {
  kind: 'box',
  axes: FLAT,
  centre: [0, 1, 20.5],
  halfExtents: [20, 2, 0.5],
  openEnds: 0,
  wobbleId: -1,
};
const post = { kind: 'tube', axes: UPRIGHT, centre: [0, 0, 20], radius: 0.15, halfLength: 2, wobbleId: 0 };
const cube = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };

function courseWith(solids, objects) {
  const nodes = { first: [0], end: [solids.length], children: [0] };
  const index = solids.map((_, i) => i);
  return { ...levelCourse(), solids: { solids, index, nodes }, objects, meshBounds: () => cube };
}

/** A car that coasts, with the contacts that it makes. */
function coasting(options) {
  const parts = rig(options);
  const contacts = [];
  parts.car.controls.gear = 0;
  parts.world.onContact = (contact) => contacts.push({ ...contact, normal: contact.normal.toArray() });
  return { ...parts, contacts };
}

function otherCar(world, z, speed) {
  const car = world.addCar(viperWith());
  car.place([0, car.model.rideHeight, z], [0, 1]);
  car.setRolling(speed);
  car.controls.gear = 0;
  return car;
}

describe('solids', () => {
  it('stop a car short of a wall', () => {
    const { car, run, contacts } = coasting({ speed: 10, course: courseWith([wall]) });
    run(4, () => contacts.length > 0);
    expect(contacts[0]).toMatchObject({ kind: 'solid', index: 0, normal: [0, 0, expect.closeTo(-1, 9)] });
    expectWithin(contacts[0].impulse, 9.5 * car.model.mass, 0.15);
    expect(car.body.position.z + NOSE).toBeGreaterThan(19.7);
    expect(car.body.position.z + NOSE).toBeLessThan(20);
    run(1);
    expect(car.body.velocity.z).toBeLessThan(0.1);
  });

  it('stop a car at a post, unless the post is a wobble, which falls away from it', () => {
    const firm = coasting({ speed: 20, course: courseWith([post]) });
    firm.run(3);
    expect(firm.car.body.position.z).toBeLessThan(20);

    const objects = [{ kind: 'wobble', shape: 'pole', id: 0 }];
    const { world, car, run, contacts } = coasting({ speed: 20, course: courseWith([post], objects) });
    run(3);
    const { solid } = world.collisions.wobbles.get(0);
    expect(contacts[0].kind).toBe('wobble');
    expect(car.body.position.z).toBeGreaterThan(25);
    expect(-solid.axes[2][2]).toBeGreaterThan(0.9);
    expect(post.axes).toBe(UPRIGHT);
  });
});

describe('obstacles', () => {
  const obstacle = (shape) => ({
    kind: 'obstacle',
    shape,
    position: [0, 60],
    yawDegrees: 0,
    massPounds: 200,
  });

  it.each(['ball', 'cube', 'prism'])('drop a %s, which a car then knocks on', (shape) => {
    const { world, car, run, contacts } = coasting({ speed: 15, course: courseWith([], [obstacle(shape)]) });
    const { position } = world.collisions.obstacles[0].body;
    expect(position.y).toBe(4.5);
    run(3.5);
    expect(position.y).toBeGreaterThan(0.15);
    expect(position.y).toBeLessThan(0.6);
    run(2);
    expect(contacts[0]).toMatchObject({ kind: 'obstacle', index: 0 });
    expect(position.z).toBeGreaterThan(65);
    expect(car.speed).toBeGreaterThan(8);
  });
});

describe('two cars', () => {
  it('share their momentum, and both are told', () => {
    const { world, car, run, contacts } = coasting({ speed: 20 });
    const other = otherCar(world, 6, 10);
    run(0.6);
    const firstTwo = contacts.slice(0, 2).map((contact) => [contact.car.index, contact.kind, contact.index]);
    expect(firstTwo).toEqual([
      [0, 'car', 1],
      [1, 'car', 0],
    ]);
    expectWithin(car.speed + other.speed, 30, 0.03);
    expect(other.speed).toBeGreaterThan(car.speed);
  });

  it('draft: the one behind meets air that moves with the one in front', () => {
    const { world, car } = coasting({ speed: 40 });
    const leader = otherCar(world, 7, 40);
    world.step();
    const squaredGap = (7 - 2.5 + leader.model.rear.z) ** 2 + leader.model.centreOfMass.y ** 2;
    expectWithin(car.draft.z, 40 * (1 - squaredGap / 25), 0.01);
    expect(leader.draft.z).toBe(0);
  });

  it('pass through each other after a reset, for as long as they are close', () => {
    const { world, car, run, contacts } = coasting();
    const other = otherCar(world, 0, 0);
    other.reset([0, 1.525, 1], [0, 1]);
    run(7);
    expect([other.isSolid, other.isLowering, other.wheelsDown]).toEqual([false, false, 4]);
    expect(contacts.filter(({ kind }) => kind === 'car')).toEqual([]);
    car.place([50, 0.2, 0], [0, 1]);
    expect(run(7, () => other.isSolid)).toBeCloseTo(5.97, 1);
  });
});

describe('a car', () => {
  it('starts its engine on the grid, stays put, and leaves when it is let go', () => {
    const { car, run } = rig();
    car.place([3, 0.61, 4], [1, 0]);
    const { x } = car.body.position;
    car.isHeld = true;
    car.controls.throttle = 1;
    run(4.8);
    expect(car.body.position.x).toBe(x);
    expect(car.drivetrain.rpm).toBeGreaterThan(5000);
    car.isHeld = false;
    run(2);
    expect(car.body.velocity.x).toBeGreaterThan(10);
  });

  it('changes down as it slows, and reverses when asked', () => {
    const { car, run } = rig({ speed: 45 });
    const gears = new Set();
    car.controls.brake = 0.3;
    run(30, () => gears.add(car.drivetrain.gear) && car.speed < 0.1);
    expect([...gears].filter(Boolean)).toEqual([4, 3, 2, 1]);
    expect(car.drivetrain.rpm).toBeGreaterThan(1000);
    Object.assign(car.controls, { gear: -1, brake: 0, throttle: 0.5 });
    run(2);
    expect(car.forwardSpeed).toBeLessThan(-3);
  });

  it.each([
    [0, [true, false]],
    [0.5, [true, true]],
    [1, [false, true]],
  ])('with a torque balance of %d drives the right axles', (balance, driven) => {
    const { car, run } = rig({ speed: 10, fields: { torque_balance: balance } });
    car.controls.throttle = 1;
    run(0.5);
    expect([0, 2].map((wheel) => car.wheels[wheel].driveTorque > 100)).toEqual(driven);
  });

  it('with yaw control brakes the inside rear wheel when it turns too little', () => {
    const { car, run } = rig({ speed: 30 });
    car.aids.yaw = 1;
    car.controls.steering = -0.3;
    run(0.2);
    expect(car.wheels.map(({ brakeDemand }) => brakeDemand > 0)).toEqual([false, false, true, false]);
  });

  it('is slowed and shaken by grass, the same way for the same seed', () => {
    const endOf = (surface, seed) => {
      const { car, run } = coasting({ speed: 30, course: levelCourse(surface), seed });
      run(1);
      return car.body.velocity.z;
    };
    expect(endOf(Surface.grass, 1)).toBeLessThan(endOf(Surface.road, 1) - 5);
    expect(endOf(Surface.grass, 1)).toBe(endOf(Surface.grass, 1));
    expect(endOf(Surface.grass, 1)).not.toBe(endOf(Surface.grass, 2));
  });

  it('floats in water', () => {
    const { car, run } = coasting({ speed: 10, course: levelCourse(Surface.water) });
    run(10);
    expect([car.isInWater, car.wheelsDown]).toEqual([true, 0]);
    expect(car.body.position.y).toBeGreaterThan(-1);
    expect(car.speed).toBeLessThan(0.5);
  });

  it.each([true, false])('breaks its wheels in a hard landing only with damage on (%s)', (damage) => {
    const { car, run } = coasting({ damage });
    car.body.velocity.y = -12;
    run(0.2);
    expect(car.wheels.some(({ isBroken }) => isBroken)).toBe(damage);
  });
});

describe('damaged input', () => {
  it.each([
    [{ mass: 0 }, 'mass'],
    [{ caster: NaN }, 'caster'],
    [{ weight_distribution: 100 }, 'weight_distribution'],
    [{ gear_ratio1: -2 }, 'gear_ratio1'],
  ])('%o is refused by name', (fields, field) => {
    expect(() => rig({ fields })).toThrow(new RegExp(`^${field}: .*cannot be simulated`));
  });

  it('refuses a ground tree that runs in a circle', () => {
    const course = levelCourse();
    course.ground.nodes.less[0] = 0;
    expect(() => new World(course)).toThrow(/track\.bpp: Its search tree is damaged/);
  });

  it('lets a car fall where the ground is no number', () => {
    const course = levelCourse();
    course.ground.triangles.offsets[0] = NaN;
    const { car, run } = rig({ course });
    run(90, () => car.isLost);
    expect(car.body.position.y).toBeLessThan(-1000);
  });

  it('keeps every car finite, whatever number one of them holds', () => {
    const random = seededRandom(17);
    const pick = (list) => list[Math.floor(random() * list.length)];
    let tried = 0;
    for (const field of physicsFieldNames) {
      const { world, run } = coasting({ speed: 10 });
      try {
        const car = world.addCar(viperWith({ [field]: pick([0, -1, 1e-30, 3e38, -3e38]) }));
        car.place([0.5, 0.2, 4], [0, 1]);
        Object.assign(car.controls, { throttle: 1, brake: 0.2, steering: 1 });
      } catch (error) {
        expect(error.code).toBe('simulation/bad-car');
        continue;
      }
      run(0.3);
      tried++;
      expect(
        world.cars.map(({ body }) => body.isFinite()),
        field,
      ).toEqual([true, true]);
      expect(world.cars[0].isLost, field).toBe(false);
    }
    expect(tried).toBeGreaterThan(100);
  });
});

describe('a low car that lands straight on its bump stops', () => {
  it('does so alike anywhere in the world', () => {
    const heightsAt = (x) => {
      const clearance = { fground_clearance1: 1.1, rground_clearance1: 1.1 };
      const viper = viperWith();
      const world = new World(levelCourse());
      const car = world.addCar({
        ...viper,
        physics: { ...viper.physics, ...clearance, fsprings1: 9000, fsprings2: 9000 },
      });
      car.place([x, 0.61, 0], [0, 1]);
      car.body.spin.z = 0.2;
      return Array.from({ length: 60 }, () => (world.step(), car.body.position.y.toFixed(2)));
    };
    expect(heightsAt(-500)).toEqual(heightsAt(0));
    expect(heightsAt(500)).toEqual(heightsAt(0));
  });
});
