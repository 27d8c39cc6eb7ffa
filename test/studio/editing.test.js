import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { PaddockError } from '../../src/base/error.ts';
import { silent } from '../../src/base/reporter.ts';
import { carFormat } from '../../src/formats/pod/car.ts';
import { setupsFormat } from '../../src/formats/pod/setups.ts';
import { formats } from '../../src/formats/registry.ts';
import { readArchive } from '../../src/formats/viper/archive.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { optionsFormat } from '../../src/formats/viper/options.ts';
import { newTable, tableFormat } from '../../src/formats/viper/table.ts';
import { withFormEdit } from '../../src/jobs/studio/form-edit.ts';
import { ROWS_PER_PAGE, formOf } from '../../src/jobs/studio/form.ts';
import {
  contentsOf,
  replacementFor,
  withMemberNamed,
  withMembersFrom,
  withPartChanged,
  withoutMember,
} from '../../src/jobs/studio/parts.ts';
import { sharingOf } from '../../src/jobs/studio/sharing.ts';
import { withLabels } from '../../src/jobs/studio/form-labels.ts';
import { tuningLabel } from '../../src/jobs/studio/tuning-labels.ts';
import { matches } from '../../src/studio/ui/words.ts';
import { physicsFieldNames } from '../../src/formats/viper/physics.ts';
import { encodePng } from '../../src/media/png.ts';
import { car } from '../check/good.js';
import { mesh, sound } from '../formats/samples/viper.js';
import { carFile } from '../pod/block-files.js';
import { FAST, setupFile } from '../pod/small-files.js';
import { expectSameBytes, raw } from '../support/bytes.js';
import { quarters } from '../support/media.js';

const samples = {};
for (const file of readdirSync(new URL('../formats/samples', import.meta.url)))
  Object.assign(samples, (await import(`../formats/samples/${file.replace(/\.js$/, '')}.js`)).samples);

const allOpen = new Proxy({}, { get: () => ({ isOpen: true }) });
const leavesOf = ({ leaves, rows, branches }) => [
  ...leaves,
  ...rows.flatMap(({ cells }) => cells),
  ...branches.flatMap(leavesOf),
];
const valueAt = (value, path) => path.reduce((outer, step) => outer[step], value);

const tableOf = (rows) => ({ name: 'a.tab', bytes: tableFormat.toFile(newTable([8, 8], rows)) });
const rowsOf = ({ bytes }) => tableFormat.read(bytes).content.rows;
const formOfTable = ({ bytes }, view) => formOf(tableFormat, tableFormat.read(bytes), view);

describe('a form', () => {
  it.each(formats.map((format) => [format.id, format]))(
    'shows the fields of %s where they are',
    (id, format) => {
      const value = format.read(samples[id][0]);
      const leaves = leavesOf(formOf(format, value, allOpen));
      expect(leaves.length).toBeGreaterThan(0);
      for (const { path, value: shown } of leaves.filter((leaf) => typeof leaf.value === 'number'))
        expect(Math.fround(shown), path.join('.')).toBe(Math.fround(valueAt(value, path)));
    },
  );

  it('shows typed columns as rows, and refuses a number that would wrap round', () => {
    const form = formOf(meshFormat, meshFormat.read(mesh), allOpen);
    const vertices = form.branches.find(({ label }) => label === 'vertices');
    expect(vertices.rows[1].cells[2]).toMatchObject({
      label: 'positions[2]',
      path: ['content', 'vertices', 'positions', 5],
    });

    const { path } = form.branches.find(({ label }) => label === 'faces').rows[0].cells[0];
    expect(() =>
      withFormEdit({ name: 'a.mod', bytes: mesh }, { action: 'set', path, value: 70_000 }),
    ).toThrow(/does not fit/);
  });

  it('pages and searches a long list, by the true numbers of its rows', () => {
    const table = tableOf(Array.from({ length: 100 }, (_, row) => [`Key${row}`, 'text']));
    const shown = (state) =>
      formOfTable(table, { 'content.rows': state })
        .branches.at(-1)
        .rows.map(({ index }) => index);
    expect(shown({})).toHaveLength(ROWS_PER_PAGE);
    expect(shown({ page: 9 }).at(-1)).toBe(99);
    expect(shown({ filter: 'key77' })).toEqual([77]);
  });

  it('names the columns of the tables that it knows', () => {
    const labels = (name, cells = ['a', 'b']) =>
      withLabels(
        formOfTable({
          bytes: tableFormat.toFile(
            newTable(
              cells.map(() => 8),
              [cells],
            ),
          ),
        }),
        tableFormat,
        name,
      )
        .branches.at(-1)
        .rows[0].cells.map(({ label }) => label);
    expect(labels('viper1.tab')).toEqual(['item', 'value']);
    expect(labels('TRACKS.TAB', ['a', 'b', 'c'])).toEqual(['file name', 'name key', 'description key']);
    expect(labels('decals.tab')).toEqual(['decals', 'name key']);
    expect(labels('track.obt', ['a'])).toEqual(['text']);
    expect(labels('mine.tab')).toEqual(['[0]', '[1]']);
    const wide = formOfTable({ bytes: tableFormat.toFile(newTable(Array(7).fill(8), [])) });
    expect(withLabels(wide, tableFormat, 'camera.tab').leaves.map(({ path }) => path[1])).toEqual(
      Array(7).fill('columnWidths'),
    );
  });

  it.each([
    ['duplicate', 'abbc'],
    ['remove', 'ac'],
    ['up', 'bac'],
    ['down', 'acb'],
  ])('rearranges rows by %s', (action, expected) => {
    const edited = withFormEdit(tableOf([...'abc'].map((key) => [key, ''])), {
      action,
      path: ['content', 'rows', 1],
    });
    expect(rowsOf(edited).flat().join('')).toBe(expected);
  });

  it('refuses what the format cannot store', () => {
    const edit = { action: 'set', path: ['content', 'rows', 0, 0], value: 'far too long for it' };
    expect(() => withFormEdit(tableOf([['a', 'b']]), edit)).toThrow(PaddockError);
  });

  it("keeps a line's ending, and leaves the given bytes alone", () => {
    const text = 'version 1\r\n[GX]\r\nvideo_mode 2\r\n';
    const file = { name: 'options.cfg', bytes: raw.text(text) };
    const leaf = leavesOf(formOf(optionsFormat, optionsFormat.read(file.bytes))).at(-1);
    expect(leaf.value).toBe('video_mode 2');
    expect(withFormEdit(file, { action: 'set', path: leaf.path, value: 'video_mode 3' }).bytes).toEqual(
      raw.text(text.replace('e 2', 'e 3')),
    );
    expect(file.bytes).toEqual(raw.text(text));
  });
});

it("labels each field of a car's physics in whole words of its own", () => {
  expect(new Set(physicsFieldNames.map(tuningLabel)).size).toBe(physicsFieldNames.length);
  expect(['rsway2', 'redline', 'cm_height', 'setup.finalDrive'].map(tuningLabel)).toEqual([
    'Rear sway, slider at end',
    'Redline',
    'Centre of mass height',
    'Final drive',
  ]);
});

it('searches without regard to accents', () => {
  expect([matches('Zoé.car', 'zoe'), matches('zoe', 'ZOÉ'), matches('Zoé', 'zoo')]).toEqual([
    true,
    true,
    false,
  ]);
});

describe('a member', () => {
  const { name, bytes } = car();
  const file = { name, bytes };
  const texture = contentsOf(file).members.find(({ kind }) => kind === 'picture');
  const table = contentsOf(file).members.find((member) => member.name === 'comet1.tab');
  const picture = { name: 'holiday.png', bytes: encodePng(quarters(32)) };
  const replacedBy = (given) =>
    withPartChanged(file, texture, (part) => replacementFor(part, [given], silent), silent);
  const changedIn = (edited) => {
    const old = new Map(contentsOf(file).members.map((member) => [member.name, member.checksum]));
    return contentsOf({ name, bytes: edited })
      .members.filter((member) => old.get(member.name) !== member.checksum)
      .map((member) => member.name);
  };

  it('is replaced under its own name, and no other changes', async () => {
    expect(changedIn(await replacedBy(picture))).toEqual([texture.name]);
  });

  it('is not replaced by a file of another kind', async () => {
    await expect(replacedBy({ name: 'horn.sfx', bytes: sound })).rejects.toThrow(
      /sound, and .* is a .*texture/,
    );
    await expect(replacedBy({ name: 'a.png', bytes: raw.text('no picture') })).rejects.toThrow(PaddockError);
  });

  it('is added under the name of its file, unless the archive has that name', async () => {
    expect(changedIn(await withMembersFrom(file, [picture], silent))).toEqual(['holiday.tex']);
    const over = await withMemberNamed(file, picture, texture.name.toUpperCase(), silent);
    expect(readArchive(over).members).toHaveLength(readArchive(bytes).members.length);
    expect(changedIn(over)).toEqual([texture.name]);
  });

  it('is removed, and the archive stays sound', () => {
    expectSameBytes(withoutMember(file, table), car().remove('comet1.tab').bytes);
  });

  it('is found by its name once the members have moved, or else is not touched', () => {
    const [first] = contentsOf(file).members;
    const shorter = { name, bytes: withoutMember(file, first) };
    expectSameBytes(withoutMember(shorter, table), car().remove(first.name).remove(table.name).bytes);
    expect(() => withoutMember(shorter, first)).toThrow(/is no longer in this file/);
  });

  it('is added from a model, which takes its materials and its picture with it', async () => {
    const obj = 'mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n';
    const given = [
      { name: 'sign.mtl', bytes: raw.text('newmtl paint\nmap_Kd holiday.png\n') },
      picture,
      { name: 'sign.obj', bytes: raw.text(obj) },
    ];
    const added = changedIn(await withMembersFrom(file, given, silent));
    expect(added.sort()).toEqual(['holiday.tex', 'sign.mod']);
  });

  it('says who else it affects', () => {
    const mod = (name, kind, members, textures = []) => ({
      file: name,
      kind,
      textures,
      members: new Map(members.map((member) => [member, 0])),
    });
    const own = mod('a.trk', 'track', ['sign.tex']);
    const library = [
      mod('b.trk', 'track', ['sign.tex']),
      mod('c.car', 'car', [], ['sign.tex']),
      mod('d.car', 'car', ['sign.tex']),
    ];
    expect(sharingOf('Sign.tex', own, library)).toEqual([
      expect.stringMatching(/drawn on c\.car\./),
      expect.stringMatching(/name is in d\.car;/),
    ]);
    expect(sharingOf('wheels.tex', own, [])).toEqual([expect.stringMatching(/every car/)]);
    expect(sharingOf('lawn.tex', own, library)).toEqual([]);
  });
});

describe("POD's forms", () => {
  it("explain a car's physics", () => {
    const content = formOf(carFormat, carFormat.read(carFile()));
    const { leaves } = content.branches.find(({ label }) => label === 'physics');
    expect(leaves.find(({ label }) => label === 'drive').meaning).toBe('1 four-wheel, 2 front, 3 rear');
  });

  it('put an unused set-up to use when it is typed in', () => {
    const file = { name: 'a.prb', bytes: setupFile([FAST]) };
    const typed = withFormEdit(file, { action: 'set', path: ['setups', 2, 'grip'], value: 50 });
    expect(setupsFormat.read(typed.bytes).setups[2]).toMatchObject({ name: 'Set-up 3', flag: 0, grip: 50 });
    const cleared = withFormEdit(typed, { action: 'set', path: ['setups', 2, 'flag'], value: 1 });
    expect(setupsFormat.read(cleared.bytes).setups[2].flag).toBe(1);
  });

  it('explain the five set-ups, and offer no sixth', () => {
    const [{ rows, list }] = formOf(setupsFormat, setupsFormat.read(setupFile([FAST]))).branches;
    expect(rows[0].cells).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ label: 'flag', value: 0, meaning: '0 in use, 1 unused' }),
        expect.objectContaining({ label: 'brakes', value: 70, unit: 'points' }),
      ]),
    );
    expect(list.canResize).toBe(false);
  });
});
