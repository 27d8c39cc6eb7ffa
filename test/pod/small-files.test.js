import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { silent } from '../../src/base/reporter.ts';
import { setupsKeptFrom } from '../../src/engine/pod-setups.ts';
import { fromJson, toJson } from '../../src/formats/json/document.ts';
import { displayFormat } from '../../src/formats/pod/display.ts';
import { carListFormat, circuitListFormat } from '../../src/formats/pod/lists.ts';
import { menusFormat } from '../../src/formats/pod/menus.ts';
import { cdTracksFormat } from '../../src/formats/pod/music.ts';
import { phoneBookFormat } from '../../src/formats/pod/phone-book.ts';
import { freshSetups, setupsFormat, valuesOf } from '../../src/formats/pod/setups.ts';
import { detectFormat, formatById } from '../../src/formats/registry.ts';
import { describeFile } from '../../src/jobs/info.ts';
import { withSetupChanged } from '../../src/jobs/pod/setups.ts';
import { errorFrom, expectSameBytes, hex, raw } from '../support/bytes.js';
import * as files from './small-files.js';

const { FAST, setupFile } = files;

describe('the lists', () => {
  it('reads both editions at their known sizes', () => {
    const [first, retail] = [files.firstCircuitList(), files.retailCircuitList()];
    expect([first.length, retail.length]).toEqual([4484, 4904]);
    expect(describeFile({ name: 'x', bytes: first }).summary).toMatchObject({
      edition: 'first',
      count: 17,
      unusedRows: 15,
    });
    expect(describeFile({ name: 'x', bytes: retail }).summary).toMatchObject({
      edition: 'retail',
      count: 32,
      unusedRows: 3,
    });
    expect(circuitListFormat.read(retail).circuits[0]).toMatchObject({
      stem: 'Beltane',
      skyPicture: 'sk_Beltane.tg',
      secondSkyPicture: 'sk_Beltane_2.t',
      flags: { active: true, mirror: true },
      group: 2,
      length: 7717,
      laps: 3,
      sectors: 4,
    });
  });

  it('knows a retail list of 32 rows by its spare rows, and takes an override', () => {
    expect(circuitListFormat.read(files.retailCircuitList(29)).edition).toBe('retail');
    expect(circuitListFormat.read(files.firstCircuitList(), { edition: 'retail' }).edition).toBe('retail');
    expect(
      errorFrom(() => circuitListFormat.read(files.retailCircuitList(), { edition: 'first' })).problem,
    ).toMatch(/has 35/);
  });

  it("has a car's menu name before its file name", () => {
    expect(carListFormat.read(files.carList(['ALIEN'])).cars).toMatchObject([
      { name: 'The ALIEN', stem: 'ALIEN', secondPicture: 'thirteen13.tg' },
    ]);
  });
});

describe('menus', () => {
  const shipped = Array.from({ length: 33 }, (_, at) => ({
    name: `Menu ${at}`,
    items: new Array(at ? 15 : 23).fill({}),
  }));

  it.each([
    ['first', 0x1bc, 141_420],
    ['retail', 0x374, 155_940],
  ])('walks 33 menus of the %s edition', (edition, size, length) => {
    const bytes = files.menuTree(shipped, size);
    expect(bytes).toHaveLength(length);
    const tree = menusFormat.read(bytes);
    expect(menusFormat.summarise(tree)).toMatchObject({ edition, menuCount: 33, itemCount: 503 });
    expectSameBytes(menusFormat.write(tree), bytes);
  });

  it('finds each field, and recomputes the size when an item goes', () => {
    const tree = menusFormat.read(files.menuTree(files.TWO_MENUS));
    expect(tree.menus[0]).toMatchObject({
      name: 'Menu racine',
      handler: -1,
      addresses: [0x6d902c, 0x6d9128],
    });
    expect(tree.menus[0].items).toMatchObject([
      { top: 153, bottom: 185, left: 195, right: 304, label: 'One Player', action: 7 },
      { type: 10, listLength: 2, listTable: 9, listActions: [0, 4, 5] },
    ]);
    tree.menus[0].items.pop();
    expect(menusFormat.write(tree).subarray(8, 12)).toEqual(raw.u32(2 * 0x1bc + 2 * 0xfc));
  });
});

describe('the race display', () => {
  it('reads elements with their options, and respells only an edited line', () => {
    const display = displayFormat.read(files.display(files.DISPLAY_LINES));
    expect(display.elements).toMatchObject([
      {
        slot: 1,
        kind: 'COMPTEUR',
        parent: -1,
        font: 'typo021',
        word: 0,
        startState: 1,
        displayMode: 2,
        views: 15,
        x: 540,
        y: 420,
        options: ['! ! ! ! ! !', '/1 F3 /2 PgUp', ''],
      },
      { slot: 2, x: -12, y: 30, options: ['/l 1 2 3'] },
    ]);
    display.elements[0].x = 8;
    expectSameBytes(
      displayFormat.write(display),
      files.display(files.DISPLAY_LINES.with(0, '1 COMPTEUR -1 typo021 0 1 2 15 8 420')),
    );
  });

  it('refuses to write more than the game reads', () => {
    const sized = (length) => ({
      opening: ['x'.repeat(length - 15)],
      elements: [],
      ending: ['Fin Habillage', ''],
    });
    expect(displayFormat.write(sized(25_600))).toHaveLength(25_600);
    expect(errorFrom(() => displayFormat.write(sized(25_601))).problem).toMatch(/25601/);
  });
});

describe('the music tables', () => {
  const summaryOf = (format, bytes) => format.summarise(format.read(bytes));

  it('skips what the game skips', () => {
    expect(summaryOf(cdTracksFormat, files.cdTracks())).toEqual({
      count: 2,
      entries: [
        { index: 0, track: 2, start: 0, time: 30 },
        { index: 1, track: 3, start: 0, time: 20 },
      ],
    });
    expect(summaryOf(formatById('pod/midi-tracks'), files.midiTracks()).entries).toEqual([
      { index: 0, file: 'resson\\canon.mid', time: 4 },
    ]);
    expect(summaryOf(formatById('pod/music-script'), files.musicScript())).toEqual({
      loops: 9999,
      count: 1,
      entries: [{ type: 'CD', id: 0, volume: 50, fadeIn: true, fadeOut: false, crossFade: false }],
    });
  });

  it('names the cause when an editor has saved one as Unicode', () => {
    const bytes = raw.join(hex('EF BB BF'), files.cdTracks());
    expect(errorFrom(() => cdTracksFormat.read(bytes)).remedy).toMatch('ANSI');
  });

  it('takes several keys on a line, and ends a line that was added without an end', () => {
    const bytes = cdTracksFormat.write({ lines: ['NB_CD_TRACKS:1', '0: TRACK:2 START:5 TIME:30\n'] });
    expect(bytes).toEqual(raw.text('NB_CD_TRACKS:1\r\n0: TRACK:2 START:5 TIME:30\n'));
    expect(summaryOf(cdTracksFormat, bytes).entries).toEqual([{ index: 0, track: 2, start: 5, time: 30 }]);
  });
});

describe('set-ups', () => {
  const values = { acceleration: 60, brakes: 70, grip: 50, steering: 40, speed: 80 };
  const worked = { ...freshSetups('retail'), setups: new Array(5).fill({ name: '...', flag: 0, ...values }) };

  it.each([
    ['sum', '83AE8582', 'F4DFF2EF'],
    ['xor-first', '83AA817E', 'B09BB2AF'],
  ])('writes the worked example with the %s cipher', (nameCipher, row0, row1) => {
    const bytes = setupsFormat.write({ ...worked, nameCipher });
    expect(bytes).toHaveLength(149);
    const words = raw.u32(0x1b37efdf, 0xcba341fe, 0x03bfa5a8, 0x5200222f, 0x25d80154);
    expect(bytes.subarray(0, 37)).toEqual(
      raw.join(raw.u32(4), hex(row0), raw.u8(0), words, raw.u32(4), hex(row1)),
    );
    expect(bytes.subarray(145)).toEqual(raw.u32(0xda27fbc4));
    expect(setupsFormat.read(bytes)).toMatchObject({ ...worked, nameCipher });
  });

  it('reads any values and ordinary names in each edition and cipher', () => {
    const row = fc.record({
      name: fc.stringMatching(/^[A-Za-z0-9 ]{3,14}$/),
      values: fc.array(fc.integer(), { minLength: 5, maxLength: 5 }),
    });
    const property = fc.property(
      fc.array(row, { maxLength: 5 }),
      fc.constantFrom('sum', 'xor-first', 'none'),
      (rows, cipher) => {
        const bytes = setupFile(rows, { cipher });
        const file = setupsFormat.read(bytes);
        expect(file.nameCipher ?? 'none').toBe(cipher);
        expect(
          file.setups.slice(0, rows.length).map((each) => ({ name: each.name, values: valuesOf(each) })),
        ).toEqual(rows);
        expectSameBytes(setupsFormat.write(file), bytes);
      },
    );
    fc.assert(property, { numRuns: 200 });
  });

  it('alters no byte of a name, whichever cipher it takes it for', () => {
    const name = fc
      .uint8Array({ minLength: 1, maxLength: 3, min: 1 })
      .map((codes) => String.fromCharCode(...codes));
    let wrongGuesses = 0;
    const property = fc.property(
      fc.array(name, { minLength: 5, maxLength: 5 }),
      fc.constantFrom('sum', 'xor-first'),
      (names, cipher) => {
        const rows = names.map((each) => ({ ...FAST, name: each }));
        const file = setupsFormat.read(setupFile(rows, { cipher }));
        if (file.nameCipher !== cipher) wrongGuesses++;
        const edited = toJson(setupsFormat, withSetupChanged(file, 2, { speed: 1 }, silent));
        const expected = rows.with(1, { name: names[1], values: FAST.values.with(4, 1) });
        expectSameBytes(fromJson(edited).bytes, setupFile(expected, { cipher }));
      },
    );
    fc.assert(property, { numRuns: 200 });
    expect(wrongGuesses).toBeGreaterThan(20);
  });

  it.each([
    ['none', () => raw.zeros(0)],
    ['plain', raw.u32],
  ])("keeps a first edition's %s check word", (checkWord, check) => {
    const file = setupsFormat.read(setupFile([FAST], { cipher: 'none', check }));
    expect(file).toMatchObject({ edition: 'first', checkWord });
    file.setups[0].speed = 1;
    expectSameBytes(
      setupsFormat.write(file),
      setupFile([{ ...FAST, values: [60, 70, 50, 40, 1] }], { cipher: 'none', check }),
    );
  });

  it('shows what the game would keep', () => {
    const bytes = setupFile([
      FAST,
      { length: 16, values: [1, 2, 3, 4, 5] },
      { name: 'Minus', values: [-5, 100, 100, 100, 0] },
      { name: 'High', values: [101, 0, 0, 0, 0] },
      { name: 'Greedy', values: [100, 100, 100, 1, 0] },
    ]);
    expect(setupsKeptFrom(bytes).setups).toMatchObject([
      { name: 'Fast', used: true, usedInTimeAttack: true, remarks: [] },
      { name: '...', used: false, speed: 5 },
      { acceleration: 0, usedInTimeAttack: true },
      { used: true, usedInTimeAttack: false },
      { used: true, usedInTimeAttack: false },
    ]);
    expect(errorFrom(() => setupsFormat.read(bytes)).place).toEqual({ field: 'setups[1].name', offset: 30 });
    expect(setupsKeptFrom(setupFile([FAST], { check: () => raw.u32(1) })).setups[0]).toMatchObject({
      name: '...',
      used: false,
      ...values,
    });
  });
});

it('reads a phone book with or without zeros', () => {
  for (const end of ['', '\0']) {
    const { entries } = phoneBookFormat.read(files.phoneBook(files.SIX_TEXTS.map((text) => text + end)));
    expect(entries).toEqual([
      { name: 'Zoé', number: '555 0101' },
      { name: '...', number: '...' },
      { name: 'Work', number: '0' },
    ]);
  }
});

describe('files that do not fit', () => {
  const NAMES = [
    'CIRCUITS.BIN',
    'voitures.bin',
    'BETAMNU.BIN',
    'HABI.BIN',
    'CDAREF.TXT',
    'Script2.txt',
    'a.prb',
    'modem.ann',
    'a.BL4',
    'a.bv3',
    'a.bbm',
  ];

  it.each([
    ['CIRCUITS.BIN', files.firstCircuitList().subarray(0, 300), { offset: 284 }],
    ['CIRCUITS.BIN', files.circuitList(3, files.stockCircuits(2)), { offset: 0 }],
    ['BETAMNU.BIN', files.menuTree(files.TWO_MENUS).subarray(0, 1000), { offset: 1000 }],
    ['HABI.BIN', files.display(files.DISPLAY_LINES).subarray(0, 50), { offset: 50 }],
    ['CDAREF.TXT', files.crlf('; x', 'TRACK:2'), { line: 2 }],
    ['a.prb', setupFile([FAST]).subarray(0, 146), { offset: 146 }],
    ['modem.ann', files.phoneBook(files.SIX_TEXTS).subarray(0, 13), { offset: 11 }],
  ])('says where %s stops', (name, bytes, place) => {
    expect(errorFrom(() => describeFile({ name, bytes })).place).toMatchObject({ file: name, ...place });
  });

  it('takes no noise for a POD file, and refuses it under a POD name', () => {
    const noise = fc
      .constantFrom(149, 260, 512, 4484)
      .chain((size) => fc.uint8Array({ minLength: size, maxLength: size }));
    const property = fc.property(fc.noBias(noise), (bytes) => {
      expect(detectFormat({ name: 'noise.bin', bytes })).toBeUndefined();
      for (const name of NAMES) expect(errorFrom(() => describeFile({ name, bytes })).place.file).toBe(name);
    });
    fc.assert(property);
  });

  it('takes no run of zeros for one', () => {
    for (const size of [4, 24, 125, 129, 132, 4484, 16384])
      expect(detectFormat({ name: 'x', bytes: raw.zeros(size) })).toBeUndefined();
  });

  it('goes by content before name', () => {
    expect(detectFormat({ name: 'CIRCUITS.BIN', bytes: files.carList(['A', 'B']) })).toBe(carListFormat);
  });
});
