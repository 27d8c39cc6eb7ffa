import { extensionOf } from '../../base/files.ts';
import { formatList } from '../../base/words.ts';
import { OBSTACLE_SHAPES, STATIC_SHAPES, WOBBLE_SHAPES, readObjects } from '../../engine/objects.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const SHAPES = { obstacle: OBSTACLE_SHAPES, wobble: WOBBLE_SHAPES, static: STATIC_SHAPES };
const LONGEST_ROW = 255;
const LONGEST_GATE_NAME = 31;

export const objectRows = family(
  every(tableFormat),
  {
    'objects/no-checkpoint': {
      severity: 'error',
      when: 'The object table has no checkpoint row after row 0.',
      effect: `The game quits with "Couldn't find any checkpoints!".`,
      evidence: 'engine',
      remedy: 'Add a row such as `obj checkpoint flag X1,Z1 X2,Z2` across the start line.',
    },
    'objects/unknown-shape': {
      severity: 'error',
      when: 'An obstacle, wobble or static row has a shape that the game does not know.',
      effect: 'The game quits as the track loads.',
      evidence: 'engine',
      remedy: 'Use one of its shapes, in lower case.',
    },
    'objects/text-too-long': {
      severity: 'error',
      when: `A row has over ${LONGEST_ROW} characters, or a checkpoint's name over ${LONGEST_GATE_NAME}.`,
      effect: 'The game overruns a buffer as the track loads.',
      evidence: 'engine',
      remedy: 'Shorten it.',
    },
    'objects/weightless': {
      severity: 'warning',
      when: "An obstacle's mass is not above 0.",
      effect: 'It is likely to fly off or to crash the physics when it lands.',
      evidence: 'derived',
      remedy: 'Give it a mass in pounds.',
    },
    'objects/row-skipped': {
      severity: 'warning',
      when: 'A row has an unknown word, or too few numbers.',
      effect: 'The game passes over it, so the object is not there.',
      evidence: 'engine',
      remedy: 'Correct the row: lower case, decimal points, and commas between the numbers.',
    },
  },
  ({ content: table, member }, report) => {
    if (extensionOf(member.name) !== '.obt') return;
    const objects = readObjects(table);
    if (!objects.some(({ kind }) => kind === 'checkpoint'))
      report('objects/no-checkpoint', 'There is no checkpoint.');
    table.rows.forEach(([text], row) => {
      if (row > 0 && text.length > LONGEST_ROW)
        report('objects/text-too-long', `It has ${text.length} characters.`, { field: `rows[${row}]` });
    });
    for (const object of objects) {
      const at = { field: `rows[${object.row}]` };
      if (object.kind === 'skipped') report('objects/row-skipped', `"${object.text}" is not understood.`, at);
      if (object.kind === 'checkpoint' && object.name.length > LONGEST_GATE_NAME) {
        report('objects/text-too-long', `Its name has ${object.name.length} characters.`, at);
      }
      if ('shape' in object && !SHAPES[object.kind].includes(object.shape)) {
        report(
          'objects/unknown-shape',
          `"${object.shape}" is not ${formatList(SHAPES[object.kind], 'or')}.`,
          at,
        );
      }
      if (object.kind === 'obstacle' && object.massPounds <= 0) {
        report('objects/weightless', `Its mass is ${object.massPounds} lb.`, at);
      }
    }
  },
);
