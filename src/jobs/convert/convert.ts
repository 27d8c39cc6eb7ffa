import { PaddockError, within } from '../../base/error.ts';
import { type Input, type NamedFile, extensionOf } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import { formatOf, unknownFileError } from '../identify.ts';
import type { Conversion, ConvertOptions, Medium } from './conversion.ts';
import { dataMedia } from './data.ts';
import { models } from './models.ts';
import { modMedia } from './mods.ts';
import { pictures, skies } from './pictures.ts';
import { podMedia } from './pod.ts';
import { sounds } from './sounds.ts';

export type { ConvertOptions };

/** Tried in order: the first that reads the input and writes the output does the work. */
const media: readonly Medium[] = [...dataMedia, skies, pictures, sounds, models, ...modMedia, ...podMedia];

/** Each way in which this input can be read and written. */
function routesOf(conversion: Conversion) {
  return media.flatMap(({ sources, targets }) => {
    const source = sources.find((each) => each.accepts(conversion));
    return source ? targets.map((target) => ({ source, target })) : [];
  });
}

function conversionOf(input: Input, output: string, options: ConvertOptions, reporter: Reporter): Conversion {
  return { input, format: formatOf(input, options), output, options, reporter };
}

/** The extensions of the files that `input` converts to. */
export function convertibleTo(input: Input, options: ConvertOptions = {}): string[] {
  const routes = routesOf(conversionOf(input, '', options, silent));
  return [...new Set(routes.flatMap(({ target }) => target.extensions))];
}

function cannotConvertError({ input, format, output, options }: Conversion): PaddockError {
  const possible = convertibleTo(input, options);
  if (possible.length === 0) return unknownFileError(input);
  return new PaddockError(`${format ? `A ${format.name}` : 'This'} cannot become ${output}.`, {
    code: 'convert/unsupported',
    file: input.name,
    remedy: `End the output's name with ${formatList(possible, 'or')}.`,
  });
}

/**
 * Converts a file, known by its content, to the kind that the name `output` ends with. Some kinds come as
 * several files, such as an OBJ with its materials; their names are relative to the output's folder.
 */
export async function convertFile(
  input: Input,
  output: string,
  options: ConvertOptions = {},
  reporter: Reporter = silent,
): Promise<NamedFile[]> {
  const conversion = conversionOf(input, output, options, reporter);
  const route = routesOf(conversion).find(({ target }) => target.extensions.includes(extensionOf(output)));
  if (!route) throw cannotConvertError(conversion);
  const made = await within({ file: input.name }, async () =>
    route.target.write(await route.source.read(conversion), conversion),
  );
  return made instanceof Uint8Array ? [{ name: output, bytes: made }] : made;
}
