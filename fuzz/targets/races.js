// A damaged track or car must be refused, or give a race that ends.
import assert from 'node:assert/strict';
import { raceTrack } from '../../src/jobs/race/race-track.ts';
import { car, track } from '../../test/check/good.js';

const fileOf = ({ name, bytes }) => ({ name, bytes });

async function race(trackFile, carFile, dice) {
  const { cars } = await raceTrack(trackFile, { car: carFile, cars: 2, laps: 1, reverse: dice.chance(0.3) });
  for (const { finished, lapSeconds, offRoadMetres, wheelOffMetres } of cars) {
    assert.equal(lapSeconds.length, Number(finished), 'The lap times do not match the finish');
    assert([...lapSeconds, offRoadMetres, wheelOffMetres].every(Number.isFinite), 'A result is not a number');
  }
}

export const targets = [
  {
    name: 'race/track',
    cost: 20,
    seeds: () => [[fileOf(track())]],
    use: ([file], dice) => race(file, undefined, dice),
  },
  {
    name: 'race/car',
    cost: 20,
    seeds: () => [[fileOf(car())]],
    use: ([file], dice) => race(fileOf(track()), file, dice),
  },
];
