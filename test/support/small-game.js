// The stand-in game in memory, and the least of archives to put in it.
import { createHash } from 'node:crypto';
import { resolve } from 'pathe';
import { standInGame } from '../../scripts/stand-in/game.js';
import { REMOVED_FOLDER } from '../../src/base/file-names.ts';
import { baseName } from '../../src/base/files.ts';
import { memoise } from '../../src/base/memoise.ts';
import { newArchive, newMember, readArchive, writeArchive } from '../../src/formats/viper/archive.ts';
import { getText, languageFormat } from '../../src/formats/viper/language.ts';
import { applyPlan, openGame } from '../../src/install/apply.ts';
import { memoryFileSystem } from './memory-file-system.js';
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

const hashes = new WeakMap();

export function digestOf(bytes) {
  if (!hashes.has(bytes)) hashes.set(bytes, createHash('md5').update(bytes).digest('hex'));
  return hashes.get(bytes);
}

export const isInUse = (entry) => !entry.includes(REMOVED_FOLDER);

/** Every folder and every file's content, for comparing, but for the files that undoing has moved aside. */
export function snapshot({ files, folders }) {
  return [...folders, ...[...files].map(([path, bytes]) => `${path} ${digestOf(bytes)}`)]
    .filter(isInUse)
    .sort();
}

/** The game at `folder`, with short ways to change it and look at it. `system` extends the file system. */
export async function gameInMemory(files, folder, system) {
  const fs = { ...memoryFileSystem(files), ...system };
  const game = await openGame(fs, folder);
  const at = (path) => resolve(game.data, path);
  const read = (path) => fs.files.get(at(path));
  return {
    fs,
    game,
    read,
    put: (path, bytes) => (bytes ? fs.files.set(at(path), bytes) : fs.files.delete(at(path))),
    apply: async (plan) => applyPlan(game, await plan),
    text: (path) => Buffer.from(read(path)).toString('latin1'),
    members: (path) => new Map(readArchive(read(path)).members.map(({ name, payload }) => [name, payload])),
    phrase: (key, path = 'english.lng') => getText(languageFormat.read(read(path)).content, key),
  };
}

/** With no track and no car but the Viper, by game path. */
export const smallGameFiles = memoise((build = '1.1') => {
  const car = (name) => name === 'viper' && carOf(name);
  const files = standInGame({ build, track: () => undefined, car, pictureSize: [4, 4] });
  return Object.fromEntries(files.flatMap(({ name, bytes }) => (bytes ? [[baseName(name), bytes]] : [])));
});

/** `changes` adds files by game or absolute path, or drops them with `undefined`. */
export function smallGame(
  build = '1.1',
  changes = {},
  { data = build === '1.0' ? '/game' : '/game/Data', ...system } = {},
) {
  const files = Object.entries({ ...smallGameFiles(build), ...changes })
    .filter(([, bytes]) => bytes)
    .map(([path, bytes]) => ({ name: resolve(data, path), bytes }));
  return gameInMemory(files, data, system);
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
