// The game finds a car's members by its file's name, so a car that is written under another name needs renaming inside.
import { within } from '../base/error.ts';
import { type NamedFile, stemOf } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { renameCar } from '../car/rename.ts';
import { misnaming } from '../check/car.ts';
import { readArchive, writeArchive } from '../formats/viper/archive.ts';

/** The file's bytes, with the members renamed if it is a car that they do not suit. */
export function namedForItsFile(file: NamedFile, reporter: Reporter): Uint8Array {
  const [from, to] = [misnaming(file), stemOf(file.name)];
  if (from === undefined) return file.bytes;
  const renamed = within({ file: file.name }, () =>
    renameCar(readArchive(file.bytes), from, to, {}, reporter),
  );
  reporter.note(`The members of ${from} were renamed for ${to}, as the game finds them by the file's name.`);
  return writeArchive(renamed);
}
