import { action, advice } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { extensionOf, stemOf } from '../../base/files.ts';
import { listed } from '../../base/words.ts';
import { renameCarFile } from '../../car/rename.ts';
import { misnaming } from '../../check/car.ts';
import { type Format, readNamed } from '../../formats/format.ts';
import { fromJson, toJson } from '../../formats/json/document.ts';
import { formats } from '../../formats/registry.ts';
import { archiveFormat } from '../../formats/viper/archive.ts';
import { type Medium, type Source, type Target, ordinarySource, readInputAs } from './conversion.ts';

interface GameFile {
  format: Format;
  bytes: Uint8Array;
}

const gameExtensions = [...new Set(formats.flatMap(({ extensions }) => extensions))];

const anyGameFile: Source<GameFile> = {
  accepts: ({ format }) => format !== undefined,
  read: ({ format, input }) => ({ format: format as Format, bytes: input.bytes }),
};

/** Refuses a name under which the game would take this file for another kind. */
export function expectSuitableName({ format, bytes }: GameFile, name: string): void {
  const only = format.extensionFor?.(readNamed(format, { name, bytes }));
  const suitable = only ? [only] : format.extensions;
  if (suitable.length === 0 || suitable.includes(extensionOf(name))) return;
  throw new PaddockError(
    `This holds a ${format.name}${only ? ` as ${only}` : ''}, so it cannot become ${name}.`,
    { code: 'convert/unsupported', remedy: `End the output's name with ${listed(suitable, 'or')}.` },
  );
}

/** JSON gives back the very bytes that it was made from, so a car stays a copy whatever it is called. */
const asItIs: Target<GameFile> = {
  extensions: gameExtensions,
  write(file, { output, reporter }) {
    expectSuitableName(file, output);
    const car = misnaming({ name: output, bytes: file.bytes });
    if (car !== undefined)
      reporter.warn(`${output} is a copy of ${car}.car, and the game loads it only under that name.`, {
        code: 'car/misnamed',
        remedy: advice`To make it a car of its own, use ${action('check', { operand: output, options: { fix: true } })}.`,
      });
    return file.bytes;
  },
};

/** The game finds a car's members by its file's name, so they are renamed with it. */
const underAnotherName: Target<GameFile> = {
  extensions: archiveFormat.extensions,
  write(file, { output, reporter }) {
    expectSuitableName(file, output);
    const copy = { name: output, bytes: file.bytes };
    const [from, to] = [misnaming(copy), stemOf(output)];
    if (from === undefined) return file.bytes;
    const renamed = renameCarFile(copy, to, {}, reporter);
    reporter.note(
      `The members of ${from} were renamed for ${to}, as the game finds them by the file's name.`,
      { code: 'car/renamed' },
    );
    return renamed;
  },
};

/** Any registered format as JSON. */
export const gameData: Medium<GameFile> = {
  sources: [anyGameFile],
  targets: [
    {
      extensions: ['.json'],
      write: ({ format }, conversion) => toJson(format, readInputAs(format, conversion)),
    },
  ],
};

/** A `.trk` as a `.tra`, or the like. */
export const renamedArchives: Medium<GameFile> = {
  sources: [{ ...anyGameFile, accepts: ({ format }) => format === archiveFormat }],
  targets: [underAnotherName],
};

/** JSON back to the file that it stands for. */
export const jsonData: Medium<GameFile> = {
  sources: [
    ordinarySource(
      ['.json'],
      () => false,
      ({ input }) => fromJson(input.bytes),
    ),
  ],
  targets: [asItIs],
};
