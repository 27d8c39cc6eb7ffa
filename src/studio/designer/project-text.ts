// Edits to a project's text that keep its comments and its layout, so a file can go between an editor and the page.
import {
  type JSONPath,
  type Node,
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  parseTree,
} from 'jsonc-parser';

/** Stands for the value in an edit. */
const PLACEHOLDER = '\0';

/** On one line, spaced as people write it. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([name, field]) => `${JSON.stringify(name)}: ${inline(field)}`).join(', ')} }`;
}

const lineEndOf = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n');

function nodeAt(text: string, path: JSONPath) {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

/** What goes between the members of the object or list at `path`: a space, or a new line and their indent. */
function gapIn(text: string, path: JSONPath, isList: boolean): string {
  const parent = nodeAt(text, path);
  // What is missing is written as a member of the nearest that there is.
  if (!parent && path.length > 0) return gapIn(text, path.slice(0, -1), false);
  const last = parent?.children?.at(-1);
  if (!parent || !last) return ' ';
  const lineEnd = lineEndOf(text);
  const lineStart = text.lastIndexOf('\n', last.offset) + 1;
  const indent = /^[ \t]*/.exec(text.slice(lineStart))?.[0] ?? '';
  if (lineStart > parent.offset) return lineEnd + indent;
  return isList ? `${lineEnd}${indent}  ` : ' ';
}

function written(text: string, path: JSONPath, value: unknown, isArrayInsertion: boolean): string {
  // Settings belong above the long list of points.
  const getInsertionIndex = (names: string[]) =>
    names.indexOf('points') > 0 ? names.indexOf('points') : names.length;
  const gap = gapIn(text, path.slice(0, -1), isArrayInsertion);
  const edits = modify(text, path, PLACEHOLDER, { isArrayInsertion, getInsertionIndex }).map((edit) => ({
    ...edit,
    content: edit.content
      .replace(/^,|,$/, `,${gap}`)
      .replace(/":(?! )/g, '": ')
      .replace(JSON.stringify(PLACEHOLDER), () => inline(value)),
  }));
  return applyEdits(text, edits);
}

/** The library's own removal takes the comments before a member with it. */
function without(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  if (!value) return text;
  const member = value.parent?.type === 'property' ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const [before, after] = [text.slice(0, member.offset), text.slice(member.offset + member.length)];
  const scanner = createScanner(after, true);
  scanner.scan();
  if (after[scanner.getTokenOffset()] === ',') return before + after.slice(scanner.getPosition()).trimStart();
  // The comma before the last member goes too, unless a comment is in the way; a trailing one does no harm.
  const previous = siblings[siblings.indexOf(member) - 1] as Node | undefined;
  const previousEnd = previous ? previous.offset + previous.length : member.offset;
  return (before.slice(previousEnd).trim() === ',' ? text.slice(0, previousEnd) : before) + after;
}

/** With the value at `path` set, or taken out when it is undefined. */
export const withValue = (text: string, path: JSONPath, value: unknown): string =>
  value === undefined ? without(text, path) : written(text, path, value, false);

/** With an item put into the list at `path`, which is made if need be. */
export const withItem = (text: string, path: JSONPath, index: number, item: unknown): string =>
  written(text, [...path, index], item, true);

/** With these fields of the object at `path` set. */
export const withFields = (text: string, path: JSONPath, fields: object): string =>
  Object.entries(fields).reduce((edited, [name, value]) => withValue(edited, [...path, name], value), text);

/** With fields of the items of the list at `path` set. The text is parsed only once. */
export function withItemsChanged(text: string, path: JSONPath, changes: readonly object[]): string {
  const edits = (nodeAt(text, path)?.children ?? []).flatMap((item, index) =>
    Object.entries(changes[index]).map(([name, value]) => {
      const old = findNodeAtLocation(item, [name]);
      if (old) return { offset: old.offset, length: old.length, content: inline(value) };
      const last = item.children?.at(-1) ?? item;
      return { offset: last.offset + last.length, length: 0, content: `, "${name}": ${inline(value)}` };
    }),
  );
  return applyEdits(text, edits);
}

/** With the field `name` a list that has one item on each line. */
export function withList(text: string, name: string, items: readonly unknown[]): string {
  const rows = items.map((item, index) => `    ${inline(item)}${index < items.length - 1 ? ',' : ''}`);
  const list = ['[', ...rows, '  ]'].join(lineEndOf(text));
  return withValue(text, [name], PLACEHOLDER).replace(JSON.stringify(PLACEHOLDER), () => list);
}
