import { describe, expect, it } from 'vitest';
import { diagnose, planDoctorFixes } from '../../src/doctor/doctor.ts';
import { planUndo, planUninstall } from '../../src/install/history.ts';
import { readDrivers, withDrivers, withoutLapTimes } from '../../src/install/mods/ai-data.ts';
import { planDisableCar, planEnableCar } from '../../src/install/mods/car.ts';
import { planInstall } from '../../src/install/mods/install.ts';
import { raw } from '../support/bytes.js';
import { archiveOf, snapshot } from '../support/small-game.js';
import { packOf, planOf, toyCar, toyGame, toyTrack } from './toy-game.js';

async function gameToFill() {
  const toy = await toyGame();
  const install = (pack, options) =>
    toy.apply(
      planInstall(toy.game, packOf(pack), {
        force: true,
        slots: 'a.tra' in pack || 'b.tra' in pack ? ['bemidji'] : [],
        ...options,
      }),
    );
  const findings = async (wanted) =>
    (await diagnose(toy.game)).findings.filter(({ code }) => code === wanted);
  return { ...toy, install, findings };
}

describe('AI lap times', () => {
  const BEMIDJI = 7;
  const timesIn = (file, row) =>
    readDrivers(file).groups.flatMap(({ drivers, driverCount }) =>
      drivers.slice(0, driverCount).map(({ tracks }) => tracks[row].targetLapTime),
    );

  /** Three drivers who lap every slot in 100, 120 and 100 s. The last aims at half of the line's speeds. */
  async function withThreeDrivers() {
    const toy = await gameToFill();
    const content = readDrivers(toy.read('drivers.res'));
    for (const group of content.groups) group.driverCount = 0;
    content.groups[0].driverCount = 3;
    content.groups[0].drivers.forEach((driver, index) => {
      Object.assign(driver, { powerScale: 1, speedScale: index === 2 ? 0.5 : 1 });
      for (const track of driver.tracks) track.targetLapTime = index === 1 ? 120 : 100;
    });
    toy.put('drivers.res', withDrivers(toy.read('drivers.res'), content));
    return toy;
  }

  it.each([
    [200, {}, [240, 288, 480]],
    [40, {}, [48, 58, 96]],
    [40, { liftLapTimes: true }, [48, 48, 96]],
  ])('suit a line of %i s, with %j', async (seconds, options, expected) => {
    const { install, read } = await withThreeDrivers();
    await install({ 'a.tra': toyTrack('a', seconds) }, options);
    const rounded = (row) => timesIn(read('drivers.res'), row).map(Math.round);
    expect([BEMIDJI, BEMIDJI + 8, 0].map(rounded)).toEqual([expected, expected, [100, 120, 100]]);
  });

  it.each([
    ['emptied', () => archiveOf()],
    ['missing', () => undefined],
    ['lifted by the first release', (file) => withoutLapTimes(file, { row: BEMIDJI })],
  ])('are mended by the doctor when %s', async (_, spoil) => {
    const { game, apply, read, put, findings } = await gameToFill();
    put('drivers.res', spoil(read('drivers.res')));
    expect(await findings('drivers/lap-times')).not.toEqual([]);
    await apply(planDoctorFixes(game));
    expect(await findings('drivers/lap-times')).toEqual([]);
    for (let row = 0; row < 16; row++)
      expect(Math.min(...timesIn(read('drivers.res'), row))).toBeGreaterThan(120);
  });

  it('that the doctor wrote for an add-on go with it', async () => {
    const { game, apply, read } = await withThreeDrivers();
    const stock = read('drivers.res');
    // As the first release installed a track that is longer than its slot's.
    await apply(planOf('long', { action: 'write', path: 'bemidji.trk', bytes: toyTrack('long', 300) }));
    await apply(planDoctorFixes(game));
    expect(timesIn(read('drivers.res'), BEMIDJI)[0]).toBeCloseTo(360);
    await apply(planUninstall(game, 'long'));
    expect(timesIn(read('drivers.res'), BEMIDJI)).toEqual(timesIn(stock, BEMIDJI));
  });
});

describe('ghosts and records', () => {
  const ghostOf = (car, lap) => raw.join(raw.zeros(0x31), raw.text(car, 35), raw.text(lap));
  const [RECORDS, GHOST] = ['/game/Config/bemidji.sco', '/game/Config/ghostcar/bemsvipr.gcf'];
  const visible = ({ files }) => [...files.keys()].filter((path) => /\.(sco|gcf)$/.test(path)).sort();

  async function played() {
    const toy = await gameToFill();
    for (const folder of ['/game/Config', '/game/Config/ghostcar']) toy.fs.folders.add(folder);
    toy.put(RECORDS, raw.text('stock'));
    toy.put(GHOST, ghostOf('Viper', 'stock'));
    return toy;
  }

  it('leave and return with their track, in any order', async () => {
    const { game, apply, install, put, text, fs } = await played();
    put('/game/Config/limbo.sco', raw.text('other'));
    await install({ 'a.tra': toyTrack('a') });
    expect(visible(fs)).toEqual(['/game/Config/limbo.sco']);
    put(RECORDS, raw.text('on a'));
    await install({ 'b.tra': toyTrack('b') });
    put(RECORDS, raw.text('on b'));
    await apply(planUndo(game, 1));
    expect(text(RECORDS)).toBe('on b');
    await apply(planUndo(game));
    expect([text(RECORDS), text(GHOST).slice(-5)]).toEqual(['stock', 'stock']);
    await install({ 'a.tra': toyTrack('a') });
    expect(text(RECORDS)).toBe('on a');
  });

  it('come back exactly with undo', async () => {
    const { game, apply, install, fs } = await played();
    const before = snapshot(fs);
    await install({ 'a.tra': toyTrack('a') });
    await apply(planUndo(game));
    expect(snapshot(fs)).toEqual(before);
  });

  it('leave and return with the car, whatever the file is called', async () => {
    const { game, apply, install, put, fs } = await played();
    const anyCar = '/game/Config/ghostcar/lims____.gcf';
    await install({ 'cobra.car': toyCar('cobra') });
    put(anyCar, ghostOf('Cobra', 'best'));
    for (const [plan, isThere] of [
      [planDisableCar, false],
      [planEnableCar, true],
      [planUninstall, false],
    ]) {
      await apply(plan(game, 'cobra'));
      expect(visible(fs)).toEqual([RECORDS, GHOST, ...(isThere ? [anyCar] : [])]);
    }
  });

  it('are set aside by the doctor when the car was deleted by hand', async () => {
    const { game, apply, put, fs, findings } = await played();
    put('/game/Config/ghostcar/bemscobr.gcf', ghostOf('cobra', 'best'));
    expect(await findings('ghost/car-missing')).toMatchObject([{ severity: 'error', isFixable: true }]);
    await apply(planDoctorFixes(game));
    expect(visible(fs)).toEqual([RECORDS, GHOST]);
  });
});
