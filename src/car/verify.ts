// Nothing is handed out that the checker says would crash the game.
import { action, advice } from '../base/advice.ts';
import type { NamedFile } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { type CheckOptions, checkFile, assertValid } from '../check/check.ts';
import { type Finding, warnOf, isError, refusalOf } from '../check/finding.ts';
import type { Engine } from '../engine/builds.ts';

/** Leaves a little room below the engine's limit, as its last few places have not been tried. */
export const vertexBudget = ({ limits }: Engine): number => limits.meshVertices - 10;

/** Shared assets are replaced only on request, and whatever ships them has said how far they reach. */
function passOnWarnings(findings: readonly Finding[], reporter: Reporter): void {
  const isNews = ({ severity, code }: Finding) => severity === 'warning' && code !== 'mods/replaces-shared';
  for (const finding of findings.filter(isNews)) warnOf(finding, reporter);
}

/** Refuses a new car that has an error on `engine`. */
export function assertValidCar(car: NamedFile, engine: Engine, reporter: Reporter): void {
  passOnWarnings(assertValid(car, silent, { engine }), reporter);
}

export interface EditStep {
  /** Earlier steps of this edit may have brought errors, which must not be called old ones. */
  isMidEdit?: boolean;
}

/**
 * Refuses an edit that brings a new error, and passes new warnings on.
 * What was wrong before is not the edit's doing: a car made for a larger engine can still be renamed or tuned.
 */
export function assertNoNewErrors(
  before: NamedFile,
  after: NamedFile,
  reporter: Reporter,
  { isMidEdit, ...options }: CheckOptions & EditStep = {},
): void {
  const kindOf = ({ code, severity, field }: Finding) => [code, severity, field].join();
  const known = new Set(checkFile(before, options).map(kindOf));
  const findings = checkFile(after, options);
  const added = findings.filter((finding) => !known.has(kindOf(finding)));
  const error = added.find(isError);
  if (error) throw refusalOf(error, after.name);
  passOnWarnings(added, reporter);
  if (!isMidEdit && findings.some(isError))
    reporter.warn(`${before.name} had errors already.`, {
      code: 'car/had-errors',
      remedy: advice`${action('check')} lists them.`,
    });
}
