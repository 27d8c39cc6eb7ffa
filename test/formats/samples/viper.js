// Files laid out byte by byte from the format pages, with the junk that shipped files carry.
import { enveloped, hex, raw, times } from '../../support/bytes.js';

const { u8, u16, u32, f32, zeros, text, join } = raw;

const counting = (count, from = 1) => Array.from({ length: count }, (_, index) => from + index);
const noise = (count) => u8(...counting(count).map((n) => n * 37));
const ODD_NAN = u32(0xffc12345);

/** Floats that give their own offset, so that a field's value shows where it was read. */
const offsets = (size) => f32(...counting(size / 4, 0).map((index) => 4 * index));

/** `bytes` with each of `{ offset: part }` written over it. */
function overlaid(bytes, parts) {
  for (const [offset, part] of Object.entries(parts)) bytes.set(part, Number(offset));
  return bytes;
}

/** A flat archive of `[name, standalone file]` pairs. */
export function archiveOf(members) {
  const entries = members.map(([name, file]) =>
    join(text(name, 16), file.slice(4, 12), u32(file.length - 20, 0, 0)),
  );
  const body = join(...entries, ...members.map(([, file]) => file.slice(12)));
  return join(text('0TSR'), u32(members.length, members.length, 16 + body.length), body);
}

export const splitArchive = hex(`
  30 54 53 52 02 00 00 00 01 00 00 00 63 00 00 00  61 2E 74 61 62 00 00 00 00 00 00 00 00 00 00 00
  42 41 54 53 00 00 00 00 03 00 00 00 00 00 00 00  00 00 00 00 62 2E 74 65 78 00 00 00 00 00 00 00
  00 00 00 00 20 58 45 54 03 00 00 00 02 00 00 00  00 00 00 00 00 00 00 00 00 00 00 00 21 49 47 4D
  AA BB CC 00 00 00 00 21 49 47 4D DD EE`);

const levels = (format, key) => join(u8(format, 1, 2, 1), u16(key, 0), u32(5), noise(748 - 12));
export const opaqueTexture = enveloped(' XET', 3, levels(0, 0));
export const keyedTexture = enveloped(' XET', 3, levels(1, 0x526a));
export const dualTexture = enveloped(' XET', 3, levels(3, 0x8410), levels(4, 0));

const stampPayload = join(
  u32(5, 3, 0, 0, 1),
  noise(1024),
  zeros(1024),
  hex('03 00 00 00 00 00 00 00 00 00 00 00 05 00 00 00 06 00 00 00 01 82 07 08 02 05 85 01 02 03 04 05'),
);
export const stamp = enveloped('PMTS', 3, stampPayload);
export const looseStamp = join(text('!IGM'), stampPayload);
export const font = enveloped(
  'PMTS',
  3,
  join(u32(2, 1, 0, 1, 2), noise(1024), u8(65, 0, 2, 1, 66, 0, 1, 1), zeros(1016)),
  join(u32(2, 0xdeadbeef, 0, 3), u8(0x82, 1, 2, 1, 0x81, 3)),
);

export const canvas = enveloped('VNAC', 1, u8(5, 0x82, 0, 0), u32(77, 2, 3, 12, 0, 0, 2, 3), noise(36));

export const sound = enveloped(
  '0XFS',
  1,
  join(u32(6), u16(1, 1), u32(44_100, 88_200), u16(2, 16), text('da')),
  join(u16(1000, -1000, 7), zeros(4096)),
);

export const table = enveloped(
  'BATS',
  0,
  join(u32(2, 2, 0, 4, 99), zeros(52), u32(7)),
  hex('31 30 00 55 30 00 00 32 30 30 00 78 00 00'),
);

export const language = enveloped(
  'GNAL',
  0,
  text('English\0junk', 64),
  hex('02 00 00 00 54 00 00 00 5C 00 00 00 61 00 00 00 67 00 00 00'),
  text('UI:Back\0Back\0UI:Ok\0OK\0'),
);

/** The text comes before its keys, both keys share it, and a stale string follows. */
export const pooledLanguage = enveloped(
  'GNAL',
  0,
  text('Deutsch', 64),
  u32(2, 0x57, 0x54, 0x59, 0x54),
  text('J\xe4\0a\0b\0old\0'),
);

const material = (name, vertices, faces) =>
  join(text(name, 16), u8(1, 1, 0, 0), u16(3, 9, 0, vertices, 0, faces));
const TRIANGLE = [
  [0, 0, 0],
  [0, 0, 4],
  [2, 0, 0],
];

export const mesh = enveloped(
  'FNIM',
  1,
  u32(3, 11, 1, 12, 1, 13, 1, 14, 1, 15),
  join(...TRIANGLE.map(([x, y, z]) => f32(x, y, z, 0, 1, -0, x / 2, z / 4))),
  join(material('skin.tex\0junk', 3, 1), u16(0, 1, 2, 0), noise(20)),
);

export const physics = enveloped(
  'FRAC',
  6,
  overlaid(offsets(552), { 0x108: u32(6), 0x60: f32(-0), 0x64: ODD_NAN }),
);
export const setup = enveloped('0SCC', 2, overlaid(offsets(140), { 0x70: u32(2) }));
export const savedSetup = join(offsets(140), u32(1, 212), text('Wet\0old', 64));
export const engineSound = enveloped(
  'XFSE',
  1,
  u32(2),
  f32(3000, 0.4, 0.5, 0, 1000, 6000, 7000),
  offsets(28),
  noise(168),
);
export const tyre = enveloped('ERIT', 9, overlaid(offsets(120), { 0: text('Slick', 32) }));

const upgrade = (name, price, ...changes) =>
  join(text(name, 32), text('Tires', 32), zeros(32), u32(2, 1, price, changes.length), ...changes);
const stock = upgrade('StockSetup', 0);
const turbo = upgrade('Turbo', 900, join(u32(0x78), f32(25)), u32(0x108, 7), join(u32(0x301), ODD_NAN));
export const upgrades = enveloped('SGPU', 1, u32(2, 0, 112), zeros(1016), stock, turbo);
export const shuffledUpgrades = enveloped(
  'SGPU',
  1,
  u32(2, turbo.length + 3, 0, 5),
  zeros(1012),
  turbo,
  noise(3),
  stock,
);

export const season = enveloped(
  'SAES',
  1,
  u32(1, ...counting(8, 100)),
  join(text('bemidji', 16), u8(1, 9, 9, 9), u32(4, ...counting(8, 200), ...counting(8, 300))),
);

const driver = overlaid(offsets(0x220), { 4: u32(3), 0x38: u8(250, 251, 252, 0), 0x70: text('viper', 32) });
export const drivers = enveloped(
  'rDIA',
  2,
  times(8, (group) =>
    join(
      times(16, () => driver),
      u32(group + 1),
    ),
  ),
);

export const driverNotes = enveloped(
  'TNDA',
  7,
  join(u32(7, 0x40, 15, 2, 5), text('viper\0junk', 32), u16(0x1234, 0x5678), u32(2, 16)),
  join(f32(1, 2, 3), ODD_NAN),
);

const litMesh = (name) =>
  join(
    ...TRIANGLE.map(([x, y, z]) =>
      join(f32(x, y, z), u32(0), u8(10, 20, 30, 255), u32(0xff000000), f32(x, z)),
    ),
    material(name, 3, 1),
    u16(0, 1, 2, 0),
  );
const meshHeader = (type, sibling, count) =>
  u32(type, sibling, 0, -1, 3 * count, 0, count, 0, count, 0, 0, 0, 0, 0);

/** group > [sphere > [near band > mesh, far band > empty mesh], type 7 > [billboard, wobble]] */
export const graphics = enveloped(
  'FARG',
  3,
  u32(0, 0, 12),
  join(u32(1, 356, 44), u8(1, 7, 7, 7), f32(1, 0, 2, 3)),
  join(u32(2, 268, 76), f32(1, 0, 2, 80, 0)),
  join(meshHeader(3, 0, 1), litMesh('skin.tex')),
  join(u32(2, 0, 300), f32(1, 0, 2, 500, 80)),
  meshHeader(3, 0, 0),
  join(u32(7, 0, 372), noise(4)),
  join(meshHeader(4, 584, 1), u32(2), f32(50, 1, 60), u32(0), litMesh('\0junk')),
  join(meshHeader(4, 0, 1), u32(4), f32(-9, 2, 7), u32(5), litMesh('skin.tex')),
);

/** The root is node 1. It has a stale triangle beside its child, and nothing reaches node 2. */
export const ground = enveloped(
  'TPPB',
  2,
  u32(2, 3, 111, 222, 1),
  join(f32(0, 1, 0, 0, ...TRIANGLE.flat()), u16(10, 0xabcd)),
  join(f32(0, 1, 0, 0, 2, 0, 0, 0, 0, 4, 2, 0, 4), u16(16, 0)),
  join(f32(2, 1, -4), u32(0, 1, -1, -1)),
  join(f32(1, 0, 0), u32(-1, 9999, -1, 0)),
  join(ODD_NAN, f32(0, 0), u32(5, 6, 7, 8)),
);

const solid = (tag) => overlaid(offsets(224), { 0x30: u32(-1), 0x34: text(tag) });
export const solids = enveloped(
  'LBOS',
  2,
  u32(4, 3, 1, 2, 3),
  join(overlaid(solid(' XOB'), { 0x68: u32(3) }), solid('RHPS'), solid('EBUT'), solid('????')),
  u16(0, 1, 2, 0, 3, 0, 0),
);

export const worldPlane = enveloped(
  'TPSB',
  0,
  join(u32(12, 0, 0), u8(0, 3, 0x30, 0), f32(0, 1, 0, -0, -1e5, 0, -1e5, 0, 0, 1e5, 1e5, 0, -1e5)),
  u32(0xbf64f92e, 0, 0x3ee4f92e, 0x3f64f92e, 0x80000000, 0x3ee4f92e, 0, 0, 0xbf800000, 0),
);

export const line = enveloped(
  'NILI',
  3,
  u32(-2, 68, 1),
  overlaid(offsets(68), { 0x1c: ODD_NAN, 0x28: u8(0, 0, 2, 255), 0x40: u32(0xfeedbeef) }),
);

const careerBody = overlaid(zeros(0x674), {
  0: text('Ada'),
  0x18: u32(12_500),
  0x1c: u8(1, 0, 1),
  0x124: u32(2, 4),
  0x130: f32(61.5),
  [0x170 + 0x88]: u32(3, 40, 2),
  0x5d0: u32(9),
  0x634: noise(64),
});
export const career = join(
  text('FNIC'),
  u32(
    2,
    0x674,
    careerBody.reduce((sum, byte) => sum + byte),
  ),
  careerBody.map((byte) => byte ^ 0xa4),
);

export const replay = join(
  overlaid(zeros(0xcd4), {
    0: join(u32(3, 0xcd4), text('kenyon')),
    [0x28 + 0xc8]: join(u32(1), text('Rival', 13), text('viper', 35), offsets(140), u32(6), u8(1)),
    0xca8: u32(2, 1),
    0xcc0: u32(5),
    0xccc: join(u32(2), u8(0, 1)),
  }),
  join(u32(0x5245504c, 6, 0, 224, 575, 2, 5), u32(8, 9), noise(5)),
);

export const ghost = overlaid(join(zeros(0x1cc), noise(60)), {
  0: join(u32(7, 2400, 144_460, 2), text('bemidji\0junk', 13), u8(1)),
  0x20: join(u32(0), text('Me', 13), text('viper')),
  0xe8: f32(83.5),
  0x1c0: u32(5219, 0, 1),
});

const record = (name, seconds) =>
  join(u16(1998), u8(31, 12), f32(61.5, 70, seconds), text(name, 13), text('Viper', 33), u16(0), u8(0x11));
/** Two three-lap results, reversed and in simulation: block 10, race type 1. */
export const records = overlaid(zeros(0x114c8), {
  0: u32(0x114c8, 4),
  [8 + 10 * 0x1710 + 0x90 + 0x2d0 + 8 * 0x48]: record('Second', 200),
  [8 + 10 * 0x1710 + 0x90 + 0x2d0 + 9 * 0x48]: record('First', 190),
});

export const options = text(
  'version 1\r\n; mine\r\nlanguage English\r\n[GX]\r\nfog no\nvideo mode 2\r\n[gx]\r\nFog yes \r\n[GAME]',
);
export const unknownResource = enveloped('ZZZZ', 4, noise(9));

const everyByte = archiveOf([
  ['a.tab\0junk', table],
  ['sixteen-chars.cf', physics],
  ['odd', unknownResource],
]);

/** The files of each format, by its id. */
export const samples = {
  'viper/archive': [splitArchive, overlaid(everyByte, { 0x2c: u32(1, 2) }), join(text('0TSR'), zeros(12))],
  'viper/texture': [opaqueTexture, keyedTexture, dualTexture],
  'viper/stamp': [stamp, font],
  'viper/loose-stamp': [looseStamp],
  'viper/canvas': [canvas],
  'viper/sound': [sound],
  'viper/table': [table],
  'viper/language': [language, pooledLanguage],
  'viper/mesh': [mesh],
  'viper/physics': [physics],
  'viper/setup': [setup],
  'viper/saved-setup': [savedSetup],
  'viper/engine-sound': [engineSound],
  'viper/tyre': [tyre],
  'viper/upgrades': [upgrades, shuffledUpgrades],
  'viper/season': [season],
  'viper/drivers': [drivers],
  'viper/driver-notes': [driverNotes],
  'viper/graphics': [graphics],
  'viper/ground': [ground],
  'viper/solids': [solids, enveloped('LBOS', 2, zeros(28))],
  'viper/world-plane': [worldPlane],
  'viper/line': [line],
  'viper/career': [career],
  'viper/replay': [replay],
  'viper/ghost': [ghost],
  'viper/records': [records],
  'viper/options': [options],
  'viper/resource': [unknownResource],
};
