// The view that every format has: its fields, as jobs/studio/form.ts lays them out.
import { useState } from 'preact/hooks';
import { parseDecimal } from '../../base/decimal.ts';
import { fieldPath } from '../../base/error.ts';
import { formatNumber } from '../../base/words.ts';
import type { FormEdit, Path } from '../../jobs/studio/form-edit.ts';
import { type Branch, type FormView, type Leaf, ROWS_PER_PAGE } from '../../jobs/studio/form.ts';
import { Button } from '../ui/controls.tsx';
import { Checkbox, NumberField, TextField, problemWithNumber } from '../ui/fields.tsx';
import { Icon } from '../ui/icon.tsx';
import { Loaded, Notice } from '../ui/layout.tsx';
import { Search } from '../ui/search.tsx';
import { inWords } from '../ui/words.ts';
import { useAsync } from '../work/use-async.ts';
import { type TabProps, edit, editByField, editor } from './editing.ts';

interface Handlers {
  view: FormView;
  onView: (branch: Branch, change: FormView[string]) => void;
  /** Absent for a format that Paddock only reads. */
  onEdit?: (change: FormEdit) => Promise<void>;
}

type BranchProps = Handlers & { branch: Branch };

/** `[0]` as `Column 1` and `gears[0]` as `Gears 1`, since people count from 1. */
function titleOf(label: string): string {
  const numbered = label
    .replace(/^\[/, 'column[')
    .replace(/\[(\d+)\]/g, (_, index) => ` ${Number(index) + 1}`);
  return inWords(numbered || 'value');
}

function LeafField({ leaf, row, onEdit }: Pick<Handlers, 'onEdit'> & { leaf: Leaf; row?: number }) {
  const { path, value, unit, meaning } = leaf;
  const bare = row !== undefined;
  const shared = {
    label: titleOf(leaf.label) + (bare ? `, row ${row + 1}` : ''),
    hint: meaning,
    unit: bare ? undefined : unit,
    bare,
    disabled: !onEdit || leaf.isRaw,
    onChange: (next: Leaf['value']) => onEdit?.({ path, action: 'set', value: next }),
  };
  if (typeof value === 'boolean') return <Checkbox {...shared} value={value} />;
  if (typeof value === 'number') return <NumberField {...shared} value={value} />;
  if (!leaf.isNumeric) return <TextField {...shared} value={value} />;
  const onChange = (text: string) => shared.onChange(String(parseDecimal(text)));
  return <TextField {...shared} isNumeric value={value} validate={problemWithNumber} onChange={onChange} />;
}

const ROW_ACTIONS = [
  ['up', 'up', 'Move up'],
  ['down', 'down', 'Move down'],
  ['duplicate', 'plus', 'Duplicate'],
  ['remove', 'trash', 'Remove'],
] as const;

function RowActions({ path, onEdit }: Pick<Handlers, 'onEdit'> & { path: Path }) {
  return (
    <span class="row-actions">
      {ROW_ACTIONS.map(([action, icon, title]) => (
        <Button
          key={action}
          kind="quiet"
          icon={icon}
          title={`${title} row ${Number(path.at(-1)) + 1}`}
          onClick={() => onEdit?.({ path, action })}
        />
      ))}
    </span>
  );
}

function RowTable({ branch: { rows, path, list }, onEdit }: BranchProps) {
  const columns = rows[0].cells.flatMap((cell, index) => (cell.isRaw ? [] : [{ ...cell, index }]));
  const widthOf = (index: number) => Math.max(...rows.map(({ cells }) => String(cells[index].value).length));
  const hasActions = onEdit && list?.canResize;
  return (
    <div class="card flush">
      <table class="table form-table">
        <thead>
          <tr>
            <th>#</th>
            {hasActions && <th class="actions" aria-label="Actions" />}
            {columns.map(({ label, unit, meaning, index }) => (
              <th key={label} title={meaning} style={{ '--letters': widthOf(index) }}>
                {titleOf(label)}
                {unit && ` (${unit})`}
                {meaning && <Icon name="note" />}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ index: row, cells }) => (
            <tr key={row}>
              <th scope="row">{row + 1}</th>
              {hasActions && (
                <td class="actions">
                  <RowActions path={[...path, row]} onEdit={onEdit} />
                </td>
              )}
              {columns.map(({ index }) => (
                <td key={index}>
                  <LeafField leaf={cells[index]} row={row} onEdit={onEdit} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Pager({ branch, view, onView }: BranchProps) {
  const { filter = '' } = view[branch.key] ?? {};
  const { count = 0, page = 0 } = branch.list ?? {};
  if (count <= ROWS_PER_PAGE && !filter) return null;
  const last = Math.min(count, (page + 1) * ROWS_PER_PAGE);
  const turn = (by: number) => onView(branch, { page: page + by });
  return (
    <div class="row">
      {(branch.branches.length === 0 || filter !== '') && (
        <Search
          label="Find rows"
          value={filter}
          onChange={(text) => onView(branch, { filter: text, page: 0 })}
        />
      )}
      <span class="grow" />
      <span class="muted">
        {count
          ? `${formatNumber(page * ROWS_PER_PAGE + 1)} to ${formatNumber(last)} of ${formatNumber(count)}`
          : 'No rows'}
      </span>
      <Button icon="left" title="Earlier rows" disabled={page === 0} onClick={() => turn(-1)} />
      <Button icon="right" title="Later rows" disabled={last === count} onClick={() => turn(1)} />
    </div>
  );
}

function Content(props: BranchProps) {
  const { branch, onEdit, onView } = props;
  return (
    <div class="stack">
      {branch.leaves.length > 0 && (
        <div class="card fields">
          {branch.leaves.map((leaf) => (
            <LeafField key={leaf.label} leaf={leaf} onEdit={onEdit} />
          ))}
        </div>
      )}
      <Pager {...props} />
      {branch.rows.length > 0 && <RowTable {...props} />}
      {branch.branches.map((child) => (
        <div key={child.key} class="branch">
          <header>
            <button
              type="button"
              aria-expanded={child.isOpen}
              onClick={() => onView(child, { isOpen: !child.isOpen })}
            >
              <Icon name={child.isOpen ? 'down' : 'right'} />
              <strong>{branch.list ? `Row ${Number(child.path.at(-1)) + 1}` : inWords(child.label)}</strong>
              <span class="muted clipped">{[child.summary, child.meaning].filter(Boolean).join(' · ')}</span>
            </button>
            {onEdit && branch.list?.canResize && <RowActions path={child.path} onEdit={onEdit} />}
          </header>
          {child.isOpen && <Content {...props} branch={child} />}
        </div>
      ))}
    </div>
  );
}

export function FormTab({ entry, part }: TabProps) {
  const [view, setView] = useState<FormView>({});
  const form = useAsync(() => editor.form(part, view), [part.checksum, view]);
  const onView: Handlers['onView'] = ({ key }, change) =>
    setView({ ...view, [key]: { ...view[key], ...change } });
  function onEdit(change: FormEdit): Promise<void> {
    const isTyped = change.action === 'set' && typeof change.value !== 'boolean';
    const label = `Edit ${fieldPath(change.path).replace(/^content\./, '')}`;
    return (isTyped ? editByField : edit)(entry, label, (file, reporter) =>
      editor.editForm(file, part, change, reporter),
    );
  }
  return (
    <div class="page-body">
      {form.value?.isWritable === false && (
        <Notice tone="note">Paddock reads this format, but does not write it.</Notice>
      )}
      <Loaded from={form}>
        {({ root, isWritable }) => (
          <Content branch={root} view={view} onView={onView} onEdit={isWritable ? onEdit : undefined} />
        )}
      </Loaded>
    </div>
  );
}
