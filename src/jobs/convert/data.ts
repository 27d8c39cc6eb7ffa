import { PaddockError } from '../../base/error.ts';
import { extensionOf } from '../../base/files.ts';
import { listed } from '../../base/words.ts';
import type { Format } from '../../formats/format.ts';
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

const asItIs: Target<GameFile> = {
  extensions: gameExtensions,
  write({ format, bytes }, { output }) {
    if (format.extensions.length === 0 || format.extensions.includes(extensionOf(output))) return bytes;
    throw new PaddockError(`This holds a ${format.name}, so it cannot become ${output}.`, {
      remedy: `End the output's name with ${listed(format.extensions, 'or')}.`,
    });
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

/** A `.trk` as a `.tra`, or the like: the extensions differ, and nothing else. */
export const renamedArchives: Medium<GameFile> = {
  sources: [{ ...anyGameFile, accepts: ({ format }) => format === archiveFormat }],
  targets: [{ ...asItIs, extensions: archiveFormat.extensions }],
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
