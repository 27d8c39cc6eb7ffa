// The whole stand-in game, to install into. Its tracks and cars have only the members that installing looks at.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { standInGame } from '../../scripts/stand-in/game.js';
import { newMember } from '../../src/formats/viper/archive.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { filledImage } from '../../src/media/draw.ts';
import { imageToTexture } from '../../src/assets/texture.ts';
import { raw } from '../support/bytes.js';
import { archiveOf, digestOf, gameInMemory, isInUse } from '../support/small-game.js';

/** A line of one node, whose lap takes `seconds`. */
const line = (seconds, x) =>
  raw.join(raw.u32(-2, 68, 1, 0), raw.f32(0, x, x, 0, 0, 50, 0, 50 * seconds, 0, 0, 0, 0, 0, 0, 0, 0));

export const toyTrack = (text, lapSeconds = 120, x = 0) =>
  archiveOf(
    newMember('track.grf', 'FARG', 3, raw.text(text)),
    newMember('default.ili', 'NILI', 3, line(lapSeconds, x)),
  );

export const toySkin = imageToTexture(filledImage(16, 16, [200, 30, 30]));

export const toyCar = (name, ...more) =>
  archiveOf(
    newMember(`${name}.cf`, 'FRAC', 6, raw.text(name, 552)),
    textureFormat.toMember(`${name}1.tex`, toySkin),
    ...more,
  );

const made = new Map();

export function toyFiles(build = '1.1') {
  const [track, car] = [({ id }) => toyTrack(id), (name) => toyCar(name)];
  if (!made.has(build)) made.set(build, standInGame({ build, track, car, pictureSize: [4, 4] }));
  return made.get(build);
}

/** `files` are named from the game's root. */
export function toyGame(files = toyFiles(), system = {}) {
  return gameInMemory(
    files.map(({ name, bytes }) => ({ name: `/game/${name}`, bytes })),
    '/game',
    system,
  );
}

export const planOf = (name, ...steps) => ({ title: name, name, kind: 'test', steps });

export const packOf = (files, name = 'pack.zip') => ({
  name,
  files: Object.entries(files).map(([path, bytes]) => ({ name: path, bytes })),
});

export function snapshotOnDisk(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => [join(entry.parentPath, entry.name), entry.isFile()])
    .map(([path, isFile]) => `${path.slice(folder.length)} ${isFile ? digestOf(readFileSync(path)) : ''}`)
    .filter(isInUse)
    .sort();
}

export function writeAll(folder, files) {
  for (const { name, bytes } of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}
