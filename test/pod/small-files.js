// POD's small files, laid out from docs/formats/pod.md with no use of Paddock's writers.
import { raw } from '../support/bytes.js';

const { u8, u32, zeros, text, join } = raw;

const xor = (bytes, key) => bytes.map((byte) => byte ^ key);
const range = (count) => Array.from({ length: count }, (_, index) => index);

export function circuitRow({
  stem,
  name = stem,
  group = 2,
  number = 0,
  length = 7717,
  laps = 3,
  sectors = 4,
}) {
  return join(
    join(text(stem, 20), text(name, 64)),
    join(text('sm_Belt.tga', 13), text('sk_Beltane.tg', 13), text('sk_Beltane_2.t', 14)),
    join(u8(3, group, number, 0), u32(length), u8(laps, sectors, 0, 0), u32(0)),
  );
}

export const circuitList = (count, rows) => join(u32(count), xor(join(...rows), 0x50));

export const stockCircuits = (count) =>
  range(count).map((number) => circuitRow({ stem: number ? `Track${number}` : 'Beltane', number }));

export const firstCircuitList = () => circuitList(17, [...stockCircuits(17), zeros(15 * 0x8c)]);

export const retailCircuitList = (count = 32) =>
  circuitList(count, [...stockCircuits(count), ...range(3).map(() => circuitRow({ stem: 'Night' }))]);

export function carList(stems) {
  const rows = stems.map((stem) =>
    join(text(`The ${stem}`, 64), text(stem, 20), text('a.tga', 13), text('thirteen13.tg', 13), zeros(18)),
  );
  return join(u32(stems.length), xor(join(...rows), 0x68));
}

function menuItem({ box = [153, 185, 195, 304], label = '', action = 7, type = 1, actions = [] }) {
  const item = zeros(0xfc);
  item.set(u32(...box));
  item.set(text(label), 0x10);
  item.set(u32(1, 2, 3), 0x5c);
  item.set(u32(action), 0x68);
  item.set(u32(type, actions.length, 9), 0x74);
  item.set(u32(...actions).subarray(0, type === 10 ? 40 : 44), type === 10 ? 0xd4 : 0xd0);
  return item;
}

/** `menuSize` is 0x1BC in the first edition and 0x374 in the later one. */
export function menuTree(menus, menuSize = 0x1bc) {
  const body = join(
    ...menus.flatMap(({ name, number, items }, index) => {
      const menu = zeros(menuSize);
      menu.set(text(name));
      menu.set(raw.u16(number ?? index, -1), 0x44);
      menu.set(u32(0xdead, 5, items.length, ...items.map((_, at) => 0x6d902c + 0xfc * at)), 0x48);
      return [menu, ...items.map(menuItem)];
    }),
  );
  return join(u32(32, 1, body.length), body);
}

export const TWO_MENUS = [
  {
    name: 'Menu racine',
    items: [{ label: 'One Player' }, { box: [200, 232, 195, 404], type: 10, actions: [4, 5] }],
  },
  { name: 'Écran <des> "Records" & co', items: [{ box: [20, 60, 30, 610], label: 'a</text>\x01' }] },
];

export const display = (lines) => xor(text(`${lines.join('\0')}\0`), 0x80);

export const DISPLAY_LINES = [
  '1 COMPTEUR -1 typo021 0 1 2 15 540 420',
  '! ! ! ! ! !',
  '/1 F3 /2 PgUp',
  '',
  '2  TEXTE\t1 nulle +0 1 0 3 -12 030 ',
  '/l 1 2 3',
  'Fin Habillage',
];

export const crlf = (...lines) => text(lines.map((line) => `${line}\r\n`).join(''));

export const cdTracks = () =>
  crlf(
    '; pistes du CD, déjà',
    'NB_CD_TRACKS:2',
    '',
    '0:',
    'TRACK:2',
    'START:0',
    'TIME:30',
    ' TRACK:9',
    '1:',
    'TRACK:3',
    'START:0',
    'TIME:20',
  );

export const midiTracks = () => crlf('NB_MIDI_TRACKS:1', '0:', 'MIDIFILE:resson\\canon.mid', 'TIME:4', ';1:');

export const musicScript = () =>
  crlf(
    'NB_LOOPS:9999',
    'NB_ELEMENTS:1',
    'TYPE:CD',
    'ID:0',
    'VOLUME:50',
    'FADEIN:OUI',
    'FADEOUT:NON',
    'CROSSFADE:oui',
  );

const K = [0x1b37efe3, 0x345cbe08, 0xfc405a6c, 0xadffddb3, 0xda27fe18];

function storedName(name, row, cipher) {
  const stored = [];
  for (const [at, byte] of text(`${name}\0`).entries()) {
    if (cipher === 'none') stored.push(byte);
    else if (cipher === 'sum') stored.push((byte ^ (at ? stored[at - 1] + 0xfd : 0xad + 0x2d * row)) & 255);
    else stored.push((at ? (byte ^ stored[at - 1]) + 0xfd : (byte ^ 0xad) + 0x2d * row) & 255);
  }
  return u8(...stored);
}

/** Rows that are not given are unused. A row with a `length` has that in place of its name. */
export function setupFile(given, { cipher = 'sum', check = (sum) => u32(sum ^ K[4]) } = {}) {
  const keys = cipher === 'none' ? [0, 0, 0, 0, 0] : K;
  const rows = range(5).map((row) => given[row] ?? { name: '...', flag: 1, values: [0, 0, 0, 0, 0] });
  const parts = rows.map(({ name, length, flag = 0, values }, row) => {
    const words = [values[0] ^ keys[0]];
    for (let at = 1; at < 5; at++) words.push(((words[at - 1] ^ keys[at - 1]) - values[at]) ^ keys[at]);
    const label = length ? u32(length) : join(u32(name.length + 1), storedName(name, row, cipher));
    return join(label, u8(flag), u32(...words));
  });
  return join(...parts, check(rows.flatMap(({ values }) => values).reduce((a, b) => a + b)));
}

export const FAST = { name: 'Fast', values: [60, 70, 50, 40, 80] };

export const phoneBook = (texts) => join(...texts.flatMap((each) => [u32(each.length), text(each)]));

export const SIX_TEXTS = ['Zoé', '555 0101', '...', '...', 'Work', '0'];

export const chunk = (id, ...parts) => {
  const data = join(...parts);
  return join(text(id), u32(data.length), data, zeros(data.length % 2));
};

/** Two frames of Indeo video, the first of an odd size. */
export const video = () =>
  chunk(
    'RIFF',
    text('AVI '),
    chunk(
      'LIST',
      text('hdrl'),
      chunk('avih', u32(33367, 0, 0, 0, 2, 0, 1, 0, 280, 180, 0, 0, 0, 0)),
      chunk(
        'LIST',
        text('strl'),
        chunk('strh', text('vidsiv41'), u32(0, 0, 0, 1001, 30000, 0, 2, 0, 0, 0, 0, 0)),
        chunk('strf', u32(40, 280, 180, 0x180001), text('IV41'), zeros(20)),
      ),
    ),
    chunk('LIST', text('movi'), chunk('00dc', u8(1, 2, 3)), chunk('00dc', zeros(16))),
  );
