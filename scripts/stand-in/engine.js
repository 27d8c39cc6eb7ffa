// A stand-in for race.exe or race.bin: a real PE file that holds every signature that Paddock looks for,
// each inside a small routine that an emulator can run. It is not the game, and does nothing when started.
import { float, link, text } from './assembler.js';
import * as drawing from './drawing-routines.js';
import * as racing from './racing-routines.js';

const { ebx, ebp, esi, edi } = drawing.Register;

const retail = {
  file: 'race.bin',
  vertices: 1000,
  listBox: [300, 200, 100, 200],
  registers: { fillTest: ebp, fillRow: esi, walkerRow: ebx, vertexStore: ebx },
};
const community = {
  ...retail,
  timeStamp: 0x40e074ad,
  vertices: 30_000,
  listBox: [390, 124, 111, 255],
  registers: { ...retail.registers, fillTest: edi, vertexStore: esi },
};

export const standInBuilds = {
  '1.0': {
    ...retail,
    file: 'race.exe',
    timeStamp: 0x362de68c,
    version: 'Release Candidate 1:  CONFIDENTIAL',
    vertices: 1500,
  },
  // The link time of this one is not known, so any other will do.
  '1.0-bin': { ...retail, timeStamp: 0x36300000, version: 'v1.0' },
  1.1: { ...retail, timeStamp: 0x36acae44, version: 'v1.1' },
  '1.2.4': { ...community, version: '1.2.4 BETA' },
  '1.2.5': { ...community, version: 'v1.2.5 2016', hasMemoryFix: true },
  '1.2.6': { ...community, version: 'v1.2.6 2017', hasMemoryFix: true },
};

const code = ({ file, registers, vertices, listBox, hasMemoryFix, extraCode = '' }) => `
  nothing: C3 align
  updateCar: E8 >advanceBead C3 align
  drawFrame: E8 >viewport E8 >triangle E8 >updateCar C3 align
  ${drawing.videoMemory(hasMemoryFix)} ${drawing.triangle(registers)}
  ${drawing.viewport} ${drawing.videoModes} ${drawing.vertexBuffer(vertices, registers.vertexStore)}
  ${file === 'race.exe' ? racing.exeBead + racing.moduleCheck : racing.binBead}
  ${racing.obstacle} ${racing.swerve} ${racing.carList(listBox)} ${racing.hornBall}
  ${racing.hackGetters} ${racing.upgrades} ${extraCode} C3`;

const constants = `
  two: ${float(2)} ballCooldown: ${float(2)} ballSpeed: 8E E3 F8 41 ballAhead: ${float(3.5)} ballUp: ${float(0.5)}
  profiler: &nothing devicePointer: &device device: &methods methods: *44 &setViewport`;

const variables = `
  surface: &screen screen: *C screenRows: *4 screenWidth: *4 screenHeight: *4 depth: *4 vertices: *4
  row: *4 top: *4 bottom: *4 table: *4 edgeX: *4 checksum: *4 pentiumFlaw: *4 profilerHandle: *4
  owners: *4 inCareer: *4 hackOn: *4 listBox: *10 ball: *18 viewportSet: *2C blank: *500
  spans: *4 spanEnds: *8000`;

function strings({ file, version }) {
  const own = file === 'race.exe' ? ['c:\\career.log', 'C:\\Program Files\\MGI\\Viper98\\'] : ['\\Config\\'];
  const logs = ['c:\\log.log', 'c:\\except.log', 'c:\\log.log', 'c:\\timer.log'];
  const labels = drawing.modes.toReversed().map(([width, height]) => text(`${width} x ${height}`, 12));
  const all = [
    'A stand-in made by Paddock; not the game',
    'ghostcar',
    'IdealLineRes',
    version,
    ...logs,
    ...own,
  ];
  return [...all.map((value) => text(value)), ...labels].join(' ');
}

/** The 1.0 race.exe ends in its linker map. */
function linkerMap(labels) {
  const names = {
    nothing: '_abend',
    updateCar: '?update_car_info@@YAXXZ',
    drawFrame: '?update@CenterLine@@QAEXXZ',
    advanceBead: '?advance_bead@IdealLine@@QAEXM@Z',
    resetObstacle: '?Reset@Obstacle@@UAEXXZ',
  };
  const hex = (value) => value.toString(16).padStart(8, '0');
  const lines = Object.entries(names).map(
    ([label, name]) =>
      ` 0001:${hex(labels[label] - labels.nothing)}       ${name} ${hex(labels[label])} f game.obj`,
  );
  return Buffer.from([' race', '', ...lines, '', 'FIXUPS: 0', ''].join('\r\n'));
}

/**
 * `{ name, bytes, labels }` for one of `standInBuilds`. `changes` overrides any part of that build's description,
 * and may add `extraCode` or set the `slack` that `.text` is to have at least.
 */
export function standInEngine(build = '1.1', changes = {}) {
  const description = { slack: 0x80, ...standInBuilds[build], ...changes };
  const { bytes, labels } = link(
    [
      { name: '.text', flags: 0x60000020, source: code(description), slack: description.slack },
      { name: '.rdata', flags: 0x40000040, source: constants },
      { name: '.data', flags: 0xc0000040, source: `${variables} ${strings(description)}` },
      // Nothing under 500,000 bytes is taken for an engine.
      { name: '.rsrc', flags: 0x40000040, source: '*72000' },
    ],
    description.timeStamp,
  );
  const map = description.file === 'race.exe' ? linkerMap(labels) : Buffer.alloc(0);
  return { name: description.file, bytes: new Uint8Array(Buffer.concat([bytes, map])), labels };
}
