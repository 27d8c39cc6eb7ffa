// The game knows a file by its name, so a copy under another name may need other bytes.
import { PaddockError } from '../base/error.ts';
import { type NamedFile, extensionOf, sameName, stemOf } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { Reporter } from '../base/reporter.ts';
import { formatList } from '../base/words.ts';
import { openCar } from '../car/car-file.ts';
import { renameCarFile } from '../car/rename.ts';
import type { EditStep } from '../car/verify.ts';
import { isCar } from '../check/car.ts';
import { type Format, readNamed } from '../formats/format.ts';
import { detectFormat, formatsNamedBy } from '../formats/registry.ts';
import { builtInSetup, savedSetupFormat, savedSetupOf, setupFormat } from '../formats/viper/setup.ts';

/** Refuses a name under which the game would take this file for another kind. */
export function expectSuitableName(format: Format, { name, bytes }: NamedFile): void {
  const only = format.extensionFor?.(readNamed(format, { name, bytes }));
  const suitable = only ? [only] : format.extensions;
  if (suitable.length === 0 || suitable.includes(extensionOf(name))) return;
  throw new PaddockError(
    `This holds a ${format.name}${only ? ` as ${only}` : ''}, so it cannot become ${name}.`,
    { code: 'convert/unsupported', remedy: `End the output's name with ${formatList(suitable, 'or')}.` },
  );
}

/**
 * The bytes of `file` for a file called `name`. A car's members are renamed with it, and a set-up changes between
 * `.ccs` and `.csu`. A name that belongs to any other format is refused.
 */
export function bytesUnderName(
  file: NamedFile,
  name: string,
  reporter: Reporter,
  step?: EditStep,
): Uint8Array {
  const [format, named] = [detectFormat(file), formatsNamedBy(name)];
  if (format === setupFormat && named.includes(savedSetupFormat))
    return savedSetupFormat.write(savedSetupOf(readNamed(setupFormat, file).content));
  if (format === savedSetupFormat && named.includes(setupFormat))
    return setupFormat.toFile({ ...builtInSetup(), ...readNamed(savedSetupFormat, file) });

  if (format && named.length > 0 && extensionOf(name) !== extensionOf(file.name))
    expectSuitableName(format, { ...file, name });
  const car = isCar(name) ? unlessRefused(() => openCar(file)) : undefined;
  if (!car || sameName(car.name, stemOf(name))) return file.bytes;
  const renamed = renameCarFile(file, stemOf(name), step, reporter);
  reporter.note(
    `The members of ${car.name} were renamed for ${stemOf(name)}, as the game finds them by the file's name.`,
    {
      code: 'car/renamed',
    },
  );
  return renamed;
}
