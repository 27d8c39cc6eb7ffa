// Checking a value against a Zod schema, with refusals in plain words.
import type * as z from 'zod';
import { PaddockError, fieldPath } from './error.ts';
import { sameName } from './files.ts';
import { formatList } from './words.ts';

type Path = readonly PropertyKey[];
type Branch = Record<PropertyKey, unknown>;

const KINDS: Record<string, string | undefined> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text in double quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
};
const UNITS: Record<string, string | undefined> = { string: ' characters long', array: ' items long' };

const shown = (value: unknown) => JSON.stringify(value).replace(/(?<=^.{40}).{4,}/, '...');
const oneOf = (choices: readonly unknown[]) => formatList(choices.map(shown), 'or');

/** A message in the schema itself comes before these, and Zod's own after them. */
const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'This is missing';
  const mustBe = (wanted: string) => `This must be ${wanted}, not ${shown(issue.input)}`;
  switch (issue.code) {
    case 'invalid_type':
      return mustBe(KINDS[issue.expected] ?? 'fields in { }');
    case 'invalid_value':
      return mustBe(oneOf(issue.values));
    case 'too_small':
      return mustBe(`${issue.inclusive ? 'at least' : 'over'} ${issue.minimum}${UNITS[issue.origin] ?? ''}`);
    case 'too_big':
      return mustBe(`${issue.inclusive ? 'at most' : 'under'} ${issue.maximum}${UNITS[issue.origin] ?? ''}`);
    case 'unrecognized_keys':
      return `There is no field ${shown(issue.keys[0])}. Check its spelling and its capitals`;
    case 'invalid_union':
      return Array.isArray(issue.options) ? `This must be ${oneOf(issue.options)}` : undefined;
    default:
      return undefined;
  }
};

/** The fixed words that would have been accepted in the place of an issue. */
function choicesIn(issue: z.core.$ZodIssue): readonly unknown[] {
  if (issue.code === 'invalid_value') return issue.values;
  if (issue.code !== 'invalid_union' || issue.inclusive === false) return [];
  const here = issue.errors.flat().filter(({ path }) => path.length === 0);
  return issue.options ?? here.flatMap(choicesIn);
}

/** Corrects, in place, a choice that is only in another letter case, and tells whether it did. */
function correctCase(root: Branch, issue: z.core.$ZodIssue): boolean {
  const choices = choicesIn(issue);
  if (choices.length === 0) return false;
  const holder = issue.path.slice(0, -1).reduce((branch, step) => branch[step] as Branch, root);
  const key = issue.path[issue.path.length - 1];
  const typed = holder[key];
  if (typeof typed !== 'string') return false;
  const meant = choices.find((choice) => typeof choice === 'string' && sameName(choice, typed.trim()));
  holder[key] = meant ?? typed;
  return holder[key] !== typed;
}

/**
 * `value` as `schema` reads it, or an error that names the first field at fault. Choices count in any letter case,
 * and are corrected in `value`.
 */
export function validated<Schema extends z.ZodType>(
  value: unknown,
  schema: Schema,
  lineOf?: (path: Path) => number | undefined,
): z.output<Schema> {
  const result = schema.safeParse(value, { error: wording });
  if (result.success) return result.data;
  const { issues } = result.error;
  const corrected = issues.filter((issue) => correctCase(value as Branch, issue));
  if (corrected.length > 0) return validated(value, schema, lineOf);

  const [issue] = issues;
  throw new PaddockError(issue.message.replace(/\.?$/, '.'), {
    code: 'field/invalid',
    line: lineOf?.(issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path),
    field: fieldPath(issue.path) || undefined,
  });
}
