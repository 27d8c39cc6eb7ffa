import { action, advice } from '../../base/advice.ts';
import { formerNameOfFile } from '../../check/car.ts';
import type { Format } from '../../formats/format.ts';
import { fromJson, toJson } from '../../formats/json/document.ts';
import { formats } from '../../formats/registry.ts';
import { archiveFormat } from '../../formats/viper/archive.ts';
import { savedSetupFormat, setupFormat } from '../../formats/viper/setup.ts';
import { bytesUnderName, expectSuitableName } from '../save-as.ts';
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

/** JSON gives back the very bytes that it was made from, so a car stays a copy whatever it is called. */
const asItIs: Target<GameFile> = {
  extensions: gameExtensions,
  write(file, { output, reporter }) {
    expectSuitableName(file.format, { name: output, bytes: file.bytes });
    const car = formerNameOfFile({ name: output, bytes: file.bytes });
    if (car !== undefined)
      reporter.warn(`${output} is a copy of ${car}.car, and the game loads it only under that name.`, {
        code: 'car/misnamed',
        remedy: advice`To make it a car of its own, use ${action('check', { operand: output, options: { fix: true } })}.`,
      });
    return file.bytes;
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

const renamedAmong = (...kinds: Format[]): Medium<GameFile> => ({
  sources: [{ ...anyGameFile, accepts: ({ format }) => kinds.some((kind) => kind === format) }],
  targets: [
    {
      extensions: kinds.flatMap(({ extensions }) => extensions),
      write: (_, { input, output, reporter }) => bytesUnderName(input, output, reporter),
    },
  ],
});

/** A `.trk` as a `.tra`, a `.ccs` as a `.csu`, or the like. */
export const renamedFiles = [renamedAmong(archiveFormat), renamedAmong(setupFormat, savedSetupFormat)];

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
