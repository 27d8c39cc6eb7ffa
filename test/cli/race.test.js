import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { track } from '../check/good.js';
import { folderWith } from '../support/folder.js';
import { paddock } from '../support/run.js';

const ALONE = ['race', 'oval.tra', '--cars', '1', '--laps', '1'];

it('gives the results as JSON, and draws the chart', () => {
  const cwd = folderWith({ 'oval.tra': track().bytes });
  const { status, stdout } = paddock([...ALONE, '--json', '--chart', 'race.png'], { cwd });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    cars: [
      { finished: true, lapSeconds: [expect.closeTo(38, -1)], offRoadMetres: 0, wallHits: 0, resets: 0 },
    ],
    incidents: [],
  });
  expect(existsSync(join(cwd, 'race.png'))).toBe(true);
});

it('exits 1 when a car cannot finish, and says why', () => {
  const oneSector = track().edit('track.ild', ({ nodes }) => nodes.forEach((node) => (node.sector = 1)));
  const { status, stdout } = paddock(ALONE, { cwd: folderWith({ 'oval.tra': oneSector.bytes }) });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /did not finish.*stand-ins.*sectors never count a lap.*1 car that cannot finish, car 1/s,
  );
});
