import { describe, expect, it } from 'vitest';
import { worded } from '../../src/base/advice.ts';
import { standInTyre, standInViper } from '../../src/engine/physics/stand-ins.ts';
import { driversFormat } from '../../src/formats/viper/drivers.ts';
import { lineFormat } from '../../src/formats/viper/line.ts';
import { tyreFormat } from '../../src/formats/viper/tyre.ts';
import { standInDrivers } from '../../src/install/mods/lap-times.ts';
import { raceChart } from '../../src/jobs/race/chart.ts';
import { prepareRace } from '../../src/jobs/race/prepare.ts';
import { raceTrack } from '../../src/jobs/race/race-track.ts';
import { compileSolids } from '../../src/track/compile/solids.ts';
import { box, car, track } from '../check/good.js';
import { pixelAt } from '../support/media.js';
import { archiveOf, smallGame } from '../support/small-game.js';

const alone = (file, options) => raceTrack(file, { cars: 1, laps: 1, ...options });
const eachNode = (member, change) => track().edit(member, ({ nodes }) => nodes.forEach(change));
const gap = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** A car with the stand-in Viper's figures, but for these. */
const carWith = (fields) => car().edit('comet.cf', { ...standInViper().physics, ...fields });

describe('a race', () => {
  it('is clean for one car, in both directions, and times lap 1 from the grid', async () => {
    for (const reverse of [false, true]) {
      const { cars, incidents, caveat } = await alone(track(), { laps: 2, reverse });
      expect(incidents).toEqual([]);
      expect(cars).toMatchObject([{ place: 1, finished: true, offRoadMetres: 0, wallHits: 0, resets: 0 }]);
      const [first, second] = cars[0].lapSeconds;
      expect(first - second).toBeGreaterThan(2);
      expect(second).toBeCloseTo(track().read('default.ili').nodes.at(-1).schedule + 1, -0.5);
      expect(caveat).toContain("stand-ins for the game's tyre, car and drivers");
    }
  });

  it('is the same for the same seed, and places cars by their times', async () => {
    const [first, again, other] = await Promise.all(
      [5, 5, 6].map((seed) => raceTrack(track(), { cars: 4, laps: 1, seed })),
    );
    expect(again).toEqual(first);
    expect(other.cars).not.toEqual(first.cars);
    const byTime = [...first.cars].sort((a, b) => a.lapSeconds[0] - b.lapSeconds[0]);
    expect(byTime.map(({ place }) => place)).toEqual([1, 2, 3, 4]);
  });

  it('holds a player on the grid, obeys its controls, and resets it only when it is in trouble', () => {
    const { race } = prepareRace(track(), { cars: 2 }, {}, { parts: standInViper() });
    const player = race.racers[1];
    Object.assign(player.car.controls, { throttle: 1, steering: -0.1 });
    while (race.seconds < 0) race.step();
    expect(player.metres).toBeCloseTo(-42, 0);
    expect(race.askForReset(player)).toBe(false);
    while (player.offset > -7 && race.seconds < 10) race.step();
    expect(race.askForReset(player)).toBe(true);
    race.step();
    expect(player.offset).toBeCloseTo(-3.5, 0);
    expect(player.car.isSolid).toBe(false);
  });

  it('is drawn with a red mark for a fault, and none without', async () => {
    const hasRed = async (file) => {
      const { recording, ...result } = await alone(file, { record: true });
      const chart = raceChart('Oval', result, recording);
      return Array.from({ length: chart.width }, (_, x) => pixelAt(chart, x, 857)).some(
        ([red, green]) => red > 200 && green < 60,
      );
    };
    expect([
      await hasRed(track()),
      await hasRed(eachNode('default.ili', (node) => (node.speed = 45))),
    ]).toEqual([false, true]);
  });
});

describe('a planted fault is caught at its place', () => {
  it('a line that is too fast', async () => {
    const mod = eachNode(
      'default.ili',
      (node) => node.distance > 300 && node.distance < 620 && (node.speed = 45),
    );
    const [{ cause, metres, remedy }] = (await alone(mod)).incidents;
    // The tightest bend is half way round.
    expect([cause, metres]).toEqual(['too-fast', expect.closeTo(500, -2.2)]);
    expect(worded(remedy)).toContain('paddock track lines');
  });

  it('a post on the line', async () => {
    const { recording } = await alone(track(), { record: true });
    const { position } = recording.poses[0].find(({ metres, lap }) => lap === 1 && metres > 300);
    const mod = track().put('track.sol', compileSolids([box(position, [0.2, 1, 0.2])], []));
    const { cars, incidents } = await alone(mod);
    expect(incidents[0]).toMatchObject({ cause: 'blocked', isRacingIncident: false });
    expect(gap(incidents[0].position, position)).toBeLessThan(1);
    expect(cars[0].wallHits).toBeGreaterThan(0);
  });

  it('a step', async () => {
    const [x, , z] = track().spot(300);
    const mod = track().edit('track.bpp', ({ triangles: { vertices, offsets, normals } }) =>
      offsets.forEach((_, i) => {
        if (Math.hypot(vertices[9 * i] - x, vertices[9 * i + 2] - z) < 20)
          offsets[i] -= 0.15 * normals[3 * i + 1];
      }),
    );
    const [{ cause, position }] = (await alone(mod)).incidents;
    expect(cause).toBe('step');
    expect(gap(position, [x, 0, z])).toBeLessThan(35);
  });

  it('a car that cannot stop, which is no fault of the line', async () => {
    const weak = carWith({ fbrake1: 20, fbrake2: 20, rbrake1: 20, rbrake2: 20 });
    const causes = (await alone(track(), { car: weak })).incidents.map(({ cause }) => cause);
    expect([causes.includes('weak-brakes'), causes.includes('too-fast')]).toEqual([true, false]);
  });

  it('a top-heavy car', async () => {
    const { incidents } = await alone(track(), { car: carWith({ cm_height: 40 }) });
    const { cause, metres } = incidents.flatMap(({ events }) => events).find(({ kind }) => kind === 'roll');
    // In one of the two tight ends of the oval.
    expect([cause, Math.min(metres % 495, 495 - (metres % 495)) < 130]).toEqual(['top-heavy', true]);
  });
});

describe('damaged input never hangs', () => {
  it.each([
    ['one sector', () => eachNode('track.ild', (node) => (node.sector = 1)), 'laps-uncounted'],
    ['no ground', () => track().edit('track.bpp', { root: -1 }), 'no-ground'],
  ])('%s stops the car finishing', async (_, make, cause) => {
    const { cars, incidents } = await alone(make());
    expect(cars[0].finished).toBe(false);
    expect(incidents.flatMap(({ events }) => events).find(({ kind }) => kind === 'retired').cause).toBe(
      cause,
    );
  });

  it.each([
    [
      () => eachNode('default.ili', (node) => (node.segmentLength = 0)),
      {},
      /^oval.tra, default.ili, nodes\[0\]: /,
    ],
    [
      () => eachNode('track.ild', (node) => (node.segmentLength = 1e9)),
      {},
      /track.ild: .* metres in one lap/,
    ],
    [() => track().remove('default.ili'), {}, /There is no default.ili/],
    [track, { cars: 17 }, /from 1 to 16/],
    [track, { laps: 101 }, /at most 100 laps/],
    [track, { car: track() }, /not a Viper Racing car/],
  ])('is refused: %#', async (make, options, message) => {
    await expect(alone(make(), options)).rejects.toThrow(message);
  });
});

describe('with a game', () => {
  const lapsIn = async (name, changes) => {
    const { game } = await smallGame('1.1', { 'viper.car': carWith().named('viper.car').bytes, ...changes });
    return raceTrack(track().named(name), { game, cars: 1, laps: 2 });
  };
  const driversFile = (change) => {
    const drivers = standInDrivers();
    for (const driver of drivers.groups[1].drivers) change(Object.assign(driver, { hotEntryThreshold: 255 }));
    return archiveOf(driversFormat.toMember('aidriver.adr', drivers));
  };

  it("keeps to the lap time of the track's slot", async () => {
    const changes = { 'drivers.res': driversFile(({ tracks }) => (tracks[7].targetLapTime = 45)) };
    const [inSlot, elsewhere] = [await lapsIn('bemidji.trk', changes), await lapsIn('oval.tra', changes)];
    expect(inSlot.cars[0].lapSeconds[1] - elsewhere.cars[0].lapSeconds[1]).toBeGreaterThan(4);
    expect(inSlot.standIns).toEqual(['tyre']);
  });

  it('takes its tyre, and in a slot the line that it has for the driver', async () => {
    const slippery = standInTyre();
    slippery.friction = slippery.friction.map((point) => ({ ...point, coefficient: 0.5 }));
    const onIce = await lapsIn('oval.tra', {
      'common.res': archiveOf(tyreFormat.toMember('def_tire.tir', slippery)),
    });
    expect(onIce.standIns).toEqual([]);
    expect(onIce.cars[0].offRoadMetres).toBeGreaterThan(0);

    const line = eachNode('default.ili', (node) => (node.speed = 15)).read('default.ili');
    const stale = await lapsIn('bemidji.trk', {
      'drivers.res': archiveOf(lineFormat.toMember('017vipr.ilg', line)),
    });
    expect(stale.cars[0].lapSeconds[1]).toBeGreaterThan(50);
  });
});
