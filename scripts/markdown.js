// For the generators in `scripts/docs/`. Prettier lines the tables up afterwards.

export const code = (text) => `\`${text}\``;

/** A heading that starts with `>` marks a column of figures, which is set to the right. */
export function table(heads, rows) {
  const rule = heads.map((head) => (head.startsWith('>') ? '-:' : '-'));
  const titles = heads.map((head) => head.replace(/^>/, ''));
  return [titles, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
