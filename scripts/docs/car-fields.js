import { presets } from '../../src/car/physics/presets.ts';
import { carJsonSchema } from '../../src/car/project.ts';
import { code, table } from '../markdown.js';

/** The fields of a section, which may also be given as a plain `true`. */
const fieldsIn = (field) => (field.anyOf?.find(({ properties }) => properties) ?? field).properties;

function fieldTable(fields) {
  const rows = Object.entries(fields)
    .filter(([, { description }]) => description)
    .map(([name, field]) => [
      code(name),
      field.description + (field.enum ? ` (${field.enum.map(code).join(', ')})` : ''),
    ]);
  return table(['Field', 'Meaning'], rows);
}

const presetRows = Object.entries(presets).map(([name, car]) => [
  code(name),
  `${car.massKg} kg`,
  `${car.powerHp} hp at ${car.powerRpm}`,
  car.redline,
  car.cylinders,
  car.drive,
  car.gears,
  `${car.frontWeightPercent}%`,
  car.dragCoefficient,
]);

export function pages() {
  const schema = carJsonSchema();
  const sections = Object.entries(schema.properties).filter(([, field]) => fieldsIn(field));
  return {
    'docs/car.schema.json': JSON.stringify(schema),
    'docs/car-fields.md': [
      '# Fields of a car project',
      'Generated from the schema by `npm run docs`. [The car project](car-project.md) explains how they work together.',
      fieldTable(schema.properties),
      ...sections.flatMap(([name, field]) => [`## ${code(name)}`, fieldTable(fieldsIn(field))]),
      '## Presets',
      table(
        ['Preset', 'Mass', 'Power', 'Redline', 'Cylinders', 'Drive', 'Gears', 'On the front', 'Drag'],
        presetRows,
      ),
    ].join('\n\n'),
  };
}
