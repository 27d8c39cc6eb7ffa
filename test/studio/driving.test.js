import { beforeAll, describe, expect, test } from 'vitest';
import { formatLapTime } from '../../src/base/lap-time.ts';
import { encodeJson } from '../../src/base/text.ts';
import { engineMix } from '../../src/engine/engine-mix.ts';
import { rampPedal, rampSteering } from '../../src/engine/physics/keys.ts';
import { standInViper } from '../../src/engine/physics/stand-ins.ts';
import { distance } from '../../src/geometry/vector.ts';
import { buildProject } from '../../src/jobs/build-track.ts';
import { readRecording } from '../../src/jobs/laps/recorded-laps.ts';
import { readGameData } from '../../src/jobs/race/game-data.ts';
import { prepareRace } from '../../src/jobs/race/prepare.ts';
import { raceTrack } from '../../src/jobs/race/race-track.ts';
import { gameDataIn } from '../../src/jobs/studio/race-data.ts';
import { LiveRace } from '../../src/studio/drive/live-race.ts';
import { Playback, carsOfRace, carsOfRecording } from '../../src/studio/drive/playback.ts';
import { propsAt, recordProps } from '../../src/studio/drive/props.ts';
import { trackDisplay } from '../../src/studio/viewer/display/track.ts';
import { starterLayout } from '../../src/track/project/new-project.ts';
import { readProject } from '../../src/track/project/schema.ts';
import { circling, replayFile, ringTrack } from '../support/replays.js';
import { smallGame, smallGameFiles } from '../support/small-game.js';

const near = (...values) => values.map((value) => expect.closeTo(value, 2));

test('a key turns the wheel in 0.4 s, and presses a pedal in a sixth of one', () => {
  const after = (seconds, step, value) => {
    for (let i = 0; i < 2000 * seconds; i++) value = step(value, 0.0005);
    return value;
  };
  const steer = (direction) => (value, seconds) => rampSteering(value, direction, seconds);
  const pedal = (isDown) => (value, seconds) => rampPedal(value, isDown, seconds);
  expect([after(0.2, steer(1), 0), after(1, steer(-1), 0)]).toEqual(near(0.5, -1));
  expect([after(0.2, steer(0), 1), after(1, steer(0), 1), after(0.1, steer(-1), 1)]).toEqual(
    near(0.5, 0, 0.25),
  );
  expect([after(0.1, pedal(true), 0), after(1, pedal(true), 0), after(0.1, pedal(false), 1)]).toEqual(
    near(0.6, 1, 0.4),
  );
});

test('band 0 is heard from other cars, the rest from the viewed one, and the idle loop at rest', () => {
  const band = {
    referenceRpm: 3000,
    lowVolume: 0.4,
    highVolume: 0.5,
    rpmOn: 0,
    rpmFull: 1000,
    rpmPeak: 6000,
    rpmOff: 7000,
  };
  const volumes = (rpm, throttle, isViewed) =>
    engineMix([band, band], { rpm, throttle }, isViewed).map(({ volume }) => volume);
  expect(volumes(3500, 1, true)).toEqual(near(0, 0.396, 0));
  expect(volumes(6500, 1, false)).toEqual(near(0.0825, 0, 0));
  expect(volumes(500, 0, true)).toEqual(near(0, 0.066, 0.25));
  expect(volumes(7000, 1, true)).toEqual([0, 0, 0]);
  expect(engineMix([band], { rpm: 4500, throttle: 0 }, true).map(({ pitch }) => pitch)).toEqual([1.5, 1]);
});

describe('on a ring, clockwise', () => {
  const RADIUS = 100;
  const NOTHING = {
    ...{ left: false, right: false, throttle: false, brake: false, handbrake: false, reverse: false },
    axes: { steering: 0, throttle: 0, brake: 0 },
  };
  let track;
  beforeAll(async () => {
    track = await ringTrack();
  });
  const start = (cars = 1) =>
    new LiveRace(track, { cars, laps: 1 }, {}, { parts: standInViper(), realism: 2 });
  const hold = (race, seconds, keys) => race.advance(seconds, { ...NOTHING, ...keys });

  test('a race is driven to the finish with keys, behind an AI car', () => {
    const race = start(2);
    let frame = hold(race, 1, { throttle: true });
    expect(frame).toMatchObject({ viewed: 1, message: '4', title: 'Lap 1 of 1 · Place 2 of 2' });
    for (let i = 0; i < 30 * 90 && !race.result.value; i++) {
      const { position, forward, speed } = frame.poses[1];
      const wide = Math.hypot(position[0] + 15 * forward[0], position[2] + 15 * forward[2]) - RADIUS;
      frame = hold(race, 1 / 30, { throttle: speed < 15, right: wide > 0.5, left: wide < -2 });
    }
    const [ai, player] = race.result.value.cars;
    expect(ai).toMatchObject({ place: 1, finished: true });
    expect(player).toMatchObject({ place: 2, finished: true, offRoadMetres: 0, resets: 0 });
    expect(player.lapSeconds[0] / ((2 * Math.PI * RADIUS + 43) / 15)).toBeCloseTo(1.03, 1);
    expect(frame.title).toBe('Finished · Place 2 of 2');
  });

  test('the frame rate changes nothing, and a pause stops the clock', () => {
    const [fast, slow] = [start(), start()];
    for (let i = 0; i < 511; i++) hold(fast, 1 / 64, { throttle: true });
    const { poses } = hold(fast, 1 / 64, { throttle: true });
    expect(poses[0].speed).toBeGreaterThan(10);
    expect(hold(slow, 8, { throttle: true }).poses[0].position).toEqual(near(...poses[0].position));
    fast.togglePause();
    expect(hold(fast, 1, {}).poses).toEqual(poses);
  });

  test('the reverse key backs the car up, and only a car in trouble is reset', () => {
    const race = start();
    const [from] = hold(race, 6, {}).poses;
    race.askForReset();
    expect(hold(race, 0.1, {})).toMatchObject({
      message: expect.stringContaining('resets only'),
      poses: [{ resets: 0 }],
    });
    const [to] = hold(race, 2, { reverse: true }).poses;
    expect(to.gear).toBe(-1);
    expect(
      to.position.reduce((sum, at, i) => sum + (at - from.position[i]) * from.forward[i], 0),
    ).toBeLessThan(-1);
    hold(race, 12, { throttle: true });
    race.askForReset();
    expect(hold(race, 0.1, {}).poses[0].resets).toBe(1);
  });

  test('a simulated race plays back with its own poses and times, and stops at its end', async () => {
    const { recording, ...result } = await raceTrack(track, { cars: 2, laps: 2, record: true });
    const playback = new Playback(carsOfRace(result, recording));
    const [first] = result.cars[1].lapSeconds;
    const pose = recording.poses[1].find(({ seconds }) => seconds > first + 2);
    const frame = playback.playFrom(pose.seconds - 1, 1).advance(1);
    expect(frame.poses[1].position).toEqual(near(...pose.position));
    expect(frame).toMatchObject({
      title: 'Car 2 · Lap 2',
      lapSeconds: [first],
      seconds: expect.closeTo(pose.seconds - first),
    });
    playback.advance(1000);
    expect(playback.isPaused).toBe(true);
    playback.togglePause();
    expect(playback.seconds.value).toBe(playback.start);
  });
});

test('posts and obstacles are drawn where the race has knocked them, and in playback only from then on', async () => {
  const props = {
    obstacles: [{ at: { lap: 400, right: 9 } }],
    signs: [-3, 0, 3].map((right) => ({ at: { lap: 20, right }, text: 'A' })),
  };
  const project = {
    formatVersion: 2,
    ...starterLayout({ length: 800 }),
    trees: 0,
    brakingBoards: false,
    props,
  };
  const { archive, bytes } = await buildProject(readProject(encodeJson(project)), async () => {});
  const standing = new Map(
    trackDisplay(archive).batches.flatMap(({ prop }) => (prop ? [[prop.name, prop]] : [])),
  );
  const { race } = prepareRace({ name: 'a.tra', bytes }, { cars: 2, laps: 1 });
  const recording = new Map();
  while (race.seconds < 15) {
    race.step();
    recordProps(race, recording);
  }
  expect([...propsAt(recording, 0).keys()]).toEqual(['obstacle 0']);
  const [[, obstacle], ...posts] = propsAt(recording, 15);
  expect(distance(obstacle.position, standing.get('obstacle 0').position)).toBeLessThan(0.5);
  expect(posts.length).toBeGreaterThan(0);
  for (const [name, { position, axes }] of posts) {
    expect(position).toEqual(near(...standing.get(name).position));
    expect(recording.get(name)[0].axes.flat()).toEqual(
      standing
        .get(name)
        .axes.flat()
        .map((part) => expect.closeTo(part, 0)),
    );
    expect(Math.abs(axes[2][1])).toBeLessThan(0.9);
  }
});

test("a race takes from the library's files what the command takes from the game", async () => {
  const files = Object.entries(smallGameFiles()).map(([name, bytes]) => ({
    name: `Data/${name.toUpperCase()}`,
    bytes,
  }));
  const data = await gameDataIn(files, 'Data/dundas.trk');
  expect(data).toEqual(await readGameData((await smallGame()).game, 'dundas.trk'));
  expect(data).toMatchObject({ row: expect.any(Number), driverFiles: expect.any(Object) });
  expect(await gameDataIn([], 'dundas.trk')).toEqual({});
});

test("a replay's car is drawn under its centre of mass, and timed from the line", () => {
  const bytes = replayFile(circling(104, 20, 700, 20), circling(100, 25, 700, 10));
  const playback = new Playback(carsOfRecording(readRecording({ name: 'a.rpl', bytes }), [0, 0.3, 0]));
  const { poses, title, seconds } = playback.playFrom(10.4, 1).advance(0);
  expect(poses[1].position).toEqual(
    [-100 * Math.cos(2.5), 0.2, 100 * Math.sin(2.5)].map((at) => expect.closeTo(at, 1)),
  );
  expect([title, seconds]).toEqual(['Me · Lap 1', expect.closeTo(10, 0.6)]);
});

test('a lap time never shows 60 seconds', () => {
  expect([59.996, 83.456, 5].map(formatLapTime)).toEqual(['1:00.00', '1:23.46', '0:05.00']);
});
