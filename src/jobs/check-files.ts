import { remedyOf } from '../check/finding.ts';
import { sumBy } from '../base/collections.ts';
import { PaddockError, messageOf } from '../base/error.ts';
import { type NamedFile, extensionOf } from '../base/files.ts';
import { type CheckOptions, examine } from '../check/check.ts';
import { readingRules } from '../check/examination.ts';
import { FindingList } from '../check/finding-list.ts';
import { type Finding, bySeverity } from '../check/finding.ts';
import { type ModIndex, modIndexOf } from '../check/mod-index.ts';
import { checkAcrossMods } from '../check/rules/across-mods.ts';
import { detectFormat, formatsNamedBy } from '../formats/registry.ts';
import { type RoundTrips, roundTripsOf, summed } from './round-trip.ts';

export interface FileCheckOptions extends CheckOptions {
  /** Also write each file and member again in memory, and count those that come out the same. */
  roundTrip?: boolean;
}

/** All that is kept of some files once they have been checked. */
export interface Checked {
  fileCount: number;
  /** How many of them are POD's, to which no build of Viper Racing applies. */
  podFileCount?: number;
  findings: Finding[];
  modIndexes: ModIndex[];
  /** Only if asked for. */
  roundTrips?: RoundTrips[];
}

/** `doctor` checks programs; the others are backups or belong to other tools. */
const PASSED_OVER = ['.exe', '.bin', '.dll', '.trm', '.btr', '.avi'];

/** Many programs use these, so a file with one is the game's only if its content says so. */
const COMMON = ['.cfg', '.def', '.dat', '.tab', '.mod', '.tex', '.res', '.fnt', '.stp', '.ini', '.txt'];

/** Whether a file met in a folder or a pack is worth opening. */
export function mayBeGameFile(name: string): boolean {
  const isPassedOver = PASSED_OVER.includes(extensionOf(name));
  return formatsNamedBy(name).some(({ fileName }) => fileName !== undefined || !isPassedOver);
}

/** Whether it is worth checking, once it is open. */
export function isGameFile(file: NamedFile): boolean {
  return (
    mayBeGameFile(file.name) && (!COMMON.includes(extensionOf(file.name)) || detectFormat(file) !== undefined)
  );
}

/** The finding for a file that could not be checked, whatever the cause: it must not stop the rest. */
export function notOpened(file: string, error: unknown): Checked {
  const findings = new FindingList();
  const known = error instanceof PaddockError ? error : undefined;
  const message = known?.problem ?? `Paddock hit a bug on this file (${messageOf(error)}).`;
  findings.reporter(readingRules, { file })('file/not-opened', message, known?.place);
  const remedy = known ? known.advice : 'Please report it, with the file.';
  return {
    fileCount: 1,
    findings: findings.all().map((finding) => ({ ...finding, ...remedyOf(remedy ?? finding.advice) })),
    modIndexes: [],
  };
}

export function checkOne(file: NamedFile, options?: FileCheckOptions): Checked {
  try {
    const examination = examine(file, options);
    const modIndex = modIndexOf(examination);
    return {
      fileCount: 1,
      podFileCount: examination.format?.id.startsWith('pod/') ? 1 : 0,
      findings: examination.findings.all(),
      modIndexes: modIndex ? [modIndex] : [],
      roundTrips: options?.roundTrip ? roundTripsOf(file, options) : undefined,
    };
  } catch (error) {
    return notOpened(file.name, error);
  }
}

export function mergeChecked(parts: readonly Checked[]): Checked {
  return {
    fileCount: sumBy(parts, ({ fileCount }) => fileCount),
    podFileCount: sumBy(parts, ({ podFileCount = 0 }) => podFileCount),
    findings: parts.flatMap(({ findings }) => findings),
    modIndexes: parts.flatMap(({ modIndexes }) => modIndexes),
    roundTrips: summed(parts.flatMap(({ roundTrips = [] }) => roundTrips)),
  };
}

/** What is wrong with each file, and with the files in one race; the worst first. */
export function allFindings({ findings, modIndexes }: Checked): Finding[] {
  return bySeverity([...findings, ...checkAcrossMods(modIndexes)]);
}
