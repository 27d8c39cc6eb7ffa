import { type Archive, type Member, findMember, layoutOf, newArchive } from '../../formats/viper/archive.ts';
import { builtInSetup, setupFormat } from '../../formats/viper/setup.ts';
import { standardWorldPlane, worldPlaneFormat } from '../../formats/viper/world-plane.ts';
import type { Repair } from './repair.ts';

function rebuiltWith(archive: Archive, members: readonly Member[]): Archive {
  return { ...newArchive(members, layoutOf(archive)), trailing: archive.trailing };
}

export const layOutAgain: Repair = (archive) => {
  const laidOut = rebuiltWith(archive, archive.members);
  const isSame =
    archive.preloadSlack === 0 &&
    archive.preloadCount === laidOut.preloadCount &&
    archive.members.every((member, index) => member === laidOut.members[index]);
  return isSame ? undefined : { archive: laidOut, done: 'Laid the archive out again.' };
};

export const clearRunTimeSlots: Repair = (archive, { member: name }) => {
  const members = archive.members.map((member) =>
    member.name === name ? { ...member, referenceCount: 0, backPointer: 0 } : member,
  );
  return { archive: { ...archive, members }, done: 'Cleared its reference count and back pointer.' };
};

export const addAiSetup: Repair = (archive, { member }) => ({
  archive: rebuiltWith(archive, [...archive.members, setupFormat.toMember(member, builtInSetup())]),
  done: "Added it, with the game's built-in values.",
});

export const restoreWorldPlane: Repair = (archive, { member }) => {
  const old = findMember(archive, member);
  const standard = worldPlaneFormat.toMember(member, standardWorldPlane());
  const members = old
    ? archive.members.map((each) => (each === old ? standard : each))
    : [...archive.members, standard];
  return { archive: rebuiltWith(archive, members), done: 'Put in the one that every track shares.' };
};
