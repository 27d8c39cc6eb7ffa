// The table of formats and every field's offset, from the declarations that read and write them.
import { formatCount } from '../../src/base/words.ts';
import { formats } from '../../src/formats/registry.ts';
import { code, table } from '../markdown.js';

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replaceAll(' ', '-')
    .replace(/[^\w-]/g, '');

/** The records that a field is made of, each with the path that names it. */
function recordsIn(layout, path) {
  const { fields, item, options } = layout.shape;
  if (fields) return [{ layout, path }];
  if (item) return recordsIn(item, `${path}[]`);
  return Object.entries(options ?? {}).flatMap(([kind, option]) => recordsIn(option, `${path} (${kind})`));
}

/** Fields that repeat an earlier record's are named only, if that saves this many characters. */
const LEAST_REPEAT = 60;

const aboutOf = ({ type, unit, meaning }) =>
  [code(type), unit && `(${unit})`, meaning].filter(Boolean).join(' ');

/** A record's fields. Offsets stop where sizes start to vary. `key` is the same for fields declared alike. */
function fieldsOf(layout) {
  let offset = 0;
  return Object.entries(layout.shape.fields).flatMap(([name, field]) => {
    const place = Number.isNaN(offset) ? '' : `0x${offset.toString(16).toUpperCase().padStart(2, '0')} `;
    offset += field.size ?? NaN;
    if (name === 'trailing' && !field.shape.meaning) return [];
    const about = aboutOf(field.shape);
    const inner = recordsIn(field, '').map((record) => keyOf(fieldsOf(record.layout)));
    return { place, name, field, about, key: `${name} ${about} ${inner}` };
  });
}

const keyOf = (fields) => fields.map(({ key }) => key).join();

/** The longest run at the start of `fields` that a record already shown has too. */
function longestRepeat(fields, shown) {
  const runs = shown.flatMap((record) =>
    record.fields.map((_, start) => {
      const end = fields.findIndex(({ key }, i) => key !== record.fields[start + i]?.key);
      return { record, run: end < 0 ? fields : fields.slice(0, end) };
    }),
  );
  const best = runs.reduce((a, b) => (b.run.length > a.run.length ? b : a), { run: [] });
  return best.run.length > 1 && keyOf(best.run).length >= LEAST_REPEAT ? best : undefined;
}

function referenceTo(earlier, format) {
  const { name } = earlier.format;
  const link = earlier.format !== format && `[${name}](#${anchorOf(name)})`;
  return [earlier.path && code(earlier.path), link].filter(Boolean).join(' in ') || 'above';
}

/** `a1` to `a9` for a numbered series. */
function namesText(names) {
  const isSeries = names.length > 2 && names.every((name, i) => name === names[0].replace(/1$/, i + 1));
  return isSeries ? `${code(names[0])} to ${code(names.at(-1))}` : names.map(code).join(', ');
}

/** Adds a field to the row of others with its type and meaning, or to that of its front axle, or to a new one. */
function addField(rows, { place, name, about }, before) {
  const last = before && rows.findLast(({ groups }) => groups?.at(-1).names.at(-1) === before.name);
  const isRear = last?.about.includes(' front ') && last.about.replace(' front ', ' rear ') === about;
  if (isRear) last.about = last.about.replace(' front ', ' front and rear ');
  if (isRear || last?.about === about) return last.groups.at(-1).names.push(name);
  const alike = place && about.includes('` ') && rows.find((row) => row.about === about);
  if (alike) alike.groups.push({ place, names: [name] });
  else rows.push({ groups: [{ place, names: [name] }], about });
}

/** A record's list, and then those of the records inside it. `shown` has the records so far, so that none is repeated. */
function listsOf({ layout, path }, format, shown) {
  const fields = fieldsOf(layout);
  const same = shown.find((earlier) => keyOf(earlier.fields) === keyOf(fields));
  if (same) return [`${code(path)}: as ${referenceTo(same, format)}.`];

  const rows = [];
  const inner = [];
  for (let at = 0; at < fields.length; at++) {
    const { place, name, field } = fields[at];
    const repeat = longestRepeat(fields.slice(at), shown);
    if (repeat) {
      at += repeat.run.length - 1;
      const source = referenceTo(repeat.record, format);
      rows.push({ text: `${place}${code(name)} to ${code(fields[at].name)}: as in ${source}`, about: '' });
    } else {
      addField(rows, fields[at], fields[at - 1]);
      inner.push(...recordsIn(field, path ? `${path}.${name}` : name));
    }
  }
  shown.push({ format, path, fields });
  const lines = rows.map(
    ({ text, groups, about }) =>
      `- ${text ?? `${groups.map(({ place, names }) => place + namesText(names)).join('; ')}: ${about}`}`,
  );
  return [
    path && `${code(path)}${layout.size ? `, ${formatCount(layout.size, 'byte')}` : ''}:`,
    lines.join('\n'),
    ...inner.flatMap((record) => listsOf(record, format, shown)),
  ].filter(Boolean);
}

function sectionOf(format, shown) {
  const { name, id, extensions, tag, version, layout } = format;
  return [
    `## ${name}`,
    [code(id), ...extensions.map(code), tag && `tag ${code(JSON.stringify(tag))}, version ${version}`]
      .filter(Boolean)
      .join(', '),
    ...recordsIn(layout, '').flatMap((record) => listsOf(record, format, shown)),
  ].join('\n\n');
}

export function pages() {
  const others = formats
    .filter(({ layout }) => !layout)
    .map(({ name, id, extensions, write }) => [
      name + (write ? '' : ', read only'),
      code(id),
      extensions.map(code).join(' '),
    ]);
  const shown = [];
  const parts = [
    '# Formats and their layouts',
    'Generated by `npm run docs` from `src/formats/`.',
    'Numbers are little-endian, with no alignment. Offsets count from the payload in a format with a tag, and otherwise from the start of the file. A field without an offset follows the one before it. `x n` is a list whose length an earlier field gives, or that runs to the end. Whatever follows the known data, normally nothing, is kept as `trailing`. What the game does with these fields is in [viper-resources.md](viper-resources.md), [viper-tracks.md](viper-tracks.md) and [pod.md](pod.md).',

    ...formats.filter(({ layout }) => layout).map((format) => sectionOf(format, shown)),
    '## Formats without a layout here',
    table(['Format', 'Id', 'Extensions'], others),
  ];
  return { 'docs/formats/layouts.md': `${parts.join('\n\n')}\n` };
}
