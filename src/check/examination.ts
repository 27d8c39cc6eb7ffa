import type { NamedFile } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { Engine } from '../engine/builds.ts';
import type { Lap } from '../engine/race/test-lap.ts';
import { type Format, type ReadOptions, readNamed } from '../formats/format.ts';
import { detectFormat } from '../formats/registry.ts';
import { FindingList } from './finding-list.ts';
import type { Rules } from './finding.ts';

export interface CheckOptions extends Pick<ReadOptions, 'edition'> {
  /** The strictest build unless given. */
  engine?: Engine;
  /** In lower case: the members of the game's own shared archives, where a game folder shows them. */
  sharedMembers?: ReadonlySet<string>;
  /** From a builder that has just driven them: a track's test laps, forward and reversed. */
  testLaps?: readonly Lap[];
}

export const readingRules = {
  'file/unreadable': {
    severity: 'error',
    when: 'A file or member is cut short, or has counts and links that lead outside it.',
    effect: 'The game cannot use it. Viper Racing checks no lengths, so it crashes or shows garbage.',
    evidence: 'engine',
    remedy: 'Get a fresh copy, or make it again from its source.',
  },
  'file/unknown': {
    severity: 'error',
    when: 'A file is of no kind that Paddock knows, whatever its extension.',
    effect: 'The game cannot load it, and quits if it needs it.',
    evidence: 'engine',
    remedy: 'Give a file of the game. If this is one, its start is damaged: get a fresh copy.',
  },
  'file/not-opened': {
    severity: 'error',
    when: 'A path cannot be read, a pack cannot be opened, or an unpacked folder cannot be packed.',
    effect: 'It was not checked.',
    evidence: 'observed',
    remedy: 'Check the path, and that the file is whole.',
  },
} satisfies Rules;

/** One file under check. Whatever rules share is read or worked out once, and kept here. */
export class Examination {
  readonly findings = new FindingList();
  readonly file: NamedFile;
  readonly format: Format | undefined;
  readonly options: CheckOptions;
  readonly #known = new Map<object, unknown>();

  constructor(file: NamedFile, options: CheckOptions = {}) {
    this.file = file;
    this.format = detectFormat(file);
    this.options = options;
  }

  /** The result of `work`, which runs once for each `key`. What cannot be read is a finding, and gives nothing. */
  once<T>(key: object, work: () => T): T | undefined {
    if (!this.#known.has(key)) this.#known.set(key, this.#attempt(work));
    return this.#known.get(key) as T | undefined;
  }

  /** The file's content, if it is of this format. */
  as<T>(format: Format<T>): T | undefined {
    if (format !== this.format) return undefined;
    return this.once(format, () => readNamed(format, this.file, this.options));
  }

  #attempt<T>(work: () => T): T | undefined {
    return unlessRefused(work, ({ problem, place }) =>
      this.findings.reporter(readingRules, { file: this.file.name })('file/unreadable', problem, place),
    );
  }
}
