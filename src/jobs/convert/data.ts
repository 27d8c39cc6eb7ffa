import { action, advice } from '../../base/advice.ts';
import { formerNameOfFile } from '../../check/car.ts';
import type { Format } from '../../formats/format.ts';
import { fromJson, toJson } from '../../formats/json/document.ts';
import { formats } from '../../formats/registry.ts';
import { archiveFormat } from '../../formats/viper/archive.ts';
import { savedSetupFormat, setupFormat } from '../../formats/viper/setup.ts';
import { bytesUnderName, expectSuitableName } from '../save-as.ts';
import { type Medium, ordinarySource, type Conversion, sourceOf } from './conversion.ts';

interface GameFile {
  format: Format;
  bytes: Uint8Array;
}

/** Any registered format as JSON. */
const gameToJson: Medium<Uint8Array> = {
  sources: formats.map((format) => sourceOf(format, (value) => toJson(format, value))),
  targets: [{ extensions: ['.json'], write: (json) => json }],
};

/** JSON gives back the very bytes that it was made from, so a car stays a copy whatever it is called. */
function asItIs({ format, bytes }: GameFile, { output, reporter }: Conversion): Uint8Array {
  expectSuitableName(format, { name: output, bytes });
  const car = formerNameOfFile({ name: output, bytes });
  if (car !== undefined)
    reporter.warn(`${output} is a copy of ${car}.car, and the game loads it only under that name.`, {
      code: 'car/misnamed',
      remedy: advice`To make it a car of its own, use ${action('check', { operand: output, options: { fix: true } })}.`,
    });
  return bytes;
}

const extensionsOf = (kinds: readonly Format[]) => [
  ...new Set(kinds.flatMap(({ extensions }) => extensions)),
];

const jsonToGame: Medium<GameFile> = {
  sources: [ordinarySource(['.json'], ({ input }) => fromJson(input.bytes))],
  targets: [{ extensions: extensionsOf(formats), write: asItIs }],
};

/** A `.trk` as a `.tra`, a `.ccs` as a `.csu`, or the like. */
const renamedAmong = (...kinds: Format[]): Medium<Uint8Array> => ({
  sources: [
    {
      accepts: ({ format }) => kinds.some((kind) => kind === format),
      read: ({ input, output, reporter }) => bytesUnderName(input, output, reporter),
    },
  ],
  targets: [{ extensions: extensionsOf(kinds), write: (bytes) => bytes }],
});

export const dataMedia: readonly Medium[] = [
  gameToJson,
  jsonToGame,
  renamedAmong(archiveFormat),
  renamedAmong(setupFormat, savedSetupFormat),
];
