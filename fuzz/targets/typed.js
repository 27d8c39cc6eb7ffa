// What people type: assignments, the names of objects, and projects that the designer then edits.
import assert from 'node:assert/strict';
import { parseJson } from '../../src/base/jsonc.ts';
import { decodeText, encodeText } from '../../src/base/text.ts';
import { readAssignments } from '../../src/base/assignments.ts';
import { setFields } from '../../src/jobs/tune-car.ts';
import { carFormat } from '../../src/formats/pod/car.ts';
import { withPhysicsChanged } from '../../src/jobs/pod/physics.ts';
import { withItem, withValue } from '../../src/studio/designer/project-text.ts';
import { labelOfRole } from '../../src/track/names.ts';
import { newProjectFiles, starterLayout } from '../../src/track/project/new-project.ts';
import { readProject } from '../../src/track/project/schema.ts';
import { car } from '../../test/check/good.js';
import { carFile } from '../../test/pod/block-files.js';
import { insist, textFile } from '../case.js';

/** Windows passes a command no more characters than this. */
const LONGEST_COMMAND = 32_767;

const typed = (name, samples, use) => ({
  name: `typed/${name}`,
  cost: 2,
  seeds: () => samples.map((sample) => [textFile('typed', sample)]),
  use: ([{ bytes }]) => use(decodeText(bytes).slice(0, LONGEST_COMMAND).trim()),
});

/** Whatever project can be read, the designer's edits change only what they are meant to. */
async function editProject([{ bytes }]) {
  readProject(bytes);
  const before = parseJson(bytes);
  const point = { x: 1, z: 2 };
  const text = withItem(withValue(decodeText(bytes), ['theme'], undefined), ['points'], 1, point);
  const after = await insist(() => parseJson(encodeText(withValue(text, ['kerbs'], false))));
  delete before.theme;
  assert.deepEqual(after, { ...before, kerbs: false, points: before.points.toSpliced(1, 0, point) });
}

export const targets = [
  typed('car-set', ['mass=1,250.5 kg power_max=300 kW', 'gears=3.1:1, 2, 1.4, 1 title=Comet GT'], (text) =>
    setFields(car(), readAssignments(text.split(' '))),
  ),
  typed('pod-physics', ['chassisMass=900 drive=rear frontLeft.radius = 0,5'], (text) =>
    carFormat.write(withPhysicsChanged(carFormat.read(carFile()), text.split(' '), true).car),
  ),
  typed('object-name', ['PitWall_02.001', 'hidden road surface16', 'obstacle ball 20kg'], labelOfRole),
  {
    name: 'typed/designer',
    // Under another extension it is damaged as text, and keeps its comments.
    seeds: () => [newProjectFiles('Fuzz', starterLayout({}), 'track.txt').slice(0, 1)],
    use: editProject,
  },
];
