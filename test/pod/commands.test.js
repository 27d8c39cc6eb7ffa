import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256Hex } from '../../src/base/bytes.ts';
import { applyPlan, openGame } from '../../src/install/apply.ts';
import { planUninstall } from '../../src/install/history.ts';
import { planInstall } from '../../src/install/mods/install.ts';
import { readPodStatus } from '../../src/install/pod/status.ts';
import { carListFormat, circuitListFormat } from '../../src/formats/pod/lists.ts';
import { nodeFileSystem } from '../../src/node/file-system.ts';
import { expectSameBytes, raw } from '../support/bytes.js';
import { folderWith } from '../support/folder.js';
import { bytesAt, paddock } from '../support/run.js';
import { carFile, circuitFile, pbdf } from './block-files.js';
import { isInUse } from '../support/small-game.js';
import * as small from './small-files.js';

const LIST = 'DATA/BINARY/SCRIPTS/CIRCUITS.BIN';
const [circuit, car] = [circuitFile(), carFile()];

const podFolder = (more) =>
  folderWith({
    [LIST]: small.retailCircuitList(1),
    'DATA/BINARY/SCRIPTS/VOITURES.BIN': small.carList(['ALIEN', 'GAMMA']),
    'DATA/BINARY/SCRIPTS/VOITURE2.BIN': small.carList(['ALIEN', 'GAMMA']),
    'DATA/BINARY/CIRCUITS/BELTANE.BL4': circuit,
    'DATA/BINARY/VOITURES/ALIEN.BV4': car,
    'DATA/BINARY/VOITURES/GAMMA.BV4': car,
    'DATA/BINARY/IMAGES/BELTANE.IMG': raw.text('pictures'),
    ...more,
  });

const snapshot = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter(isInUse)
    .sort()
    .map((name) => [name, statSync(join(folder, name)).isFile() && sha256Hex(bytesAt(folder, name))]);

describe('add-ons', () => {
  async function gameAt(folder) {
    const game = await openGame(nodeFileSystem, folder.replaceAll('\\', '/'));
    const pack = (files) => ({
      name: 'pack',
      files: Object.entries(files).map(([name, bytes]) => ({ name, bytes })),
    });
    return {
      install: (files, options) => applyPlan(game, () => planInstall(game, pack(files), options)),
      uninstall: (name) => applyPlan(game, () => planUninstall(game, name)),
      status: () => readPodStatus(game),
      rows: () => circuitListFormat.read(bytesAt(folder, LIST)).circuits,
    };
  }

  it("takes a pack's own row, finds free numbers, and uninstalls in any order", async () => {
    const folder = podFolder();
    const before = snapshot(folder);
    const game = await gameAt(folder);
    const theirs = small.circuitList(2, [
      small.circuitRow({ stem: 'Other', number: 9 }),
      small.circuitRow({ stem: 'CANYON', name: 'Red Canyon', laps: 5 }),
    ]);
    await game.install({
      'x/Canyon.bl4': circuit,
      'x/Canyon.img': raw.text('new'),
      'Circuits.bin': theirs,
      'Dune.BL4': circuit,
      'Comet.bv4': car,
    });
    expect(game.rows()).toMatchObject([
      { stem: 'Beltane' },
      { stem: 'Canyon', name: 'Red Canyon', laps: 5, group: 1, number: 126 },
      { stem: 'Dune', length: 4321, flags: { active: true, mirror: true }, group: 1, number: 127 },
    ]);
    expect(existsSync(join(folder, 'DATA/BINARY/IMAGES/Canyon.img'))).toBe(true);
    expect((await game.status()).cars.at(-1)).toMatchObject({
      files: ['Comet.bv4'],
      lists: ['VOITURES.BIN', 'VOITURE2.BIN'],
    });

    await game.uninstall('canyon');
    expect(game.rows()).toMatchObject([{ stem: 'Beltane' }, { stem: 'Dune', number: 127 }]);
    await game.uninstall('Comet');
    await game.uninstall('Dune');
    expect(snapshot(folder)).toEqual(before);
  });

  it("fills the first edition's 32 rows, and no more", async () => {
    const folder = podFolder({
      [LIST]: small.circuitList(31, [...small.stockCircuits(31), raw.zeros(0x8c)]),
    });
    const game = await gameAt(folder);
    await game.install({ 'Dune.bl4': circuit });
    expect(bytesAt(folder, LIST)).toHaveLength(4484);
    await expect(game.install({ 'More.bl4': circuit })).rejects.toThrow('at most 32 circuits');
    await game.install({ 'Beltane.bl4': circuitFile({ named: 1 }) });
    expect(game.rows()).toHaveLength(32);
  });

  it.each([
    [{ 'Cut.bl4': circuit.subarray(0, 0x8000) }, 'offset 0x8000'],
    [{ 'Car.bl4': car }, 'not a POD circuit'],
    [{ 'a/X.bl4': circuit, 'b/X.bl4': circuitFile({ named: 1 }) }, 'two versions'],
    [{ 'A name that is far too long.bl4': circuit }, '1 to 19'],
    [{ 'Comet.bv4': car }, 'no room'],
    [{ 'monza.tra': raw.text('0TSR') }, 'no POD circuit or car'],
  ])('refuses a pack and changes nothing (%#)', async (files, message) => {
    const stems = (count) => small.carList(Array.from({ length: count }, (_, at) => `C${at}`));
    const folder = podFolder({
      'DATA/BINARY/SCRIPTS/VOITURES.BIN': stems(8),
      'DATA/BINARY/SCRIPTS/VOITURE2.BIN': stems(32),
    });
    const before = snapshot(folder);
    await expect((await gameAt(folder)).install(files)).rejects.toThrow(message);
    expect(snapshot(folder)).toEqual(before);
  });
});

describe('the commands', () => {
  function runIn(cwd, line, status = 0) {
    const result = paddock(line.split(' '), { cwd });
    expect(result.status, result.stderr).toBe(status);
    return result;
  }

  it('adds, changes and removes a circuit', () => {
    const folder = folderWith({ 'CIRCUITS.BIN': small.firstCircuitList() });
    runIn(folder, 'pod circuits add CIRCUITS.BIN Canyon.bl4 --laps 4 --mirror');
    runIn(folder, 'pod circuits set . canyon --name Red');
    const { circuits } = JSON.parse(runIn(folder, 'pod circuits list CIRCUITS.BIN --json').stdout);
    expect(circuits[17]).toMatchObject({
      stem: 'Canyon',
      name: 'Red',
      laps: 4,
      mirror: true,
      group: 1,
      number: 126,
    });
    expect(runIn(folder, 'pod circuits set . Red --group 2 --number 0', 1).stderr).toMatch(
      'Beltane has group 2',
    );
    runIn(folder, 'pod circuits remove . Red');
    expectSameBytes(bytesAt(folder, 'CIRCUITS.BIN'), small.firstCircuitList());
  });

  it('makes a set-up file, and edits a car', () => {
    const folder = folderWith({ 'A.BV9': carFile({ variant: 9 }) });
    runIn(
      folder,
      'pod setup set a.prb 1 --name Fast --acceleration 60 --brakes 70 --grip 50 --steering 40 --speed 80',
    );
    expectSameBytes(bytesAt(folder, 'a.prb'), small.setupFile([small.FAST]));
    expect(runIn(folder, 'pod setup set A.BV9 --grip 90').stderr).toMatch('add up to 340');
    expectSameBytes(bytesAt(folder, 'A.BV9'), carFile({ variant: 9, setup: [60, 70, 90, 40, 80] }));

    const edit = 'pod physics set A.BV9 chassis_mass=900,25 drive=front rear.radius=0.5 -o B.BV9';
    expect(runIn(folder, edit).stdout).toMatch(/drive +rear +-> +front/);
    const { differences } = JSON.parse(runIn(folder, 'diff A.BV9 B.BV9 --json').stdout);
    expect(differences.map(({ field, after }) => `${field} ${after}`)).toEqual([
      'physics.rearRight.radius 0.5',
      'physics.rearLeft.radius 0.5',
      'physics.chassisMass 900.25',
      'physics.drive 2',
    ]);
  });

  it('journals an edit in a game folder, and keeps it when an earlier add-on goes', () => {
    const folder = podFolder({ 'Dune.bl4': circuit });
    runIn(folder, 'install Dune.bl4');
    runIn(folder, 'pod circuits set . Beltane --laps 7');
    runIn(folder, 'uninstall Dune');
    expect(circuitListFormat.read(bytesAt(folder, LIST)).circuits).toMatchObject([{ laps: 7 }]);
    runIn(folder, 'undo');
    expectSameBytes(bytesAt(folder, LIST), small.retailCircuitList(1));
    expect(runIn(folder, 'patch', 1).stderr).toMatch('is for Viper Racing');
  });

  it("makes a new set-up file for the game's own edition, and shows what it keeps of a cut one", () => {
    const folder = podFolder({
      [LIST]: small.firstCircuitList(),
      'DATA/PARAMS/cut.prb': small.setupFile([small.FAST]).subarray(0, -4),
      'DATA/PARAMS/foreign.prb': raw.text('This is a letter. '.repeat(20)),
    });
    const { stdout } = runIn(folder, 'pod setup set DATA/PARAMS/a.prb 1 --name Wet');
    expect(stdout).toContain(runIn(folder, 'pod setup list DATA/PARAMS/a.prb').stdout);
    expect(bytesAt(folder, 'DATA/PARAMS/a.prb').subarray(4, 8)).toEqual(raw.text('Wet\0'));
    const { setups } = JSON.parse(runIn(folder, 'pod setup list DATA/PARAMS/cut.prb --json', 1).stdout);
    expect(setups[0]).toMatchObject({ used: false, remarks: ['dropped: the check word is missing'] });
    expect(runIn(folder, 'pod setup list DATA/PARAMS/foreign.prb', 1).stdout).toBe('');
  });

  it('adds and removes a car, and notes one that no list has', () => {
    const folder = podFolder({ 'DATA/BINARY/VOITURES/COMET.BV4': car });
    const cars = () => bytesAt(folder, 'DATA/BINARY/SCRIPTS/VOITURE2.BIN');
    const { findings } = JSON.parse(runIn(folder, 'check . --json').stdout);
    expect(findings).toMatchObject([{ code: 'pod/not-listed', message: 'No list has COMET.' }]);
    runIn(folder, 'pod cars add . Comet.bv4');
    runIn(folder, 'install DATA/BINARY/VOITURES/COMET.BV4 --name Halley');
    expect(carListFormat.read(cars()).cars[2]).toMatchObject({ stem: 'Comet', name: 'Halley' });
    runIn(folder, 'pod cars remove . halley');
    expectSameBytes(cars(), small.carList(['ALIEN', 'GAMMA']));
  });

  it('installs the pictures and the row that lie beside a lone circuit', () => {
    const folder = podFolder();
    const download = folderWith({
      'Dune.bl4': circuit,
      'DUNE.IMG': raw.text('new'),
      'circuits.bin': small.circuitList(1, [small.circuitRow({ stem: 'Dune', name: 'Dunes', laps: 6 })]),
    });
    expect(paddock(['install', join(download, 'Dune.bl4')], { cwd: folder }).status).toBe(0);
    expect(bytesAt(folder, 'DATA/BINARY/IMAGES/DUNE.IMG')).toEqual(raw.text('new'));
    expect(circuitListFormat.read(bytesAt(folder, LIST)).circuits[1]).toMatchObject({
      name: 'Dunes',
      laps: 6,
    });
  });

  it('gives an inventory of a game folder', () => {
    const folder = podFolder({
      [LIST]: small.retailCircuitList(2),
      'DATA/BINARY/SCRIPTS/HABI.BIN': raw.text('damaged'),
      'DATA/BINARY/X.DAT': pbdf([raw.text('?')], { key: 1, blockSize: 32 }),
      'RESSON/CDAREF.TXT': small.cdTracks(),
      'VIDEO/A.AVI': small.video(),
    });
    const { inventory, findings } = JSON.parse(runIn(folder, 'check . --json', 1).stdout);
    expect(findings.map(({ code }) => code)).toEqual(['file/unreadable', 'pod/file-missing']);
    const rows = Object.fromEntries(inventory.map(({ file, ...row }) => [file.replace(/.*\//, ''), row]));
    expect(inventory).toHaveLength(11);
    expect(rows).toMatchObject({
      'CIRCUITS.BIN': { format: 'pod/circuit-list', edition: 'retail', roundTrips: true, understood: 1 },
      'BELTANE.BL4': { roundTrips: true, understood: expect.closeTo(0.95, 1) },
      'HABI.BIN': { understood: 0, problem: expect.stringMatching('offset 0x7') },
      'X.DAT': { format: 'pod/blocks', roundTrips: true, understood: 0 },
      'A.AVI': { format: 'common/avi', understood: 1 },
    });
    expect(rows['BELTANE.IMG']).toEqual({ bytes: 8, understood: 0 });
  });
});
