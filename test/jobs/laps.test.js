import { describe, expect, it } from 'vitest';
import { silent } from '../../src/base/reporter.ts';
import { pointsOf } from '../../src/engine/line-query.ts';
import { replayPackets } from '../../src/engine/replay-packets.ts';
import { openTrack } from '../../src/engine/track-file.ts';
import { replayFormat } from '../../src/formats/viper/replay.ts';
import { compareLaps } from '../../src/jobs/laps/compare-laps.ts';
import { lapsCsv } from '../../src/jobs/laps/laps-csv.ts';
import { chooseLap, readRecording } from '../../src/jobs/laps/recorded-laps.ts';
import { topTens } from '../../src/jobs/laps/top-tens.ts';
import { redoLines } from '../../src/jobs/redo-lines.ts';
import { records } from '../formats/samples/viper.js';
import { hex } from '../support/bytes.js';
import { circling, ghostFile, replayFile, ringTrack } from '../support/replays.js';

const lapSeconds = (radius, speed) => (2 * Math.PI * radius) / speed;
const race = (obstacles) => ({
  name: 'a.rpl',
  bytes: replayFile(circling(104, 20, 700, 20), circling(100, 25, 700, 10), obstacles),
});
const recording = readRecording(race());

describe('a replay', () => {
  it('gives every car its whole laps, from a ring that has wrapped', () => {
    expect(recording.cars.map(({ laps }) => laps.map(({ seconds }) => seconds))).toEqual([
      [0, 1].map(() => expect.closeTo(lapSeconds(104, 20), 2)),
      [0, 1].map(() => expect.closeTo(lapSeconds(100, 25), 2)),
    ]);
  });

  it('needs its track when it holds obstacles', () => {
    expect(() => readRecording(race(1))).toThrow(/a\.rpl: .*obstacles.*--track/);
    const { cars } = replayPackets(replayFormat.read(race(1).bytes), [{ kind: 'obstacle' }, { kind: 'car' }]);
    expect(cars[1]).toEqual(recording.cars[1].packets);
  });

  it('has frames of 575 bytes for seven AI cars and a player', () => {
    const replay = replayFormat.read(race().bytes);
    const [ai, player] = replay.cars;
    const field = { ...replay, cars: [...new Array(7).fill(ai), player], carCount: 8, frames: 1 };
    expect(replayPackets({ ...field, packetSize: 575 }).cars).toHaveLength(8);
    expect(() => replayPackets({ ...field, packetSize: 576 })).toThrow(/do not fit/);
  });

  it('tells where one lap loses to another on a wider line', () => {
    const { stretches } = compareLaps(chooseLap(recording), chooseLap(recording, { car: 1 }));
    for (const { lostSeconds } of stretches)
      expect(lostSeconds).toBeCloseTo((lapSeconds(104, 20) - lapSeconds(100, 25)) / 10, 1);
    const elsewhere = readRecording({ name: 'b.gcf', bytes: ghostFile(circling(200, 25, 520)) });
    expect(() => compareLaps(chooseLap(recording), chooseLap(elsewhere))).toThrow(/same road/);
    expect(() => chooseLap(recording, { lap: 3 })).toThrow(/Me drove 2 whole laps/);
  });

  it("becomes a table in which a driver's name is no formula", () => {
    const [header, first] = lapsCsv(recording.cars).split('\r\n');
    expect(header).toContain('time_s,east_m,north_m');
    expect(first).toBe(`"'=1+1",viper,,0,-102.083,-19.877,0.5,72,5000,3,1,0,0.3`);
  });
});

it("reads a packet's pose and controls", () => {
  const bytes = ghostFile(circling(100, 25, 2));
  bytes.set(hex('0040 0050 0040'), 0x1cc);
  const [first] = readRecording({ name: 'a.gcf', bytes }).cars[0].packets;
  expect(first.forward).toEqual([1, 0, 0].map((value) => expect.closeTo(value)));
  expect(first).toMatchObject({
    rpm: 5000,
    steering: expect.closeTo(0.3),
    throttle: 1,
    brake: 0,
    gear: 3,
    speed: 25,
  });
  expect(() => readRecording({ name: 'a.gcf', bytes: bytes.subarray(0, -1) })).toThrow(/cut short/);
});

it('shows a top ten with the best first', () => {
  const row = (driver, raceSeconds) => ({
    driver,
    car: 'Viper',
    date: '1998-12-31',
    raceSeconds,
    lapSeconds: 61.5,
  });
  expect(topTens({ name: 'a.sco', bytes: records })).toEqual([
    { title: '3 laps, simulation, reversed', results: [row('First', 190), row('Second', 200)] },
  ]);
});

it("teaches the AI a ghost's line", async () => {
  const { bytes } = await ringTrack();
  const line = { name: 'a.gcf', bytes: ghostFile(circling(104, 25, 272)) };
  const taught = await redoLines({ name: 'ring.tra', bytes }, { line }, silent);
  const radiiIn = (track) =>
    pointsOf(openTrack({ name: 'a.tra', bytes: track }).need('forward')).map((point) => Math.hypot(...point));
  const strays = (track) => Math.max(...radiiIn(track).map((radius) => Math.abs(radius - 104)));
  expect(strays(taught.bytes)).toBeLessThan(1);
  expect(strays(bytes)).toBeGreaterThan(1);
});
