import { projectJsonSchema } from '../../src/track/project/schema.ts';
import { code, table } from '../markdown.js';

const literal = (value) => code(JSON.stringify(value));

function valuesOf(field) {
  if (field.anyOf) return field.anyOf.map(valuesOf).join(' or ');
  if (field.enum || 'const' in field) return (field.enum ?? [field.const]).map(literal).join(', ');
  if (field.minimum !== undefined && field.maximum !== undefined)
    return `${field.minimum} to ${field.maximum}`;
  return (
    { boolean: '`true`, `false`', string: 'text', array: 'list', integer: 'number' }[field.type] ?? field.type
  );
}

function tableOf({ properties }) {
  const rows = Object.entries(properties).map(([name, field]) => {
    const usual = 'default' in field ? `; default ${literal(field.default)}` : '';
    return [code(name), valuesOf(field) + usual, (field.description ?? '').replaceAll('*', '\\*')];
  });
  return table(['Field', 'Values', 'Meaning'], rows);
}

export function pages() {
  const schema = projectJsonSchema();
  const { points, sections, textures, ai } = schema.properties;
  const pictures = Object.entries(textures.properties).map(([name, { description }]) => [
    code(name),
    description,
  ]);
  return {
    'docs/track.schema.json': JSON.stringify(schema),
    'docs/track-fields.md': [
      '# Fields of a track project',
      'Generated from the schema by `npm run docs`. [The track project](track-project.md) explains how they work together.',
      tableOf(schema),
      '## Each of `points`',
      tableOf(points.items),
      '## Each of `sections`',
      tableOf(sections.items),
      '## `ai`',
      tableOf(ai),
      '## `textures`',
      'Each is the path of a picture of any size.',
      table(['Name', 'What the picture shows'], pictures),
    ].join('\n\n'),
  };
}
