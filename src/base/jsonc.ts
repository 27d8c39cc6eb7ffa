import {
  type JSONPath,
  type JSONVisitor,
  type ParseErrorCode,
  findNodeAtLocation,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { PaddockError } from './error.ts';
import { enforceCount, enforceLimit } from './limits.ts';
import { decodeText, lineAt } from './text.ts';

function syntaxError(text: string, error: ParseErrorCode, offset: number, length: number): PaddockError {
  const reason = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const hint = /\d,\d/.test(text.slice(Math.max(0, offset - 2), offset + 1))
    ? 'Write decimals with a point, as in 12.5.'
    : /escape|unicode/.test(reason)
      ? 'Write paths with forward slashes, as in "textures/road.png".'
      : 'Look for a missing comma, bracket or straight double quote there.';
  const symbol =
    reason === 'invalid symbol'
      ? ` ${JSON.stringify(text.slice(offset, offset + Math.min(length, 30)))}`
      : '';
  return new PaddockError(`This is not valid JSON (${reason}${symbol}).`, {
    code: 'json/invalid',
    line: lineAt(text, offset),
    remedy: hint,
  });
}

/** An object or list that is being read. */
interface Level {
  value: unknown[] | Record<string, unknown>;
  field: string;
  lineOf?: Map<string, number>;
}

/**
 * JSON as people edit it: comments and trailing commas are allowed, and a mistake is given its line.
 * Of a field that stands twice in one object the later counts, unless `refusesRepeats`.
 */
export function parseJson(bytes: Uint8Array, { refusesRepeats = false } = {}): unknown {
  const text = decodeText(bytes);
  if (text.trim() === '') throw new PaddockError('This file is empty.', { code: 'file/empty' });
  enforceCount('jsonValues', text, /[,[{]/g);
  const whole: unknown[] = [];
  const outer: Level[] = [];
  let level: Level = { value: whole, field: '' };

  function add(value: unknown): void {
    if (Array.isArray(level.value)) level.value.push(value);
    // Assigning to this field would change the object's prototype.
    else if (level.field !== '__proto__') level.value[level.field] = value;
  }
  function begin(value: Level['value']): void {
    add(value);
    enforceLimit('nesting', outer.push(level));
    level = { value, field: '' };
  }
  function end(): void {
    level = outer.pop() ?? level;
  }
  function beginField(field: string, line: number): void {
    level.field = field;
    if (!refusesRepeats) return;
    const earlier = (level.lineOf ??= new Map<string, number>()).get(field);
    if (earlier)
      throw new PaddockError(`This is also set on line ${earlier}.`, {
        code: 'json/repeated-field',
        field,
        line,
        remedy: 'Remove one of the two.',
      });
    level.lineOf.set(field, line);
  }

  const visitor: JSONVisitor = {
    onObjectBegin: () => begin({}),
    onArrayBegin: () => begin([]),
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty: (field, _offset, _length, linesBefore) => beginField(field, linesBefore + 1),
    onLiteralValue: add,
    onError(error, offset, length) {
      throw syntaxError(text, error, offset, length);
    },
  };
  visit(text, visitor, { allowTrailingComma: true });
  return whole[0];
}

/** The line of a field in JSON that `parseJson` has read, if the field is there. */
export function lineOfField(bytes: Uint8Array, path: readonly PropertyKey[]): number | undefined {
  const text = decodeText(bytes);
  const root = path.length > 0 && parseTree(text, [], { allowTrailingComma: true });
  const node = root && findNodeAtLocation(root, path as JSONPath);
  return node ? lineAt(text, node.offset) : undefined;
}
