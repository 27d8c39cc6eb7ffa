// Models with stray points, or with one face many times over.
import { expect, it } from 'vitest';
import { box, built, estate, fitted, meshOf, objFiles, shell, wheels } from './models.js';

const withPoints = (...strays) => {
  const body = shell('Bonnet');
  return objFiles([{ ...body, points: [...strays, ...body.points.slice(strays.length)] }, ...wheels()]);
};

it.each([
  [[[0, 0, 12]]],
  [[[0, -100, 0]]],
  [[[1e30, 0, 0]]],
  [
    [
      [0, 0, 40],
      [0, 1, 40],
    ],
  ],
])('refuses a car with the stray points %j, and names their object', async (strays) => {
  await expect(fitted(withPoints(...strays))).rejects.toThrow(
    `A point of "Bonnet" lies more than a car's length`,
  );
});

it('takes a tall aerial, and a car far from the origin in millimetres', async () => {
  const aerial = box('aerial', 'black', [0, 0.01], [1.4, 3], [-1, -0.99]);
  const move = (point) => point.map((metres) => 1000 * metres + 2e5);
  const { chassis } = (await fitted(objFiles([...estate(), aerial], { move }))).assumptions;
  expect(chassis.wheelbase / chassis.length).toBeCloseTo(2.6 / 4.2);
});

it('builds a car with one face there 150,000 times, and draws few of them', async () => {
  const body = shell();
  const faces = body.faces.concat(Array(150_000).fill(body.faces[6]));
  const { archive, summary } = await built(objFiles([{ ...body, faces }, ...wheels()]));
  expect(summary.assumptions.chassis.wheelbase).toBeCloseTo(2.6);
  expect(meshOf(archive, 'test0.mod').faces.spare.length).toBeLessThan(200);
}, 120_000);
