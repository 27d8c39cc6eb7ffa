import { expect, test } from 'vitest';
import { compareTracks } from '../../src/check/compare.ts';
import { errorFrom } from '../support/bytes.js';
import { reground, spike, withWall } from './broken/collision.js';
import { VERGE, board, box, car, track, trackFrom } from './good.js';

const distance = (a, b) => Math.hypot(...a.map((metres, axis) => metres - b[axis]));

function expectOne({ findings }, code, member, near, within = 2.5) {
  expect(findings).toMatchObject([{ code, member, count: 1 }]);
  expect(distance(findings[0].position, near)).toBeLessThan(within);
}

test('a track has no quarrel with itself, even if it has an invisible wall', () => {
  const walled = withWall([50, 0, 0]);
  const none = { added: 0, removed: 0 };
  expect(compareTracks(walled, walled)).toEqual({
    changes: { drawn: none, ground: none, solids: none },
    findings: [],
  });
});

test('a box is the same when turned end for end, though rounding takes it past a whole metre', () => {
  const withBox = (side, halfLength) =>
    trackFrom(({ solids }) =>
      solids.push({
        ...box([50, 0, 0], [0.1, 1, halfLength]),
        // prettier-ignore
        axes: [[side, 0, 0], [0, 1, 0], [0, 0, side]],
      }),
    );
  const changesTo = (halfLength) => compareTracks(withBox(1, 2), withBox(-1, halfLength)).changes.solids;
  expect(changesTo(2.0001)).toEqual({ added: 0, removed: 0 });
  expect(changesTo(2.01)).toEqual({ added: 1, removed: 1 });
});

test('a wall taken out of the graphics alone is found where it stood', () => {
  const result = compareTracks(
    track(),
    trackFrom(({ visuals }) => visuals.pop()),
  );
  expectOne(result, 'compare/invisible', 'track.sol', VERGE);
  expect(result.changes.drawn).toEqual({ added: 0, removed: 2 });
});

test('so is a stub of 30 cm, which no check of one track could tell from the ground', () => {
  const place = track().spot(400, 8);
  const withStub = (isDrawn) =>
    trackFrom(({ visuals, solids }) => {
      solids.push(box(place, [0.15, 0.15, 0.05]));
      if (isDrawn) visuals.push(board(place, 0.3, 0.3));
    });
  expectOne(compareTracks(withStub(true), withStub(false)), 'compare/invisible', 'track.sol', place, 0.3);
});

test('a wall that has lost its solid can be driven through', () => {
  expectOne(
    compareTracks(
      track(),
      trackFrom(({ solids }) => solids.pop()),
    ),
    'compare/drive-through',
    'track.grf',
    VERGE,
  );
});

test('a wall taken out of both is no finding', () => {
  const { findings, changes } = compareTracks(
    track(),
    trackFrom(({ solids, visuals }) => [solids.pop(), visuals.pop()]),
  );
  expect([findings, changes.solids]).toEqual([[], { added: 0, removed: 1 }]);
});

test('new scenery without a solid is found if a car can reach it', () => {
  const [x, y, z] = track().spot(400, 8);
  const withBoard = (lift) =>
    compareTracks(
      track(),
      trackFrom(({ visuals }) => visuals.push(board([x, y + lift, z], 1, 1))),
    );
  expectOne(withBoard(0), 'compare/drive-through', 'track.grf', [x, y, z]);
  expect(withBoard(5).findings).toEqual([]);
});

test('a new solid, or new ground, that is not drawn is found', () => {
  const place = track().spot(400, 8);
  expectOne(compareTracks(track(), withWall(place, [0.3, 1, 0.3])), 'compare/invisible', 'track.sol', place);
  const spiked = reground((triangle) => (triangle.isLast ? [triangle, ...spike] : triangle));
  expectOne(compareTracks(track(), spiked), 'compare/invisible', 'track.bpp', [50, 1, 0]);
});

test('what is not a sound track is refused by name', () => {
  expect(errorFrom(() => compareTracks(track(), car())).message).toBe(
    'comet.car: This is not a Viper Racing track.',
  );
  expect(errorFrom(() => compareTracks(track().remove('track.sol'), track())).place).toEqual({
    file: 'oval.tra',
    member: 'track.sol',
  });
});
