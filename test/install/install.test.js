import { describe, expect, it } from 'vitest';
import { findMember, newMember, readArchive } from '../../src/formats/viper/archive.ts';
import { looseStampFormat, stampFormat } from '../../src/formats/viper/stamp.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { previewPlan } from '../../src/install/apply.ts';
import { diagnose } from '../../src/doctor/doctor.ts';
import { listChanges, planUndo, planUninstall } from '../../src/install/history.ts';
import { planAiCar } from '../../src/install/mods/ai-car.ts';
import { planDisableCar, planEnableCar } from '../../src/install/mods/car.ts';
import { planInstall } from '../../src/install/mods/install.ts';
import { slotNamed } from '../../src/install/mods/slots.ts';
import { readStatus } from '../../src/install/mods/status.ts';
import { planOptions } from '../../src/install/options/plan.ts';
import { podFiles } from '../../src/install/pod/folder.ts';
import { filledImage } from '../../src/media/draw.ts';
import { encodeImage } from '../../src/media/image-file.ts';
import { imageToStamp, stampToImage } from '../../src/assets/stamp.ts';
import { imageToTexture } from '../../src/assets/texture.ts';
import { circuitFile } from '../pod/block-files.js';
import { retailCircuitList } from '../pod/small-files.js';
import { expectSameBytes, raw } from '../support/bytes.js';
import { textsOf } from '../support/reporter.js';
import { archiveOf, snapshot } from '../support/small-game.js';
import { packOf, toyCar, toyFiles, toyGame, toySkin, toyTrack } from './toy-game.js';

/** The toys would not race, so they are forced in. The command's tests install sound mods. */
async function gameToFill(files) {
  const toy = await toyGame(files);
  const plan = (pack, options) => planInstall(toy.game, packOf(pack), { force: true, ...options });
  return { ...toy, plan, install: (pack, options) => toy.apply(plan(pack, options)) };
}

const track = toyTrack('monza');
const red = filledImage(180, 120, [255, 0, 0]);
const loosePicture = looseStampFormat.write(imageToStamp(red));
const memberIn = (bytes, name) => findMember(readArchive(bytes), name);
const pictureIn = (ui, slot) => stampToImage(stampFormat.fromMember(memberIn(ui, `${slot}.stp`)));

describe('a track', () => {
  it('warns of a language that cannot take its name, though another can', async () => {
    const { install, put, read, phrase } = await gameToFill();
    put('deutsch.lng', read('english.lng'));
    put('english.lng', raw.text('damaged'));
    const { warnings } = await install({ 'monza.tra': track }, { slots: ['limbo'] });
    expect(textsOf(warnings).join()).toContain('english.lng cannot be read');
    expect(phrase('Tracks:Limbo:Name', 'deutsch.lng')).toBe('monza');
  });

  it("takes the slot with its picture, full name and readme, and only that slot's AI lines go", async () => {
    const { fs, game, install, apply, read, members, phrase } = await gameToFill();
    const [before, driverFiles] = [snapshot(fs), [...members('drivers.res').keys()]];
    const name = 'Autodromo_Nazionale_di_Monza';
    const pack = {
      [`x/y/${name}.TRA`]: track,
      [`x/y/${name.toLowerCase()}.stp`]: loosePicture,
      'ReadMe.txt': raw.text('hi'),
    };
    await install(pack, { slots: ['BEMIDJI'] });

    expect(read('bemidji.trk')).toEqual(track);
    expect(members('ui.res').get('bemidji.stp')).toEqual(loosePicture.subarray(4));
    expect(phrase('Tracks:Bemidji:Name')).toBe('Autodromo Nazionale di Monza');
    expect(read(`paddock-readmes/${name}/ReadMe.txt`)).toEqual(raw.text('hi'));
    const left = members('drivers.res');
    expect(driverFiles.filter((each) => !left.has(each))).toEqual([
      '007vipr.ilg',
      '007vipr.dnt',
      '00fvipr.ilg',
      '00fvipr.dnt',
    ]);
    expect(readArchive(read('drivers.res'))).toMatchObject({ preloadCount: 1, preloadSlack: 0 });

    await apply(planUninstall(game, `${name}.tra`));
    expect(snapshot(fs)).toEqual(before);
  });

  it.each(['kenyon', 'Kenyon.TRK', 'Rock Island', 'rock-island'])('goes in the slot "%s"', async (slot) => {
    const { install, read } = await gameToFill();
    await install({ 'monza.tra': track }, { slots: [slot] });
    expect(read('kenyon.trk')).toEqual(track);
  });

  it("without a slot takes its own, or its name's, or a stock one, and never another mod's", async () => {
    const { game, install, put, plan } = await gameToFill();
    put('limbo.trk', new Uint8Array(3_420_070));
    await install({ 'a.tra': toyTrack('a'), 'uptown.trk': toyTrack('u'), 'b.tra': toyTrack('b') });
    await install({ 'b.tra': toyTrack('b, version 2') });
    const ours = (await readStatus(game)).tracks.filter(({ state }) => state === 'ours');
    expect(ours.map(({ file, addOn }) => `${addOn} in ${file}`)).toEqual([
      'b in bemidji.trk',
      'a in limbo.trk',
      'uptown in uptown.trk',
    ]);
    const six = Object.fromEntries([...'cdefgh'].map((name) => [`${name}.tra`, track]));
    await expect(plan(six)).rejects.toThrow(/no free slot for h/);
    await expect(plan(six, { slots: ['spa'] })).rejects.toThrow(/no slot "spa".*kenyon \(Rock Island\)/);
  });

  it("loses the number of a browser's second download, and so takes its own slot again", async () => {
    const { install, read, phrase } = await gameToFill();
    await install({ 'monza.tra': toyTrack('old') }, { slots: ['limbo'] });
    await install({ 'monza (1).tra': track });
    expect([read('limbo.trk'), phrase('Tracks:Limbo:Name')]).toEqual([track, 'monza']);
    await install({ 'Spa (1966).tra': track }, { slots: ['dundas'] });
    expect(phrase('Tracks:Dundas:Name')).toBe('Spa (1966)');
  });

  it('gets a picture from its screenshot, or else a drawn one', async () => {
    const { install, read } = await gameToFill();
    const screenshot = await encodeImage(filledImage(320, 240, [255, 0, 0]), 'a.png');
    const pack = { 'a.tra': track, 'a.stp': raw.text('!IGM cut'), 'a.png': screenshot, 'b.tra': track };
    const { warnings } = await install(pack, { slots: ['dundas', 'limbo'] });
    expect(textsOf(warnings)).toContainEqual(expect.stringContaining('a.stp is not used'));
    expect(pictureIn(read('ui.res'), 'dundas')).toEqual(red);
    expect(pictureIn(read('ui.res'), 'limbo')).toMatchObject({ width: 180, height: 120 });
  });

  it('takes its name from a readme that release wrote', async () => {
    const { install, phrase } = await gameToFill();
    await install(
      { 'spa.tra': track, 'spa-readme.txt': raw.text('Name: Spa-Francorchamps\r\nBy: me') },
      { slots: ['limbo'] },
    );
    expect(phrase('Tracks:Limbo:Name')).toBe('Spa-Francorchamps');
  });

  it('is named in every language, in letters that the game has', async () => {
    const { install, put, read, phrase } = await gameToFill();
    put('deutsch.lng', read('english.lng'));
    await install({ 'a.tra': track }, { slots: ['limbo'], name: `Nürburg Győr 鈴 ${'x'.repeat(70)}` });
    expect(phrase('Tracks:Limbo:Name', 'deutsch.lng')).toBe('Nürburg Gyor ? '.padEnd(30, 'x'));
  });

  it('drops every AI line, but keeps the drivers, when tracks.tab cannot be read', async () => {
    const { install, put, members } = await gameToFill();
    put('common.res', archiveOf());
    await install({ 'a.tra': track });
    expect([...members('drivers.res').keys()]).toEqual(['aidriver.adr']);
  });

  it("does not take TrackMan's add-on for the stock track", async () => {
    const { game, install, put } = await gameToFill();
    for (const name of ['limbo_AS_Spa.btr', 'limbo.trm', 'race.bin.vrmod-original']) put(name, raw.text('x'));
    const { tracks, backups } = await readStatus(game);
    expect(tracks[5]).toMatchObject({ state: 'foreign', addOn: 'Spa', backup: 'limbo_AS_Spa.btr' });
    expect(backups.map(({ of }) => of)).toEqual(['limbo.stp in ui.res', 'limbo.trk', 'race.bin']);
    const { conflicts } = await install({ 'a.tra': track }, { slots: ['limbo'] });
    expect(textsOf(conflicts)).toEqual([expect.stringMatching(/holds the add-on Spa.*limbo_AS_Spa.btr/)]);
  });
});

describe("a slot's stock AI lines", () => {
  const course = (paint, ground = 'same') =>
    archiveOf(
      newMember('track.grf', 'FARG', 3, raw.text(paint)),
      ...['track.bpp', 'track.sol', 'track.ild', 'default.ili'].map((name) =>
        newMember(name, 'TSET', 0, raw.text(ground)),
      ),
    );
  const [repainted, moved] = [course('winter'), course('winter', 'moved')];

  async function withStockTrack() {
    const toy = await gameToFill();
    const stock = new Uint8Array(slotNamed('heaven').stockBytes);
    stock.set(course('stock'));
    toy.put('heaven.trk', stock);
    const changedBy = async (plan) =>
      (await previewPlan(toy.game, await plan)).effects.map(({ path }) => path);
    return { ...toy, changedBy };
  }

  it('stay for the stock track in new paint, under any name', async () => {
    const { plan, changedBy } = await withStockTrack();
    const changed = (pack) => changedBy(plan(pack, { slots: ['heaven'] }));
    expect(await changed({ 'heaven.trk': repainted })).toEqual(['heaven.trk']);
    expect(await changed({ 'winter.tra': repainted })).toEqual(['heaven.trk', 'ui.res', 'english.lng']);
    expect(await changed({ 'heaven.trk': moved })).toEqual(['heaven.trk', 'ui.res', 'drivers.res']);
  });

  it('are then not called stale by the doctor', async () => {
    const { game, install } = await withStockTrack();
    await install({ 'heaven.trk': repainted });
    const stale = (await diagnose(game)).findings.filter(({ code }) => code === 'drivers/stale-lines');
    // The seven other toys are not of the stock size.
    expect(stale.map(({ message }) => message.includes('heaven'))).toEqual(new Array(7).fill(false));
  });
});

describe('a car', () => {
  const cars = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`c${n}.car`, toyCar(`c${n}`)]));

  it.each([
    ['1.1', '../Config/cobra.tex'],
    ['1.0', 'Config/cobra.tex'],
  ])('in version %s has its skin copied to %s', async (build, skin) => {
    const { fs, game, install, apply, read } = await gameToFill(toyFiles(build));
    const before = snapshot(fs);
    await install({ 'cobra (1).car': toyCar('cobra') });
    expect(read('cobra.car')).toEqual(toyCar('cobra'));
    expect(read(skin)).toEqual(textureFormat.toFile(toySkin));
    await apply(planUndo(game));
    expect(snapshot(fs)).toEqual(before);
  });

  it("leaves the player's own paint alone", async () => {
    const { fs, install, put, read } = await gameToFill();
    fs.folders.add('/game/Config');
    put('../Config/COBRA.TEX', raw.text('mine'));
    await install({ 'cobra.car': toyCar('cobra') });
    expect([read('../Config/COBRA.TEX'), read('../Config/cobra.tex')]).toEqual([raw.text('mine'), undefined]);
  });

  it('warns past the length of the list, and is refused as the 33rd', async () => {
    const { game, install, apply } = await gameToFill();
    const aboutList = ({ warnings }) => textsOf(warnings).filter((text) => text.includes('cannot be picked'));
    expect(aboutList(await install(cars(8)))).toEqual([]);
    expect(aboutList(await install(cars(9)))).toEqual([
      expect.stringContaining('only 13 cars, so viper cannot'),
    ]);
    await install(cars(27));
    await expect(install({ 'z.car': toyCar('z') })).rejects.toThrow(/33 \.car files/);
    await apply(planDisableCar(game, 'c0'));
    await install({ 'z.car': toyCar('z') });
    await expect(apply(planEnableCar(game, 'c0'))).rejects.toThrow(/33 \.car files/);
  });

  it('is disabled and enabled, but the Viper cannot be', async () => {
    const { fs, game, apply, read } = await gameToFill();
    const before = snapshot(fs);
    await apply(planDisableCar(game, 'SEDAN.car'));
    expect(read('sedan.car')).toBeUndefined();
    expect((await readStatus(game)).cars.at(-1)).toMatchObject({ file: 'sedan.car', state: 'disabled' });
    await apply(planEnableCar(game, 'Sedan'));
    expect(snapshot(fs)).toEqual(before);
    await expect(planDisableCar(game, 'viper')).rejects.toThrow(/cannot do without/);
  });

  it("becomes the AI's, with the Viper's upgrades and a paint for each driver", async () => {
    const { game, install, apply, put, read, members } = await gameToFill();
    const own = [
      newMember('viper.ugs', 'SGPU', 1, raw.text('up')),
      newMember('viperc.mod', 'FNIM', 1, raw.text('c')),
    ];
    const viper = toyCar('viper', ...own, textureFormat.toMember('Viperw.tex', toySkin));
    put('viper.car', viper);
    await install({ 'cobra.car': toyCar('cobra') }, { ai: true });
    const paints = [1, 2, 3, 4, 5, 6, 7].map((driver) => `viper${driver}.tex`);
    expect([...members('viper.car').keys()].sort()).toEqual([
      'Viperw.tex',
      'viper.cf',
      'viper.ugs',
      ...paints,
    ]);
    expect(members('viper.car').get('viper.cf')).toEqual(raw.text('cobra', 552));
    await apply(planAiCar(game, 'sedan', { force: true }));
    expect(members('viper.car').get('viper.cf')).toEqual(raw.text('sedan', 552));
    put('red.car', toyCar('mamba'));
    await apply(planAiCar(game, 'red', { force: true }));
    expect(members('viper.car').get('viper.cf')).toEqual(raw.text('mamba', 552));
    await apply(planAiCar(game, 'viper'));
    expect([read('viper.car'), read('cobra.car')]).toEqual([viper, toyCar('cobra')]);
  });
});

describe('a pack', () => {
  const mixed = {
    'tracks/monza.tra': track,
    'tracks/about.txt': raw.text('track'),
    'tracks/drivers.res': archiveOf(),
    'cars/cobra.car': toyCar('cobra'),
    'cobra-readme.txt': raw.text('car'),
    'setup.exe': raw.text('x'),
    'race.bin': raw.text('MZ\0'),
    'hidden.car': raw.text('MZ\0'),
    'unheard.res': archiveOf(),
  };

  it('installs its mods and their texts, and never a program', async () => {
    const { install, members } = await gameToFill();
    const { effects, warnings } = await install(mixed, { slots: ['limbo'] });
    expect(effects.map(({ path }) => path).sort()).toEqual([
      '../Config/cobra.tex',
      'cobra.car',
      'drivers.res',
      'english.lng',
      'limbo.trk',
      'paddock-readmes/cobra/cobra-readme.txt',
      'paddock-readmes/monza/about.txt',
      'ui.res',
    ]);
    expect(members('drivers.res').size).toBe(29);
    expect(textsOf(warnings)).toContain(
      'Programs are never installed or run: setup.exe, race.bin and hidden.car.',
    );
  });

  it('shows as a conflict a car that would repaint what is installed, and no clash that was there before', async () => {
    const paint = (colour) =>
      textureFormat.toMember('driver.tex', imageToTexture(filledImage(16, 16, colour)));
    const { install, put } = await gameToFill();
    put('viper.car', toyCar('viper', paint([0, 0, 200])));
    put('old.car', toyCar('old', paint([0, 200, 0])));
    expect((await install({ 'plain.car': toyCar('plain') })).conflicts).toEqual([]);
    expect(textsOf((await install({ 'new.car': toyCar('new', paint([200, 0, 0])) })).conflicts)).toEqual([
      expect.stringMatching(/^new.car, driver.tex: It hides the driver.tex of viper.car/),
    ]);
  });

  it("gives every mod a text whose name only happens to start with one's", async () => {
    const { install, read } = await gameToFill();
    await install({ 'spa.tra': track, 'imola.tra': toyTrack('imola'), 'spanish.txt': raw.text('hola') });
    expect(read('paddock-readmes/imola/spanish.txt')).toEqual(raw.text('hola'));
  });

  it("with a whole ui.res, language or drivers.res keeps the installed tracks' entries in it", async () => {
    const { game, install, apply, read, members, phrase } = await gameToFill();
    const shared = ['ui.res', 'english.lng', 'drivers.res'];
    const newer = Object.fromEntries(shared.map((name) => [name, raw.join(read(name), raw.zeros(4))]));
    await install({ 'monza.tra': track, 'monza.stp': loosePicture }, { slots: ['bemidji'] });
    const { conflicts } = await install(newer);
    expect(textsOf(conflicts).filter((text) => text.includes('covers'))).toEqual([]);
    expect(phrase('Tracks:Bemidji:Name')).toBe('monza');
    expect(pictureIn(read('ui.res'), 'bemidji')).toEqual(red);
    expect(members('drivers.res').has('007vipr.ilg')).toBe(false);
    await apply(planUninstall(game, 'monza'));
    for (const name of shared) expectSameBytes(read(name), newer[name]);
  });

  it("with a language leaves the player's driver names in force, also when it goes", async () => {
    const { game, install, apply, read, phrase } = await gameToFill();
    await install({ 'english.lng': raw.join(read('english.lng'), raw.zeros(4)) });
    await apply(planOptions(game, { drivers: [{ number: 1, name: 'Ada' }] }));
    await apply(planUninstall(game, 'english.lng'));
    expect(phrase('AIDriverName:Easy:Driver1')).toBe('Ada');
  });

  it('is taken back whole by undo or by its name, or mod by mod', async () => {
    const { game, install, apply } = await gameToFill();
    const leftAfter = async (makePlan) => {
      await install(mixed);
      await apply(makePlan());
      return (await listChanges(game)).map(({ name }) => name);
    };
    expect(await leftAfter(() => planUndo(game))).toEqual([]);
    expect(await leftAfter(() => planUninstall(game, 'pack.zip'))).toEqual([]);
    expect(await leftAfter(() => planUninstall(game, 'cobra'))).toEqual(['monza']);
  });

  it('with two versions of a mod needs a choice', async () => {
    const { plan, install, read } = await gameToFill();
    const pack = { 'High/a.tra': toyTrack('high'), 'Low/A.tra': toyTrack('low') };
    await expect(plan(pack)).rejects.toThrow(/2 versions of a.*--only/);
    await install(pack, { only: ['low'], slots: ['limbo'] });
    expect(read('limbo.trk')).toEqual(toyTrack('low'));
  });

  it('cannot name a readme as Windows would misread it', async () => {
    const { install } = await gameToFill();
    const { effects } = await install({ 'aux.tra': track, 'a:b.txt': raw.text('x') });
    expect(effects.at(-1).path).toBe('paddock-readmes/_aux/a_b.txt');
  });

  it.each([
    [{ 'a.tra': track }, /a\.tra.*--force/],
    [{ 'a.car': raw.text('<html>') }, /a\.car: This is not the kind of file/],
    [{ 'install.exe': raw.text('MZ\0') }, /no track, car.*never installs or runs a program/],
    [{ 'a.bmp': raw.text('x') }, /no track, car.*It holds a.bmp/],
  ])('is refused when it has nothing sound: %#', async (pack, message) => {
    await expect((await gameToFill()).plan(pack, { force: false })).rejects.toThrow(message);
  });
});

it("keeps a POD add-on's readme, out of the game's inventory", async () => {
  const list = { name: 'Data/Binary/Scripts/CIRCUITS.BIN', bytes: retailCircuitList(1) };
  const { game, install, read } = await gameToFill([list]);
  await install({ 'Dune.bl4': circuitFile({ pages: 0 }), 'Lisez-moi.txt': raw.text('Salut') });
  expect(read('paddock-readmes/Dune/Lisez-moi.txt')).toEqual(raw.text('Salut'));
  expect(await podFiles(game)).toEqual(['/game/Data/Binary/Circuits/Dune.bl4', `/game/${list.name}`]);
});
