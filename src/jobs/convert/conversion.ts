import { PaddockError, within } from '../../base/error.ts';
import { type Input, type NamedFile, extensionOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type Format, readNamed } from '../../formats/format.ts';
import type { Transparency } from '../../media/image.ts';
import type { IdentifyOptions } from '../identify.ts';

/** Each option concerns one kind of output, and the others ignore it. */
export interface ConvertOptions extends IdentifyOptions {
  /** The game file being replaced. Its texture format, wrap, frames, glyphs and material flags are kept. */
  like?: NamedFile;
  /** The file at the output's path. Its settings are kept as with `like`, except for transparency. */
  replaces?: NamedFile;
  /** Of a texture. Chosen from the picture when absent. */
  transparency?: Transparency | 'dual';
  /** In pixels: the side of a texture, or the width of what is made from a picture file, track, car or model. */
  size?: number;
  /** The directions in which a texture does not repeat. */
  clamp?: 'none' | 'u' | 'v' | 'both';
  mipmaps?: boolean;
  /** How many frames of a stamp the picture holds, one under the other. */
  frames?: number;
  /** Writes a stamp in the form that track managers take. */
  loose?: boolean;
  /** The picture is the whole sky. When absent, that is so if the output is named `sky`. */
  sky?: boolean;
  /** The game plays the sound as a loop. When absent, this is judged from `like`, or from its car. */
  loop?: boolean;
  /** From where a track is pictured. `above` when absent, but `menu` for a stamp. */
  view?: 'above' | 'driver' | 'menu';
  /** Metres from the start line to where the picture is taken. It makes `driver` the default view. */
  at?: number;
  /** Exports the ground that a track's cars drive on, in place of what it draws. */
  collision?: boolean;
  /** Which of a car's bodies to show, from 0 for the nearest. */
  lod?: number;
  /** Shows a car's cockpit in place of its body. */
  cockpit?: boolean;
  /** Simplifies a model to this many vertices. */
  maxVerts?: number;
  /** The model file is in the game's own left-handed frame, so z is not turned round. */
  gameFrame?: boolean;
  /** The number or name of the one POD menu to draw. All are drawn when absent. */
  menu?: string;
}

/** The input and the settings of one conversion. */
export interface Conversion {
  input: Input;
  /** The input's format, when it is a game's file. */
  format: Format | undefined;
  /** The name of the file to make. */
  output: string;
  options: ConvertOptions;
  reporter: Reporter;
}

type Awaitable<T> = T | Promise<T>;

/** A kind of file from which a `T` can be read. */
export interface Source<T> {
  accepts(conversion: Conversion): boolean;
  read(conversion: Conversion): Awaitable<T>;
}

/** A kind of file that can be made from a `T`: its bytes, or several named files. */
export interface Target<T> {
  extensions: readonly string[];
  write(value: T, conversion: Conversion): Awaitable<Uint8Array | NamedFile[]>;
}

/** An intermediate form, such as an image: any of its sources converts to any of its targets. */
export interface Medium<T = unknown> {
  sources: readonly Source<T>[];
  targets: readonly Target<T>[];
}

/** Reads the input, and reports its format's warnings. */
export function readInputAs<Value>(
  format: Format<Value>,
  { input, options, reporter }: { input: NamedFile; options: IdentifyOptions; reporter: Reporter },
): Value {
  const value = readNamed(format, input, options);
  for (const warning of format.warnings?.(value) ?? []) reporter.warn(warning, { code: 'file/suspect' });
  return value;
}

/** The source that is one game format. */
export function sourceOf<Value, T>(
  format: Format<Value>,
  read: (value: Value, conversion: Conversion) => Awaitable<T>,
): Source<T> {
  return {
    accepts: (conversion) => conversion.format === format,
    read: (conversion) => read(readInputAs(format, conversion), conversion),
  };
}

/** The source that is ordinary files, known by their extension or their content. */
export function ordinarySource<T>(
  extensions: readonly string[],
  read: Source<T>['read'],
  recognises?: (file: NamedFile) => unknown,
): Source<T> {
  return {
    accepts: ({ format, input }) =>
      !format && (extensions.includes(extensionOf(input.name)) || Boolean(recognises?.(input))),
    read,
  };
}

/** The file whose settings are to be kept: the one that the options name, or else an input of the same format. */
export function templateOf<Value>(format: Format<Value>, conversion: Conversion): Value | undefined {
  const { like, replaces } = conversion.options;
  const file = like ?? replaces ?? (conversion.format === format ? conversion.input : undefined);
  if (!file) return undefined;
  return within({ file: file.name }, () => {
    if (!format.detect(file.bytes, file.name))
      throw new PaddockError(`This is not a ${format.name}.`, { code: 'file/wrong-format' });
    return readNamed(format, file, conversion.options);
  });
}

/** A reporter that says which of several files each message is about. */
export function reportingOn(file: string, reporter: Reporter): Reporter {
  return {
    step: (text) => reporter.step(text),
    note: (text, details) => reporter.note(`${file}: ${text}`, details),
    warn: (text, details) => reporter.warn(`${file}: ${text}`, details),
  };
}
