import { describe, expect, test } from 'vitest';
import { newArchive, writeArchive } from '../../src/formats/viper/archive.ts';
import { languageFormat } from '../../src/formats/viper/language.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { seasonFormat } from '../../src/formats/viper/season.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { allFindings, checkOne, isGameFile, mergeChecked } from '../../src/jobs/check-files.ts';
import { DOCTORS_CODES, checkGame } from '../../src/jobs/check-game.ts';
import { raw } from '../support/bytes.js';
import { smallGame } from '../support/small-game.js';
import { withTextures } from './broken/graphics.js';
import { body, car, codesOf, texture, track } from './good.js';

const checkFiles = (files) =>
  allFindings(mergeChecked(files.filter(isGameFile).map((file) => checkOne(file))));

const coloured = (name, texel) => textureFormat.toMember(name, texture(16, {}, texel));
const across = (...mods) =>
  checkFiles(mods.map(({ name, bytes }) => ({ name, bytes }))).filter(({ code }) => code.startsWith('mods/'));

describe('mods that meet in a race', () => {
  test("a car's texture repaints a track's of the same name", () => {
    expect(across(track(), car().add(coloured('LAWN.tex', 0xf800)))).toMatchObject([
      {
        code: 'mods/shadows',
        file: 'comet.car',
        member: 'lawn.tex',
        message: 'It hides the lawn.tex of oval.tra.',
      },
    ]);
  });

  test("a player's car hides the Viper's, and a track the game's", () => {
    const race = { name: 'race.res', bytes: writeArchive(newArchive([coloured('tarmac.tex', 0x07e0)])) };
    const viper = car('viper').add(coloured('driver.tex', 0x07e0));
    expect(
      across(race, viper, track(), car().add(coloured('driver.tex', 0xf800)))
        .map(({ file }) => file)
        .sort(),
    ).toEqual(['comet.car', 'oval.tra']);
  });

  test('two other cars clash only over a network', () => {
    const cars = [
      car().add(coloured('driver.tex', 0xf800)),
      car('meteor').add(coloured('driver.tex', 0x07e0)),
    ];
    expect(across(...cars)).toMatchObject([{ code: 'mods/cars-clash' }, { code: 'mods/cars-clash' }]);
  });

  test('of many cars that clash, the first few are named', () => {
    const cars = ['a', 'b', 'c', 'd', 'e'].map((name, i) =>
      car(name).add(coloured('driver.tex', 0x1000 + i)),
    );
    expect(across(...cars)[1].message).toBe('A different driver.tex is in a.car, c.car, d.car and others.');
  });

  test('equal members, two tracks, and two versions of one car do no harm', () => {
    const [red, repainted] = [
      coloured('driver.tex', 0xf800),
      track().put('lawn.tex', texture()).named('other.tra'),
    ];
    const older = car().put('comet1.tex', texture(16)).named('old/comet.car');
    expect(across(car().add(red), car('meteor').add(red), older, track(), repainted)).toEqual([]);
  });

  test('the textures of a track and a car overflow together, at the 129th', () => {
    const carWith = (count) =>
      car().add(
        ...Array.from({ length: count }, (_, i) => [
          coloured(`own${i}.tex`, 0x8410),
          meshFormat.toMember(`part${i}.mod`, body(`own${i}.tex`)),
        ]).flat(),
      );
    // 80 of the track, 4 of the sky, 7 shared, 5 of the Viper and 8 skins leave 24.
    const busy = withTextures(78);
    expect(across(busy, carWith(24))).toEqual([]);
    expect(across(busy, carWith(25))).toMatchObject([
      { code: 'mods/texture-budget', file: 'oval.tra', message: expect.stringContaining('comet.car') },
    ]);
  });

  test("other programs' files among them are passed over, and a damaged track is not", () => {
    const files = ['readme.txt', 'paper.tex', 'go.mod', 'cut.tra'].map((name) => ({
      name,
      bytes: raw.text('hello'),
    }));
    expect(checkFiles(files)).toMatchObject([{ code: 'file/unknown', file: 'cut.tra' }]);
  });
});

describe('a game folder', () => {
  const findingsWith = async (changes, modIndexes = []) =>
    checkGame((await smallGame('1.1', changes)).game, modIndexes);

  test('has no finding to start with', async () => {
    expect(await findingsWith({})).toEqual([]);
  });

  test('never uses a loose file that an archive also has', async () => {
    const bytes = textureFormat.toFile(texture());
    const race = writeArchive(newArchive([coloured('skid.tex', 0x8410)]));
    const findings = await findingsWith({
      'race.res': race,
      'SKID.TEX': bytes,
      'mine.tex': bytes,
      'fifteen_chr.tex': bytes,
    });
    expect(findings.map(({ code, file }) => `${code} ${file}`).sort()).toEqual([
      'folder/loose-file-ignored /game/Data/SKID.TEX',
      'folder/loose-file-ignored /game/Data/fifteen_chr.tex',
    ]);
  });

  test('needs a text for each prize', async () => {
    const season = { prizes: [500, 900, 0, 0, 0, 0, 0, 0], events: [], trailing: new Uint8Array() };
    const findings = await findingsWith({
      'ui.res': writeArchive(newArchive([seasonFormat.toMember('season0.ssn', season)])),
      'english.lng': languageFormat.toFile({
        name: 'English',
        entries: [{ key: 'Career:Money:500', text: '$500' }],
      }),
    });
    expect(findings).toMatchObject([
      { code: 'career/prize-without-text', message: 'It has no key Career:Money:900.', count: 1 },
    ]);
  });

  test('shows a painted car red in the chooser until the user folder has its skin', async () => {
    const { modIndexes } = checkOne(car().named('/game/Data/comet.car'));
    expect(codesOf(await findingsWith({}, modIndexes))).toEqual(['paint/red-in-chooser']);
    expect(await findingsWith({ '/game/Config/COMET.TEX': raw.zeros(1) }, modIndexes)).toEqual([]);
  });

  test("has the doctor's findings on too many cars and languages, and on stale AI lines", async () => {
    const many = (count, extension) =>
      Array.from({ length: count }, (_, i) => [`x${i}${extension}`, raw.zeros(1)]);
    const changes = Object.fromEntries([
      ...many(32, '.car'),
      ...many(8, '.lng'),
      ['bemidji.trk', track().bytes],
    ]);
    expect(codesOf(await findingsWith(changes))).toEqual([...DOCTORS_CODES].sort());
  });
});
