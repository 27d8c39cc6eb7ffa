// Where a league's tracks go, and which of the organiser's settings come with them.
import { action, advice } from '../../base/advice.ts';
import { sha256Hex } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { sameName, stemOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import type { DriverChange } from '../../install/drivers/edit.ts';
import type { GameSetup } from '../../install/league/setup.ts';
import type { Mod } from '../../install/mods/contents.ts';
import { type Slot, slotNamed, slots } from '../../install/mods/slots.ts';

export interface PlacedTrack {
  mod: Mod;
  slot: Slot;
  /** This very track in the organiser's game. */
  installed?: GameSetup['tracks'][number];
}

export function modNamed(mods: readonly Mod[], wanted: string, what: string): Mod {
  const mod = mods.find(({ name }) =>
    [wanted.trim(), stemOf(wanted.trim())].some((each) => sameName(name, each)),
  );
  if (mod) return mod;
  const names = mods.map(({ name }) => name);
  throw new PaddockError(`The pack has no ${what} "${wanted}".`, {
    code: 'league/no-such-mod',
    remedy: names.length > 0 ? `Choose ${formatList(names, 'or')}.` : undefined,
  });
}

/** `named` has `track=slot`, or plain slots for the other tracks in order. */
function namedSlots(tracks: readonly Mod[], named: readonly string[]): Map<Mod, Slot> {
  const chosen = new Map<Mod, Slot>();
  for (const text of named.toSorted((a, b) => Number(b.includes('=')) - Number(a.includes('=')))) {
    const at = text.lastIndexOf('=');
    const mod =
      at < 0 ? tracks.find((each) => !chosen.has(each)) : modNamed(tracks, text.slice(0, at), 'track');
    const slot = slotNamed(text.slice(at + 1));
    if (!mod) throw new PaddockError('There are more slots than tracks.', { code: 'install/slot-count' });
    if (chosen.has(mod) || [...chosen.values()].includes(slot))
      throw new PaddockError(`"${text}" repeats a track or a slot.`, { code: 'install/slot-repeated' });
    chosen.set(mod, slot);
  }
  return chosen;
}

export function placeTracks(
  tracks: readonly Mod[],
  named: readonly string[],
  setup?: GameSetup,
): PlacedTrack[] {
  if (tracks.length > slots.length) {
    throw new PaddockError(`These are ${tracks.length} tracks, and the game has ${slots.length} slots.`, {
      code: 'league/too-many-tracks',
      remedy: 'Make a pack for each part of the season.',
    });
  }
  const inGame = setup?.tracks ?? [];
  const hashes = new Map(inGame.length > 0 ? tracks.map((mod) => [mod, sha256Hex(mod.file.bytes)]) : []);
  const chosen = namedSlots(tracks, named);
  const preferences = [
    (slot: Slot, mod: Mod) => inGame.some((each) => each.slot === slot.id && each.hash === hashes.get(mod)),
    (slot: Slot, mod: Mod) =>
      inGame.some((each) => each.slot === slot.id && sameName(each.name ?? '', mod.name)),
    (slot: Slot, mod: Mod) => sameName(slot.id, mod.name),
    () => true,
  ];
  for (const suits of preferences) {
    for (const mod of tracks.filter((each) => !chosen.has(each))) {
      const slot = slots.find((each) => ![...chosen.values()].includes(each) && suits(each, mod));
      if (slot) chosen.set(mod, slot);
    }
  }
  return [...chosen]
    .sort(([a], [b]) => tracks.indexOf(a) - tracks.indexOf(b))
    .map(([mod, slot]) => {
      const copies = inGame.filter(({ hash }) => hash === hashes.get(mod));
      return { mod, slot, installed: copies.find((each) => each.slot === slot.id) ?? copies.at(0) };
    });
}

/** What was set for one track follows it to its slot in the league, and is left out if players will not have it. */
export function driversFor(
  tracks: readonly PlacedTrack[],
  setup: GameSetup,
  reporter: Reporter,
): DriverChange[] {
  const lost = new Set<string>();
  const changes = setup.drivers.flatMap((change) => {
    const { track } = change;
    if (track === undefined) return [change];
    const addOn = setup.tracks.find(({ slot }) => slot === track);
    const isStockForAll = !addOn && !tracks.some(({ slot }) => slot.id === track);
    const slot = isStockForAll ? track : tracks.find(({ installed }) => installed?.slot === track)?.slot.id;
    if (!slot) lost.add(addOn?.title ?? slotNamed(track).menuName);
    return slot ? [{ ...change, track: slot }] : [];
  });
  if (lost.size > 0) {
    reporter.warn(
      `The AI's lap times for ${formatList([...lost])} are left out: the league's players will not have that very track.`,
      {
        code: 'league/lap-times-left-out',
        remedy: advice`If you have built it again, install it and set them again with ${action('drivers')}.`,
      },
    );
  }
  return changes;
}
