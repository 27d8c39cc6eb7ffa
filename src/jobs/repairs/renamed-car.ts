import { silent } from '../../base/reporter.ts';
import { renameCar } from '../../car/rename.ts';
import { formerName } from '../../check/car.ts';
import { carNameOf } from '../../engine/car-members.ts';
import type { Repair } from './repair.ts';

export const renameMembers: Repair = (archive, { fileName }) => {
  const [from, to] = [formerName(fileName, archive.members), carNameOf(fileName)];
  if (from === undefined) return undefined;
  const sentences = [`Renamed the members and materials of ${from} for ${to}.`];
  const renamed = renameCar(archive, from, to, {}, { ...silent, note: (text) => void sentences.push(text) });
  return { archive: renamed, done: sentences.join(' ') };
};
