// The stock code must show each fault when it is run, and the patched code must not.
import { describe, expect, it } from 'vitest';
import { Register } from '../../../scripts/stand-in/drawing-routines.js';
import { standInBuilds, standInEngine } from '../../../scripts/stand-in/engine.js';
import { rebuildEngine } from '../../../src/patches/rebuild.ts';
import { HEAP, asFloats, emulate, lacksEmulator } from '../../support/emulator.js';

/** The results of `calls(labels)` in the stock engine and in the patched one. */
function beforeAndAfter({ bytes, labels }, calls, options) {
  const [stock, patched] = emulate([bytes, rebuildEngine(bytes, options)], calls(labels));
  return { stock, patched, labels };
}

const [LEFT, RIGHT, COLOUR] = [0x11, 0x4e, 0x77];
const saved = { ebx: 0xb0b0, ebp: 0xb9b9, esi: 0x5151, edi: 0xd1d1 };

function triangle(labels, { top = 0, bottom, screenRows }) {
  return {
    at: labels.triangle,
    args: [0, 0, RIGHT, top >>> 0, bottom, LEFT, COLOUR],
    registers: saved,
    write: { [labels.screenRows]: [screenRows] },
    read: [labels.spans, 2 * 2400],
  };
}

/** Rows from 0 with the right edges, and no row touched after them. */
const spans = (rows) =>
  Array.from({ length: 2 * 2400 }, (_, index) => (index >= 2 * rows ? 0 : [LEFT, RIGHT][index % 2]));

describe.skipIf(lacksEmulator)('patches, executed', () => {
  const { ebx, ebp, esi, edi, ecx, edx } = Register;
  const variants = [
    ['retail', standInBuilds['1.1'].registers],
    ['1.2.5', standInBuilds['1.2.5'].registers],
    ...[
      [ebx, edi, esi],
      [ecx, edx, ebp],
      [esi, ebx, edi],
      [edx, ecx, edx],
      [edi, ebp, ecx],
    ].map(([fillTest, fillRow, walkerRow]) => [
      `${fillTest}/${fillRow}/${walkerRow}`,
      { fillTest, fillRow, walkerRow, vertexStore: ebx },
    ]),
  ];

  it.each(variants)('keeps the triangle routine inside its tables, with registers %s', (_, registers) => {
    const cases = [
      { bottom: 1080, screenRows: 1080 },
      { top: -20, bottom: 900, screenRows: 768 },
      { bottom: 2400, screenRows: 2400 },
    ];
    const calls = (labels) => cases.map((each) => triangle(labels, each));
    const { stock, patched } = beforeAndAfter(standInEngine('1.1', { registers }), calls);
    expect(stock.map(({ faultAt }) => faultAt)).toEqual([RIGHT, null, LEFT]);
    expect(stock[1].memory).toEqual(spans(768));
    expect(patched.map(({ memory }) => memory)).toEqual([spans(1080), spans(768), spans(2048)]);
    for (const result of patched) expect(result).toMatchObject({ ...saved, isBalanced: true });
  });

  it('moves all 21 stack references with the frame', () => {
    const calls = (labels) => [
      { ...triangle(labels, { bottom: 100, screenRows: 480 }), read: [labels.checksum, 1] },
    ];
    const { stock, patched } = beforeAndAfter(standInEngine(), calls);
    expect(stock[0].memory).toEqual([7 * 100 + 2 * COLOUR + 5 * RIGHT]);
    expect(patched[0].memory).toEqual(stock[0].memory);
  });

  it('bounds the loops at 1,024 rows when the tables are not grown', () => {
    const calls = (labels) => [triangle(labels, { bottom: 1080, screenRows: 1080 })];
    const { patched } = beforeAndAfter(standInEngine(), calls, { skip: ['edge-tables'] });
    expect(patched[0]).toMatchObject({ isBalanced: true, memory: spans(1024) });
  });

  it('accepts a card that reports 4 GB, and still refuses one with 1 MB', () => {
    const calls = (labels) =>
      [0xffff0000, 16e6, 1e6].map((total) => ({ at: labels.hasVideoMemory, args: [total] }));
    const { stock, patched } = beforeAndAfter(standInEngine(), calls);
    expect(stock.map(({ eax }) => eax)).toEqual([0, 1, 0]);
    expect(patched.map(({ eax }) => eax)).toEqual([1, 1, 0]);
  });

  it('widens a wide view, and leaves the race view and the mirror as they were', () => {
    const sizes = [
      [640, 416],
      [167, 129],
      [1920, 1016],
    ];
    const calls = (labels) =>
      sizes.map((args) => ({
        at: labels.viewport,
        args,
        registers: saved,
        read: [labels.viewportSet + 20, 6],
      }));
    const { stock, patched } = beforeAndAfter(standInEngine(), calls);
    const clip = ({ memory }) => asFloats(memory).map((value) => Number(value.toFixed(4)));
    expect(clip(stock[2])).toEqual([-1, 0.5292, 2, 1.0583, 0, 1]);
    expect(patched.map(clip)).toEqual([clip(stock[0]), clip(stock[1]), [-1.2283, 0.65, 2.4567, 1.3, 0, 1]]);
    for (const result of patched) expect(result).toMatchObject({ ...saved, isBalanced: true });
  });

  it('wakes an obstacle that is reset', () => {
    const calls = (labels) => [
      { at: labels.resetObstacle, registers: { ...saved, eax: HEAP, ecx: HEAP }, read: [HEAP + 0x4ac, 1] },
    ];
    const { stock, patched } = beforeAndAfter(standInEngine(), calls);
    expect(stock[0].memory).toEqual([0]);
    expect(patched[0]).toMatchObject({ ...saved, isBalanced: true, memory: [1] });
  });

  it.each([
    ['1.0', 0x43],
    ['1.1', 0x25],
  ])('puts a lost bead back on its line in %s', (build, faultOffset) => {
    const [first, current, along] = [HEAP + 0x100, HEAP + 0x200, 0x3f000000];
    const calls = (labels) =>
      [0, current].map((segment) => ({
        at: labels.advanceBead,
        registers: { ...saved, ecx: HEAP },
        write: { [HEAP + 4]: [segment, along], [HEAP + 0x2c]: [first], [first]: [111], [current]: [222] },
        read: [HEAP + 4, 2],
      }));
    const { stock, patched, labels } = beforeAndAfter(standInEngine(build), calls);
    expect(stock.map(({ faultAt }) => faultAt)).toEqual([labels.advanceBead + faultOffset, null]);
    expect(patched).toMatchObject([
      { ...saved, isBalanced: true, eax: 111, memory: [first, 0] },
      { ...saved, isBalanced: true, eax: 222, memory: [current, along] },
    ]);
  });

  it('leaves the profiler of 1.0 nothing to close', () => {
    const calls = (labels) => [
      {
        at: labels.advanceBead,
        registers: { ecx: HEAP },
        write: { [HEAP + 4]: [HEAP] },
        read: [labels.profilerHandle, 1],
      },
    ];
    expect(beforeAndAfter(standInEngine('1.0'), calls).patched[0].memory).toEqual([0xffffffff]);
  });

  it('does not panic over a module with no owner', () => {
    const { stock, patched } = beforeAndAfter(standInEngine('1.0'), (labels) => [
      { at: labels.checkModule, args: [1] },
    ]);
    expect(stock[0].faultAt).not.toBeNull();
    expect(patched[0].isBalanced).toBe(true);
  });

  it('accepts, sets and records a new mode in place of 1024x768', () => {
    const calls = (labels) => [
      ...[
        [1920, 1080],
        [1024, 768],
        [640, 480],
      ].map(([width, height]) => ({
        at: labels.acceptsMode,
        registers: { ecx: width, eax: HEAP },
        write: { [HEAP + 8]: [height] },
      })),
      { at: labels.setMode4 },
      ...[labels.menuSize4, labels.raceSize4].map((at) => ({ at, read: [labels.screenWidth, 2] })),
    ];
    const { stock, patched } = beforeAndAfter(standInEngine(), calls, {
      mode: { width: 1920, height: 1080 },
    });
    expect(stock.slice(0, 3).map(({ eax }) => eax)).toEqual([0, 1, 1]);
    expect(patched).toMatchObject([
      { eax: 1 },
      { eax: 0 },
      { eax: 1 },
      { eax: 1920, ecx: 1080 },
      { memory: [1920, 1080] },
      { memory: [1920, 1080] },
    ]);
  });

  it.each([
    ['1.1', 32_000],
    ['1.2.5', 960_000],
  ])('allocates a larger vertex buffer in %s', (build, stockBytes) => {
    const { stock, patched } = beforeAndAfter(
      standInEngine(build),
      (labels) => [{ at: labels.makeVertexBuffer }],
      { maxVertices: 32_768 },
    );
    expect([stock[0].eax, patched[0].eax]).toEqual([stockBytes, 0x100000]);
  });

  it('makes the gameplay changes that are asked for', () => {
    const upgrade = { registers: { ecx: HEAP }, write: { [HEAP + 0x64]: [3] } };
    const calls = (labels) => [
      {
        at: labels.swerve,
        registers: { ecx: HEAP },
        write: { [HEAP + 0xf0c]: [5] },
        read: [HEAP + 0xfd0, 1],
      },
      { at: labels.carList, read: [labels.listBox, 4] },
      ...[labels.hasHornBall, labels.hasSecondHack].map((at) => ({
        at,
        write: { [labels.inCareer]: [0, 1] },
      })),
      ...[labels.canBuy, labels.isListed].map((at) => ({ at, ...upgrade })),
    ];
    const options = { noSwerve: true, longCarList: true, careerBall: true, allUpgrades: true };
    const { stock, patched } = beforeAndAfter(standInEngine(), calls, options);
    const answers = (results) => results.map(({ memory, eax }) => (memory.length > 0 ? memory : eax));
    expect(answers(stock)).toEqual([[5], [300, 200, 100, 200], 0, 0, 0, 0]);
    expect(answers(patched)).toEqual([[0], [390, 124, 111, 255], 1, 0, 1, 1]);
    expect(patched.every(({ isBalanced }) => isBalanced)).toBe(true);
  });

  it('tunes the horn ball in every place that reads its speed', () => {
    const calls = (labels) => [
      { at: labels.throwBall, read: [labels.ball, 6] },
      { at: labels.nothing, read: [labels.two, 1] },
    ];
    const ball = { cooldownSeconds: 0.25, speed: 2, size: 3, upMetres: 4 };
    const { stock, patched } = beforeAndAfter(standInEngine(), calls, { ball });
    const values = ({ memory }) => asFloats(memory).map((value) => Number(value.toFixed(3)));
    expect(stock.map(values)).toEqual([[2, 31.111, 3.5, 0.5, 18, 31.111], [2]]);
    expect(patched.map(values)).toEqual([[0.25, 62.222, 4.414, 4, 54, 62.222], [2]]);
  });
});
