// Ghosts and records belong to one track, and a ghost to one car (docs/formats/viper-engine.md).
// While either is gone they are renamed, so that the game does not see them.
import { join } from 'pathe';
import { concatBytes } from '@noble/hashes/utils.js';
import { sha256Hex } from '../base/bytes.ts';
import { extensionOf, sameName, stemOf } from '../base/files.ts';
import { memoise } from '../base/memoise.ts';
import { unlessRefused } from '../base/refusal.ts';
import { decodeGameText } from '../binary/index.ts';
import { trackMembers } from '../engine/track-file.ts';
import { findMember, readArchive } from '../formats/viper/archive.ts';
import { type Game, listGameFiles, locate, readGameFile, userFolders } from './game.ts';
import { type Slot, slotFile, slots } from './mods/slots.ts';

/** The ground, the walls and the centre line: new paint or a new racing line leaves lap times valid. */
const LAYOUT_MEMBERS = [trackMembers.ground, trackMembers.solids, trackMembers.centre];
const GHOST_CAR = { offset: 0x31, size: 35 };

/** `NAME.LAYOUT-CONTENT.aside`, with the start of each hash. */
const SET_ASIDE = /^(.+)\.([0-9a-f]{8})-[0-9a-f]{8}\.aside$/i;
const shortHash = (bytes: Uint8Array) => sha256Hex(bytes).slice(0, 8);

/** What a plan puts in the data folder, by file name in lower case; nothing where it removes the file. */
export type NewFiles = ReadonlyMap<string, Uint8Array | undefined>;

export interface Rename {
  /** Absolute. */
  from: string;
  to: string;
  bytes: Uint8Array;
  isReturning: boolean;
  why: string;
}

function layoutHash(track: Uint8Array = new Uint8Array()): string {
  const archive = unlessRefused(() => readArchive(track)) ?? { members: [] };
  const parts = LAYOUT_MEMBERS.flatMap((name) => findMember(archive, name)?.payload ?? []);
  return shortHash(parts.length > 0 ? concatBytes(...parts) : track);
}

function slotOf(name: string): Slot | undefined {
  const isGhost = extensionOf(name) === '.gcf';
  return slots.find(({ id }) =>
    isGhost ? sameName(id.slice(0, 3), name.slice(0, 3)) : sameName(`${id}.sco`, name),
  );
}

function carOfGhost(name: string, bytes: Uint8Array): string | undefined {
  if (extensionOf(name) !== '.gcf') return undefined;
  const field = bytes.subarray(GHOST_CAR.offset, GHOST_CAR.offset + GHOST_CAR.size);
  return decodeGameText(field).split('\0')[0] || undefined;
}

/** The ghosts and records in every user folder, those that are set aside last. */
async function playerFiles(game: Game) {
  const files = [];
  for (const user of await userFolders(game)) {
    for (const folder of [user, await locate(game, join(user, 'ghostcar'))]) {
      for (const stored of (await game.fs.list(folder)).toSorted()) {
        const [, name = stored, layout = ''] = SET_ASIDE.exec(stored) ?? [];
        const slot = slotOf(name);
        if (slot)
          files.push({ from: join(folder, stored), livePath: join(folder, name), name, slot, layout });
      }
    }
  }
  return files.sort((a, b) => Number(!!a.layout) - Number(!!b.layout));
}

/** The renames after which the game sees just the ghosts and records of the tracks and cars that it will have. */
export async function ghostRenames(game: Game, newFiles: NewFiles = new Map()): Promise<Rename[]> {
  const cars = [...(await listGameFiles(game, '.car')), ...newFiles.keys()]
    .map((name) => name.toLowerCase())
    .filter((name) => extensionOf(name) === '.car' && (!newFiles.has(name) || newFiles.get(name)))
    .map(stemOf);
  const layouts = memoise(async (slot: Slot) => {
    const before = layoutHash(await readGameFile(game, slotFile(slot)));
    return {
      before,
      after: newFiles.has(slotFile(slot)) ? layoutHash(newFiles.get(slotFile(slot))) : before,
    };
  });
  const renames: Rename[] = [];
  const taken = new Set<string>();
  for (const { from, livePath, name, slot, layout } of await playerFiles(game)) {
    const { before, after } = await layouts(slot);
    const bytes = await game.fs.read(from);
    const car = carOfGhost(name, bytes);
    const hasTrack = (layout || before) === after;
    if (hasTrack && (!car || cars.includes(car.toLowerCase()))) {
      if (layout && !taken.has(livePath.toLowerCase()))
        renames.push({ from, to: livePath, bytes, isReturning: true, why: 'its track and car are back' });
      taken.add(livePath.toLowerCase());
    } else if (!layout) {
      const why = `set aside until ${hasTrack ? `the car ${car}` : 'its track'} is back`;
      const to = `${livePath}.${before}-${shortHash(bytes)}.aside`;
      renames.push({ from, to, bytes, isReturning: false, why });
    }
  }
  return renames;
}
