// The least of a game folder that doctor, patch, options and crash look at, in memory.
import { standInEngine } from '../../scripts/stand-in/engine.js';
import { hashOf } from '../../src/base/bytes.ts';
import { newArchive, newMember, writeArchive } from '../../src/formats/viper/archive.ts';
import { languageFormat } from '../../src/formats/viper/language.ts';
import { newTable, tableFormat } from '../../src/formats/viper/table.ts';
import { applyPlan, openGame } from '../../src/install/apply.ts';
import { memoryFileSystem } from '../../src/install/memory-file-system.ts';
import { raw } from './bytes.js';

export const archiveOf = (...members) => writeArchive(newArchive(members));

export const meshMember = (name, vertices = 3) =>
  newMember(name, 'FNIM', 1, raw.join(raw.u32(vertices), raw.zeros(36 + 32 * vertices)));

/** An 8 x 8 texture whose top level starts with `texels`. Its other texels are white, and its padding 0. */
export function textureMember(name, format, ...texels) {
  const all = new Uint16Array(48 + 64).fill(0xffff, 32);
  all.set(texels, 48);
  return newMember(name, ' XET', 3, raw.join(raw.u8(format, 1, 0, 0), raw.u32(0, 4), raw.u16(...all)));
}

export const carOf = (name, ...members) =>
  archiveOf(meshMember(`${name}0.mod`), newMember(`${name}.cf`, 'FRAC', 6, raw.zeros(0x228)), ...members);

export const lines = (...texts) => raw.text(texts.map((text) => `${text}\r\n`).join(''));

const driverKeys = ['Easy:Driver1', 'Easy:Driver2', 'Hard:Driver1'];

/** By game path. */
export function smallGameFiles(build = '1.1') {
  const engine = standInEngine(build);
  const tracks = newTable(
    [16, 32, 32],
    [
      ['dundas', 'a', 'b'],
      ['bemidji', 'c', 'd'],
    ],
  );
  const entries = driverKeys.map((key, index) => ({ key: `AIDriverName:${key}`, text: `Stock ${index}` }));
  return {
    [engine.name]: engine.bytes,
    'common.res': archiveOf(tableFormat.toMember('tracks.tab', tracks)),
    'drivers.res': archiveOf(
      ...['000v.ilg', '001v.ilg', '009v.ilg'].map((name) => newMember(name, 'NILI', 3, raw.zeros(4))),
    ),
    'english.lng': languageFormat.toFile({ name: 'English', entries }),
    'options.def': lines('version 1', '[GX]', 'video_mode 2', 'draw_distance 0.500000'),
    'viper.car': carOf('viper'),
  };
}

/** `changes` adds files by game or absolute path, or drops them with `undefined`. `system` extends the file system. */
export async function smallGame(
  build = '1.1',
  changes = {},
  { data = build === '1.0' ? '/game' : '/game/Data', ...system } = {},
) {
  const files = Object.entries({ ...smallGameFiles(build), ...changes })
    .filter(([, bytes]) => bytes)
    .map(([path, bytes]) => ({ name: path.startsWith('/') ? path : `${data}/${path}`, bytes }));
  const fs = { ...memoryFileSystem(files), ...system };
  const game = await openGame(fs, data);
  const read = (path) => fs.files.get(path.startsWith('/') ? path : `${data}/${path}`);
  return {
    game,
    fs,
    read,
    text: (path) => Buffer.from(read(path)).toString('latin1'),
    apply: async (plan) => applyPlan(game, await plan),
    /** Equal for equal folders. */
    snapshot: () => ({
      folders: [...fs.folders].sort(),
      files: Object.fromEntries([...fs.files].map(([path, bytes]) => [path, hashOf(bytes)])),
    }),
  };
}

/** Settings that live in `values`. */
export const settingsIn = (values) => ({
  read: async (name) => values[name],
  write: async (name, value) => void (value === undefined ? delete values[name] : (values[name] = value)),
});

/** A copy of `bytes` in which the one occurrence of `from` has become `to`. */
export function replaced(bytes, from, to) {
  const copy = Buffer.from(bytes);
  const at = copy.indexOf(from);
  if (at < 0 || copy.includes(from, at + 1)) throw new Error('The bytes do not occur exactly once.');
  copy.set(to, at);
  return new Uint8Array(copy);
}
