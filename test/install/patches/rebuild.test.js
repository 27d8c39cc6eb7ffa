import { describe, expect, it } from 'vitest';
import { standInBuilds, standInEngine } from '../../../scripts/stand-in/engine.js';
import { Program } from '../../../src/patches/program.ts';
import {
  extrasAdded,
  isUnpatched,
  patchStatuses,
  rebuildEngine,
  repairs,
} from '../../../src/patches/rebuild.ts';
import { errorFrom, expectSameBytes, hex, raw } from '../../support/bytes.js';
import { replaced } from '../../support/small-game.js';

const everything = {
  mode: { width: 1920, height: 1080 },
  maxVertices: 32_000,
  noSwerve: true,
  longCarList: true,
  ball: { cooldownSeconds: 0.1, speed: 1.7, size: 2.3 },
  careerBall: true,
  allUpgrades: true,
};

const idsIn = (bytes, state) =>
  patchStatuses(new Program(bytes))
    .filter((status) => status.state === state)
    .map(({ id }) => id);
const only = (...ids) => ({ skip: repairs.map(({ id }) => id).filter((id) => !ids.includes(id)) });
const textOf = (bytes) => Buffer.from(bytes).toString('latin1');

describe('rebuilding an engine', () => {
  const stock = standInEngine().bytes;

  it.each(Object.keys(standInBuilds))('applies every patch to %s, the same each time', (build) => {
    const { bytes } = standInEngine(build);
    const patched = rebuildEngine(bytes, everything);
    expect(idsIn(patched, 'absent')).toEqual([build === '1.0' ? 'symbol-map' : 'module-assert']);
    expect(idsIn(patched, 'patched')).toHaveLength(15);
    expect([bytes, patched].map((file) => isUnpatched(new Program(file)))).toEqual([true, false]);
    // What is read back from the result must give that result again.
    expectSameBytes(rebuildEngine(bytes, extrasAdded(new Program(patched), new Program(bytes))), patched);
  });

  it('applies only the repairs unless asked, and leaves its input alone', () => {
    const patched = rebuildEngine(stock);
    expect(idsIn(patched, 'stock')).toEqual([
      'mode',
      'max-verts',
      'no-swerve',
      'long-car-list',
      'ball',
      'career-ball',
      'all-upgrades',
    ]);
    expectSameBytes(stock, standInEngine().bytes);
  });

  it('changes only the documented bytes', () => {
    const withoutAdd = replaced(stock, hex('81442404 00600900'), hex('90909090 90909090'));
    const expected = replaced(withoutAdd, hex('C38BFF 568BF1'), hex('909090'));
    expectSameBytes(rebuildEngine(stock, only('video-memory', 'obstacle-wake')), expected);
  });

  it('makes the write paths local, and only those', () => {
    const exe = textOf(rebuildEngine(standInEngine('1.0').bytes));
    expect(exe).toContain(
      '\0log\\log.log\0log\\except.log\0\0log\\log.log\0log\\timer.log\0\0\0log\\career.log\0\0Config\\\0\0',
    );
    expect(exe).not.toMatch(/c:\\|Viper98/i);
    expect(textOf(rebuildEngine(stock))).toContain('\0\\Config\\\0');
  });

  it('relabels the menu entry that it changes', () => {
    expect(textOf(rebuildEngine(stock, { mode: { width: 960, height: 720 } }))).toContain(
      '960 x 720\0\0\x00800 x 600',
    );
  });

  it("appends a map that the game's parser can read, and leaves that of 1.0 alone", () => {
    const { labels } = standInEngine();
    const lines = textOf(rebuildEngine(stock).subarray(stock.length)).split('\n');
    expect(lines.splice(-2)).toEqual(['FIXUPS', '']);
    for (const line of lines) expect(line).toMatch(/^ 0001:[\dA-F]{8} \S{1,200} [\dA-F]{8}$/);
    const nameAt = (address) =>
      lines.find((line) => parseInt(line.split(' ')[3], 16) === address)?.split(' ')[2];
    expect([labels.advanceBead, labels.viewport, labels.updateCar].map(nameAt)).toEqual([
      'advance_bead',
      'set_viewport',
      'sub_00401010',
    ]);
    const exe = standInEngine('1.0').bytes;
    expectSameBytes(rebuildEngine(exe).subarray(-400), exe.subarray(-400));
  });

  it.each([
    [
      'a second match',
      standInEngine('1.1', { extraCode: '81 7C 24 04 80 84 1E 00' }).bytes,
      /"video-memory".*2 matches, not 1/,
    ],
    ['no match', replaced(stock, hex('C681AC04'), hex('00')), /"obstacle-wake".*0 matches/],
    [
      'strange code at a site',
      replaced(stock, hex('8144240400600900'), hex('EB06')),
      /neither stock nor patched/,
    ],
    [
      'a stack reference more',
      replaced(stock, hex('8B842428200000'), hex('8B842430200000')),
      /"edge-tables".*21/,
    ],
    [
      'a third loop',
      standInEngine('1.1', { extraCode: '85 DB 7C 1A A1 48 7A 4D 00 39 58 0C 7E 10' }).bytes,
      /edge walker has 2/,
    ],
    [
      'no room after a path',
      replaced(stock, raw.text('timer.log\0\0'), raw.text('timer.log\0x')),
      /no room after c:\\timer/,
    ],
    ['other trailing data', raw.join(stock, raw.text('signature')), /--skip symbol-map/],
    ['an unknown build', standInEngine('1.1', { timeStamp: 1 }).bytes, /--any-build/],
  ])('refuses %s', (_, bytes, message) => {
    expect(errorFrom(() => rebuildEngine(bytes)).message).toMatch(message);
  });

  it("puts stubs only in free slack, past another tool's", () => {
    const { start, end } = new Program(stock).slack('.text');
    const used = stock.slice().fill(0xcc, start, start + 5);
    expectSameBytes(rebuildEngine(used).subarray(start, start + 8), hex('CCCCCCCCCC 000000'));
    expect(errorFrom(() => rebuildEngine(stock.slice().fill(0xcc, start, end - 20))).message).toMatch(
      /no 27 free bytes/,
    );
  });

  it.each([
    [{ mode: { width: 2560, height: 1440 } }, /240 to 2048/],
    [{ mode: { width: 320, height: 200 } }, /240 to 2048/],
    [{ mode: { width: 800, height: 600 } }, /--video-mode 3/],
    [{ mode: { width: 1920, height: 1080 }, skip: ['raster-bounds'] }, /crashes the game/],
    [{ maxVertices: 999 }, /never shrunk/],
    [{ maxVertices: 40_000 }, /1000 to 32768/],
    [{ ball: { speed: NaN } }, /0.25 to 15/],
  ])('refuses %j', (options, message) => {
    expect(errorFrom(() => rebuildEngine(stock, options)).message).toMatch(message);
  });

  it("recognises other tools' work, good and bad", () => {
    const at = Buffer.from(stock).indexOf(hex('C744241C000080BF'));
    const otherView = stock.slice().fill(0xd9, at, at + 66);
    const earlyView = otherView.slice().fill(0x90, at + 50, at + 66);
    const bounded = rebuildEngine(stock, only('raster-bounds'));
    const tooHighBound = replaced(bounded, hex('81FB00040000'), hex('81FB00080000'));
    const walker = Buffer.from(bounded).indexOf(hex('81FB00040000'));
    const halfDone = stock.slice();
    halfDone.set(bounded.subarray(walker, walker + 10), walker);

    expect([otherView, bounded].map((bytes) => idsIn(bytes, 'patched'))).toEqual([
      ['wide-view'],
      ['raster-bounds'],
    ]);
    expect([earlyView, tooHighBound, halfDone].map((bytes) => idsIn(bytes, 'faulty'))).toEqual([
      ['wide-view'],
      ['raster-bounds'],
      ['raster-bounds'],
    ]);
    for (const bytes of [otherView, earlyView, halfDone]) expect(isUnpatched(new Program(bytes))).toBe(false);
  });
});
