// What a file is, going by its name: the library lists a folder without reading it.
import { extensionOf } from '../../base/files.ts';
import { CAR_EXTENSIONS, CIRCUIT_EXTENSIONS } from '../../formats/pod/kinds.ts';
import { PACK_EXTENSIONS } from '../../base/file-names.ts';

const endsIn =
  (extensions: readonly string[]) =>
  ({ name }: { name: string }) =>
    extensions.includes(extensionOf(name));

export const isTrack = endsIn(['.trk', '.tra']);
export const isCar = endsIn(['.car']);
export const isArchive = endsIn(['.trk', '.tra', '.car', '.res']);
export const isPodCircuit = endsIn(CIRCUIT_EXTENSIONS);
export const isPodCar = endsIn(CAR_EXTENSIONS);
export const isMod = endsIn(['.trk', '.tra', '.car', ...CIRCUIT_EXTENSIONS, ...CAR_EXTENSIONS]);
export const isProject = endsIn(['.jsonc']);
export const isPack = endsIn(PACK_EXTENSIONS);
