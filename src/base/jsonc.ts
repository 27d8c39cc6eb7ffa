import {
  type JSONPath,
  type ParseError,
  findNodeAtLocation,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { PaddockError } from './error.ts';
import { enforceCount, inputLimits } from './limits.ts';
import { decodeText } from './text.ts';

const tooDeep = (cause?: unknown) =>
  new PaddockError(`This has more than ${inputLimits.nesting.most} levels of nesting.`, { cause });

const lineAt = (text: string, offset: number) => text.slice(0, offset).split(/\r\n?|\n/).length;

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return levels === 0 || items.some((item) => isDeeper(item, levels - 1));
}

/** JSON as people edit it: comments and trailing commas are allowed, and a mistake is given its line. */
export function parseJson(bytes: Uint8Array): unknown {
  const text = decodeText(bytes);
  if (text.trim() === '') throw new PaddockError('This file is empty.');
  enforceCount('jsonValues', text, /[,[{]/g);
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
  } catch (cause) {
    // The parser recurses, so only absurd nesting ends here.
    throw tooDeep(cause);
  }
  if (isDeeper(value, inputLimits.nesting.most)) throw tooDeep();
  if (errors.length === 0) return value;

  const [{ error, offset }] = errors;
  const reason = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const hint = /\d,\d/.test(text.slice(Math.max(0, offset - 2), offset + 1))
    ? 'Write decimals with a point, as in 12.5.'
    : /escape|unicode/.test(reason)
      ? 'Write paths with forward slashes, as in "textures/road.png".'
      : 'Look for a missing comma, bracket or straight double quote there.';
  throw new PaddockError(`This is not valid JSON (${reason}).`, {
    line: lineAt(text, offset),
    remedy: hint,
  });
}

/** Refuses a field that stands twice in one object, of which `parseJson` has silently kept the later. */
export function expectSingleFields(bytes: Uint8Array): void {
  const linesByField: Map<string, number>[] = [];
  visit(decodeText(bytes), {
    onObjectBegin: () => void linesByField.push(new Map()),
    onObjectEnd: () => void linesByField.pop(),
    onObjectProperty(field, _offset, _length, linesBefore) {
      const lines = linesByField[linesByField.length - 1];
      const [earlier, line] = [lines.get(field), linesBefore + 1];
      if (earlier)
        throw new PaddockError(`This is also set on line ${earlier}.`, {
          field,
          line,
          remedy: 'Remove one of the two.',
        });
      lines.set(field, line);
    },
  });
}

/** The line of a field in JSON that `parseJson` has read, if the field is there. */
export function lineOfField(bytes: Uint8Array, path: readonly PropertyKey[]): number | undefined {
  const text = decodeText(bytes);
  const root = path.length > 0 && parseTree(text, [], { allowTrailingComma: true });
  const node = root && findNodeAtLocation(root, path as JSONPath);
  return node ? lineAt(text, node.offset) : undefined;
}
