// The game has one list of names, so a member can reach beyond its own file (docs/formats/viper-resources.md).
import { baseName, extensionOf } from '../../base/files.ts';
import { formatSome } from '../../base/words.ts';
import type { ModIndex } from '../../check/mod-index.ts';
import { sharedAsset } from '../../engine/car-members.ts';

/** Each car has these for itself, whatever other cars call theirs. */
const PRIVATE = ['cockpit.tab', 'needle.mod'];

const named = (files: readonly ModIndex[]) => formatSome(files.map(({ file }) => baseName(file)));

/** Who else is affected by a change to this member of `own`, in sentences. None if nobody is. */
export function sharingOf(member: string, own: ModIndex, library: readonly ModIndex[]): string[] {
  const name = member.toLowerCase();
  if (PRIVATE.includes(name) || (own.kind === 'track' && extensionOf(name) === '.ccs')) return [];
  // Two tracks are never loaded together.
  const others = library.filter(({ kind }) => kind !== 'track' || own.kind !== 'track');
  const borrowers = others.filter(({ textures, members }) => textures.includes(name) && !members.has(name));
  const namesakes = others.filter(({ members }) => members.has(name));
  const asset = sharedAsset(name);
  return [
    ...(asset ? [`This is the game's name for ${asset.role}: every car in the race gets it.`] : []),
    ...(borrowers.length > 0 ? [`It is also drawn on ${named(borrowers)}.`] : []),
    ...(namesakes.length > 0
      ? [`The same name is in ${named(namesakes)}; in one race, only one is used.`]
      : []),
  ];
}
