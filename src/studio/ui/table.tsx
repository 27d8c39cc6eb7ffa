import type { ComponentChildren } from 'preact';

interface TableProps {
  label?: string;
  class?: string;
  caption?: ComponentChildren;
  headings?: readonly string[];
  /** The cells of each row. */
  rows: readonly (readonly ComponentChildren[])[];
}

export const Table = ({ label, class: extra = '', caption, headings, rows }: TableProps) => (
  <div class="card flush">
    <table class={`table ${extra}`} aria-label={label}>
      {caption && <caption>{caption}</caption>}
      {headings && (
        <thead>
          <tr>
            {headings.map((heading) => (
              <th>{heading}</th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map((cells) => (
          <tr>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);
