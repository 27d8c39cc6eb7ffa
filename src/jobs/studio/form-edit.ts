import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { readNamed } from '../../formats/format.ts';
import { type Setups, setupsFormat } from '../../formats/pod/setups.ts';
import { identify } from '../identify.ts';
import { withSetupChanged } from '../pod/setups.ts';

export type Path = readonly (string | number)[];

/** `path` is that of a leaf for `set`, and of a list's row for the others. */
export type FormEdit = { path: Path } & (
  { action: 'set'; value: number | string | boolean } | { action: 'duplicate' | 'remove' | 'up' | 'down' }
);

const LINE_MARK = '↵';
const LAST_ENDING = /\r?\n$/;

/** A field of a form holds one line: the last line ending is left off, and the others become marks. */
export const onOneLine = (text: string) => text.replace(LAST_ENDING, '').replace(/\r?\n/g, LINE_MARK);

function withEndingsOf(old: string, line: string): string {
  return (
    line.replaceAll(LINE_MARK, old.includes('\r\n') ? '\r\n' : '\n') + (LAST_ENDING.exec(old)?.[0] ?? '')
  );
}

type Holder = Record<string | number, unknown>;

function set(holder: Holder, key: string | number, value: number | string | boolean): void {
  const old = holder[key];
  holder[key] = typeof old === 'string' ? withEndingsOf(old, String(value)) : value;
  // A typed array wraps round without a word, where a layout would refuse.
  if (ArrayBuffer.isView(holder) && holder[key] !== value && !(holder instanceof Float32Array))
    throw new PaddockError(`${value} does not fit in this field.`, { code: 'field/does-not-fit' });
}

function rearrange(rows: unknown[], index: number, action: Exclude<FormEdit['action'], 'set'>): void {
  if (action === 'duplicate') return void rows.splice(index, 0, rows[index]);
  const [row] = rows.splice(index, 1);
  if (action !== 'remove') rows.splice(action === 'up' ? Math.max(0, index - 1) : index + 1, 0, row);
}

/** Typing in an unused row of POD's set-ups puts it to use, as the command does. */
function withRowInUse(file: Setups, { path: [, row, field] }: FormEdit, reporter: Reporter): Setups {
  return field === 'flag' || field === undefined
    ? file
    : withSetupChanged(file, Number(row) + 1, {}, reporter);
}

/** The file with one edit of its form made. The format's own writer refuses what it cannot store. */
export function withFormEdit(file: NamedFile, edit: FormEdit, reporter: Reporter = silent): NamedFile {
  const format = identify(file);
  return within({ file: file.name }, () => {
    if (!format.write)
      throw new PaddockError(`Paddock reads a ${format.name}, but cannot write one.`, {
        code: 'format/read-only',
      });
    // A value may hold views of the bytes that it was read from, which undo still needs.
    const value = readNamed(format, { ...file, bytes: file.bytes.slice() });
    const holder = edit.path.slice(0, -1).reduce((outer, step) => outer[step] as Holder, value as Holder);
    const key = edit.path[edit.path.length - 1];
    if (edit.action === 'set') set(holder, key, edit.value);
    else rearrange(holder as unknown as unknown[], Number(key), edit.action);
    const edited = {
      name: file.name,
      bytes: format.write(format === setupsFormat ? withRowInUse(value as Setups, edit, reporter) : value),
    };
    // An edit may leave a file that can be written and not read, as when a count no longer fits its list.
    readNamed(format, edited);
    return edited;
  });
}
