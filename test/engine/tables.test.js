import { describe, expect, it } from 'vitest';
import { cameraTable, fixedCamera, fixedDirection, readCameras, tvView } from '../../src/engine/cameras.ts';
import { objectTable, readObjects } from '../../src/engine/objects.ts';
import { newTable } from '../../src/formats/viper/table.ts';
import { lacksShared, sampleJson } from '../support/shared.js';

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe('object rows', () => {
  it('are read as the game reads them', () => {
    const lines = [
      'obj car 1,1',
      'map test.map',
      'obj checkpoint flag -1.5,2 3,4 ; start',
      'obj obstacle cube crate.mod 5,6:90 40',
      'obj car 7',
      'end',
      'obj wobble pole 0',
    ];
    expect(
      readObjects(
        newTable(
          [257],
          lines.map((line) => [line]),
        ),
      ),
    ).toEqual([
      { row: 2, kind: 'checkpoint', name: 'flag', left: [-1.5, 2], right: [3, 4] },
      {
        row: 3,
        kind: 'obstacle',
        shape: 'cube',
        model: 'crate.mod',
        position: [5, 6],
        yawDegrees: 90,
        massPounds: 40,
      },
      { row: 4, kind: 'skipped', text: 'obj car 7' },
    ]);
  });

  it('are written after the row that the game skips', () => {
    const { rows } = objectTable([{ kind: 'wobble', shape: 'pole', id: 3 }]);
    expect(rows.slice(-2)).toEqual([['obj wobble pole 3'], ['end']]);
    expect(rows[0][0]).not.toMatch(/^obj/);
  });
});

describe('cameras', () => {
  it('look along +x when turned 90 degrees about y', () => {
    expect(fixedCamera([0, 0, 0], [1, 0, 0]).settings).toEqual(near([0, 90, 0], 6));
  });

  it('keep their aim through the table, also at the edge of the world', () => {
    const [camera] = readCameras(cameraTable([fixedCamera([-4999.99, 5, 0], [-0.48, -0.6, -0.64])]));
    expect(camera.position).toEqual([-4999.99, 5, 0]);
    expect(fixedDirection(camera)).toEqual(near([-0.48, -0.6, -0.64], 3));
  });

  it('never use row 0 for the TV view', () => {
    const at = (x) => ({ type: 'pan_zoom', position: [x, 1, 0], settings: [0.8, 5, 0] });
    expect(tvView([at(1), at(105), at(300)], [0, 0, 0]).eye).toEqual(near([25, 1, 0], 6));
  });

  it.skipIf(lacksShared)('agree with vrmod on where a fixed one looks', () => {
    const [{ a1, a2, a3, forward }] = sampleJson('peer/expected.json').track.cameras;
    expect(fixedDirection({ settings: [a1, a2, a3] })).toEqual(near(forward, 5));
  });
});
