import { expect, test } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { creditsIn } from '../../src/car/credits.ts';
import { physicsFormat } from '../../src/formats/viper/physics.ts';
import { describeModel } from '../../src/jobs/model-info.ts';
import { meshBounds } from '../../src/mesh/mesh.ts';
import { torcsCarFiles } from '../support/torcs.js';
import { box, built, contentOf, fitted, memberNames, objFiles, shell, sourceOf, wheels } from './models.js';

const files = torcsCarFiles();
const near = (value) => expect.closeTo(value, 1);

test('a TORCS car has the figures, wheels and credits of its XML and its category', async () => {
  const { archive, summary } = await built(files);
  expect(contentOf(archive, 'test.cf', physicsFormat)).toMatchObject({
    mass: near(900 * 2.20462),
    weight_distribution: 55,
    // 180 N·m at 6,000 rpm. More lies past the limiter, and at rest.
    power_max: near(151.7),
    torque_max: near(147.5),
    torque_rpm: 4000,
    redline: 6000,
    torque_balance: 0,
    num_gears: 3,
    gear_ratio3: near(1.2),
    rear_end_ratio1: near(4.1),
    wheelbase: near(2.4 / 0.0254),
    rtrack: near(1.5 / 0.0254),
    fground_clearance1: near(0.12 / 0.0254),
  });
  expect(summary.title).toBe('Club Wedge');
  expect(summary.assumptions.chassis.rear.tyreRadius).toBeCloseTo(0.2032 + 0.1, 4);
  expect(memberNames(archive)).toContain('wheel_1.mod');
  expect(creditsIn(archive)).toEqual([
    'Model: Copyright © 2002 Al Free Art license. wedge.xml: (C) 2001 by Bo, GNU General Public License.',
  ]);
});

test('its body lies on the axles as in TORCS, and its wheel has the size of the front tyres', async () => {
  const { body, wheel } = await fitted(files);
  expect(meshBounds(body)).toEqual({ min: [-0.8, 0, -2.2].map(near), max: [0.8, 1, 1.8].map(near) });
  expect(meshBounds(wheel).max).toEqual([0.1, 0.2778, 0.2778].map((value) => expect.closeTo(value, 3)));
});

test('options win, and one figure of an engine brings none that would contradict it', async () => {
  const given = { physics: { power: '600 hp', mass: '1 t' }, wheels: { own: false, wheelbase: 3 } };
  const { options } = await sourceOf(files, given);
  expect(options.physics).toMatchObject({ ...given.physics, torque: undefined, gears: [3, 2, 1.2] });
  expect((await fitted(files, given)).assumptions.chassis.wheelbase).toBe(3);
});

test('a figure that only the missing category has is asked for by name', async () => {
  await expect(fitted(files.filter(({ name }) => name !== 'club.xml'))).rejects.toThrow(
    'wedge.xml: The section "Rear Left Wheel" has no usable "tire height-width ratio".',
  );
});

test('a model is described with what a car build takes each object for', async () => {
  const [model, mtl] = objFiles([
    shell(),
    ...wheels(),
    box('collision', 'red', [-1, 1], [0.2, 1.5], [-2, 2]),
  ]);
  const { objects } = await describeModel(inputAmong(model, [mtl]));
  expect(Object.fromEntries(objects.map(({ name, inCar }) => [name, inCar]))).toEqual({
    body: 'body',
    thing: 'wheel',
    collision: 'left out',
  });
});
