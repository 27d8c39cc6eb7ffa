import { describe, expect, it } from 'vitest';
import { parseLapTime } from '../../src/base/lap-time.ts';
import { planDrivers } from '../../src/install/drivers/plan.ts';
import { readRoster, selectDrivers } from '../../src/install/drivers/roster.ts';
import { driverSettings, settingNames } from '../../src/install/drivers/settings.ts';
import { planUndo, planUninstall } from '../../src/install/history.ts';
import { planInstall } from '../../src/install/mods/install.ts';
import { fitLapTimes } from '../../src/jobs/drivers/lap-times.ts';
import { raceTrack } from '../../src/jobs/race/race-track.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { beanLoop, ribbonScene } from '../support/ribbon-scene.js';
import { archiveOf, snapshot } from '../support/small-game.js';
import { packOf, toyGame, toyTrack } from './toy-game.js';

async function gameWithDrivers() {
  const toy = await toyGame();
  return {
    ...toy,
    change: (...changes) => toy.apply(planDrivers(toy.game, changes)),
    install: (name, bytes) =>
      toy.apply(
        planInstall(toy.game, packOf({ [`${name}.tra`]: bytes }, name), { force: true, slots: ['bemidji'] }),
      ),
    async driver(choice, group = 'hard', number = 1) {
      const { drivers } = await readRoster(toy.game, choice);
      return drivers.find((each) => each.group === group && each.number === number);
    },
  };
}

const BEMIDJI = { track: 'bemidji' };
const HARD_1 = { group: 'hard', number: 1 };

describe('changing drivers', () => {
  it("writes each setting at its place in the record, in the engine's units, and nothing else", async () => {
    const toy = await gameWithDrivers();
    const payload = () => Buffer.from(toy.members('drivers.res').get('aidriver.adr'));
    const before = payload();
    await toy.change({
      ...HARD_1,
      ...BEMIDJI,
      reverse: true,
      grip: 125,
      reaction: 48,
      lateBraking: 20,
      mass: 907.18474,
      consistency: 1.5,
      name: 'Ada',
    });
    const record = 2 * 0x2204 + 0x220;
    before.writeFloatLE(1.25, record + 0x30);
    before.writeInt32LE(3, record + 0x04);
    before.writeUInt8(203, record + 0x38);
    before.writeFloatLE(2000, record + 0x2c);
    before.writeFloatLE(1.5, record + 0x90 + 15 * 0x18 + 0x14);
    expect(payload().equals(before)).toBe(true);
    expect(toy.phrase('AIDriverName:Hard:Driver1')).toBe('Ada');
  });

  it('shows every setting as it was set, for a whole group, and undoes that exactly', async () => {
    const toy = await gameWithDrivers();
    const before = snapshot(toy.fs);
    const values = Object.fromEntries(settingNames.map((name) => [name, driverSettings[name].range[1]]));
    await toy.change({ group: 'easy', ...BEMIDJI, ...values });
    expect(await toy.driver(BEMIDJI, 'easy', 6)).toMatchObject({
      ...values,
      lateBraking: 99.61,
      lifting: 99.61,
    });
    expect((await toy.driver({}, 'easy', 6)).consistency).toBeUndefined();
    await toy.apply(planUndo(toy.game));
    expect(snapshot(toy.fs)).toEqual(before);
  });

  it('moves lap times with pace, since they would hold the driver back', async () => {
    const toy = await gameWithDrivers();
    await toy.change({ ...HARD_1, pace: 100, keepsLapTimes: true });
    await toy.change({ ...HARD_1, pace: 80 });
    expect((await toy.driver({ track: 'Sunset Mesa' })).lapTime).toBe(125);
  });

  it('keeps a lap time with its track', async () => {
    const toy = await gameWithDrivers();
    const lapTime = async () => (await toy.driver(BEMIDJI)).lapTime;
    await toy.install('short', toyTrack('short', 50));
    await toy.change({ ...HARD_1, ...BEMIDJI, lapTime: 200, trackPower: 30 });
    await toy.install('long', toyTrack('long', 300));
    expect(await toy.driver({ track: 'long' })).toMatchObject({ lapTime: 360, trackPower: 100 });
    await toy.apply(planUninstall(toy.game, 'long'));
    expect(await lapTime()).toBe(200);
    await toy.apply(planUninstall(toy.game, 'short'));
    expect(await lapTime()).toBe(100);
  });

  it('gives drivers to a game whose drivers.res is empty', async () => {
    const toy = await gameWithDrivers();
    toy.put('drivers.res', archiveOf());
    expect((await readRoster(toy.game)).areStandIns).toBe(true);
    await toy.change({ ...HARD_1, grip: 110 });
    expect((await toy.driver()).grip).toBe(110);
  });

  it.each([
    [{ ...HARD_1, pace: 0 }, /at least 30/],
    [{ ...HARD_1, lapTime: 90 }, /for one track/],
    [{ group: 'hard', name: 'Ada' }, /for one driver/],
    [{ group: 'hard', number: 9, pace: 90 }, /no driver hard:9/],
    [{ ...HARD_1, name: 'Bartholomew Jr' }, /1 to 12/],
  ])('refuses %o', async (change, message) => {
    await expect((await gameWithDrivers()).change(change)).rejects.toThrow(message);
  });

  it('finds drivers and times as people type them', async () => {
    const roster = await readRoster((await toyGame()).game);
    expect(['HARD : 1', 'h 2'].map((who) => selectDrivers(roster, who))).toEqual([[HARD_1], [HARD_1]]);
    expect(selectDrivers(roster, 'Career 2')).toEqual([{ group: 'career2' }]);
    expect(() => selectDrivers(roster, 'hard:7')).toThrow(/no driver or group/);
    expect(['1:30', ' 1:30,5', '1m30s', '90 s', `1'30"`].map(parseLapTime)).toEqual([90, 90.5, 90, 90, 90]);
    expect(['1:3', '1:75', '1:300', '', '-4'].map(parseLapTime)).toEqual(Array(5).fill(NaN));
  });
});

it('makes a field lap in a wanted time, as a race then confirms', async () => {
  const toy = await gameWithDrivers();
  toy.put('viper.car', undefined);
  const { bytes } = compileTrack(ribbonScene(beanLoop()));
  await toy.install('bean', bytes);
  const lapTime = Math.round(1.15 * (await toy.driver(BEMIDJI)).lapTime);
  const { changes } = await fitLapTimes(toy.game, {
    drivers: [{ group: 'hard' }],
    ...BEMIDJI,
    lapTime,
    within: 2,
  });
  await toy.change(...changes);
  const { cars } = await raceTrack({ name: 'bemidji.trk', bytes }, { game: toy.game, strength: 'hard' });
  const best = cars.map(({ lapSeconds }) => Math.min(...lapSeconds)).sort((a, b) => a - b);
  expect(best.at(-1) - best[0]).toBeLessThanOrEqual(2);
  expect(Math.abs(best[4] - lapTime)).toBeLessThanOrEqual(1);
});
