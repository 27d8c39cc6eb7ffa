import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { newTrack } from '../../../src/jobs/new-track.ts';
import { filledImage } from '../../../src/media/draw.ts';
import { encodePng } from '../../../src/media/png.ts';
import { projectLoop } from '../../../src/track/project/loops.ts';
import { projectScene } from '../../../src/track/project/project-scene.ts';
import { isProjectFile } from '../../../src/track/project/recognise.ts';
import { readProject } from '../../../src/track/project/schema.ts';
import { warnOfOverruled } from '../../../src/track/project/unused-fields.ts';
import { textFile } from '../../support/bytes.js';
import { listener } from '../../support/reporter.js';
import { csvOf, distanceToLoop, groundFinder, kidney, traced } from '../outline/support.js';

/** As users have stored it. Later releases must still build this. */
const VERSION_1 = `// A comment.
{
  "formatVersion": 1, "title": "Old", "width": 14, "start": 100, "banking": "auto", "runOff": 6,
  "walls": "outside", "theme": "desert", "kerbs": false, "trees": 0.5, "buildings": false, "brakingBoards": false,
  "textures": { "road": "art/tarmac.png" },
  "ai": { "pace": 0.9 },
  "props": { "signs": [{ "at": { "lap": 40, "right": 10 }, "text": "HELLO" }] },
  "points": [
    { "x": 0, "z": 0, "height": 0 }, { "x": 200, "z": 0 }, { "x": 400, "z": 0, "height": 0 },
    { "x": 500, "z": 100, "bank": -10, "width": 20 }, { "x": 400, "z": 200, "height": 10 },
    { "x": 0, "z": 200, "height": 10 }, { "x": -100, "z": 100 },
  ],
}`;

const read = (text) => readProject(textFile('track.jsonc', text).bytes);
const tarmac = { name: 'art/tarmac.png', bytes: encodePng(filledImage(4, 4, [1, 2, 3])) };
const sceneOf = (project, files = [tarmac], reporter = listener()) =>
  projectScene(project, inputAmong(tarmac, files).beside, reporter);

describe('a version 1 project', () => {
  test('is built as it says', async () => {
    const { scene, shift } = await sceneOf(read(VERSION_1));
    const groundAt = (x, z) => groundFinder(scene.ground)(x + shift[0], z + shift[2]);
    expect(scene).toMatchObject({ title: 'Old', ai: { pace: 0.9 }, signs: [{}] });
    expect(scene.centreline[0].position[0] - shift[0]).toBeCloseTo(100, -0.5);
    expect(scene.centreline[0].width).toBeCloseTo(14);
    expect(groundAt(400, 200).height).toBeCloseTo(10, 0);
    expect(groundAt(509, 100).surface).toBe(0);
    expect((groundAt(505, 100).height - groundAt(495, 100).height) / 10).toBeCloseTo(0.176, 1);
    expect(scene.ground.surfaces).not.toContain(16);
    expect([...scene.textures.get('pdroad.tex').image.data.subarray(0, 3)]).toEqual([1, 2, 3]);
  });

  describe('that is narrow, with a hairpin on a slope,', () => {
    // The project and its lap are both as 0.1.0 wrote them.
    const released = (name) => readFileSync(new URL(`../../released/hill-karts/${name}`, import.meta.url));

    async function rebuilt(fields) {
      const reporter = listener();
      const { scene } = await sceneOf({ ...readProject(released('track.jsonc')), ...fields }, [], reporter);
      const rows = String(released('lap.csv')).trim().split('\n').slice(1);
      const changes = rows.flatMap((row, i) => {
        const { position, width } = scene.centreline[8 * i];
        return row.split(',').map((figure, k) => Math.abs(figure - [...position, width][k]));
      });
      return { metres: Math.max(...changes), notes: reporter.notes.join() };
    }

    test('builds the lap that it had', async () => {
      const { metres, notes } = await rebuilt({});
      expect(metres).toBeLessThan(0.01);
      expect(notes).toMatch(/Kept the tightest corners/);
    });

    test('has its corners opened when it asks', async () => {
      const { metres, notes } = await rebuilt({ corners: 'open' });
      expect(metres).toBeGreaterThan(3);
      expect(notes).toMatch(/Widened the road by up to.*Moved the road sideways/);
    });
  });

  test('has its choices read in any letter case', () => {
    const solids = '"solids": [{ "shape": "Box", "at": [0, 9], "size": [1, 1, 1] }], "signs"';
    const typed = VERSION_1.replace('desert', 'Desert').replace('auto', 'AUTO').replace('"signs"', solids);
    expect(read(typed)).toMatchObject({
      theme: 'desert',
      banking: 'auto',
      props: { solids: [{ shape: 'box' }] },
    });
  });

  test('names a texture that is missing', async () => {
    await expect(sceneOf(read(VERSION_1), [])).rejects.toThrow(
      'textures.road: There is no file "art/tarmac.png"',
    );
  });

  test.each([
    ['"formatVersion": 1', '"formatVersion": 3', /Update Paddock/],
    ['"formatVersion": 1,', '', /Begin the project with "formatVersion": 2/],
    ['"walls"', '"wals"', 'line 4: There is no field "wals".'],
    ['"outside"', '"some"', 'line 4, walls: This must be "all", "corners", "outside" or "none", not "some".'],
    ['"bank": -10', '"bank": -80', 'line 10, points[3].bank: This must be at least -35, not -80.'],
    ['"width": 14', '"width": "14"', 'line 3, width: This must be a number, not "14".'],
    ['"x": 200, ', '', 'line 9, points[1].x: This is missing.'],
    ['"signs"', '"solids": [{ "shape": "cone" }], "signs"', /shape: This must be "box", "sphere" or "tube"/],
    ['"title"', '"source": "a.csv", "title"', /either "points" or "source"/],
  ])('is refused with %s changed to %s', (old, changed, message) => {
    expect(() => read(VERSION_1.replace(old, changed))).toThrow(message);
  });
});

test('a source brings its racing line along when it is resized', async () => {
  const files = [textFile('lap.csv', csvOf(traced(200, (a) => [100 * Math.cos(a), 100 * Math.sin(a)])))];
  const project = {
    formatVersion: 1,
    source: 'lap.csv',
    length: 400 * Math.PI,
    ai: { line: 'lap.csv' },
    mirror: true,
  };
  const reporter = listener();
  const { scene } = await sceneOf(project, files, reporter);
  expect(scene.ai.line[0][0]).toBeCloseTo(200, 0);
  expect(reporter.heard).toContain('Ignored "mirror", which only a model can use.');
});

test.each([
  [{ style: 'rally', pitLane: true, kerbs: true }, ['Ignored "kerbs" and "pitLane", since the rally style']],
  [{ stage: false, part: '100-900' }, ['Ignored "part", which only a stage can use']],
  [{ style: 'street', pitLane: true, brakingBoards: false }, []],
])('a field that does nothing in %j is warned of', (fields, warnings) => {
  const reporter = listener();
  warnOfOverruled(fields, reporter);
  expect(reporter.warnings).toEqual(warnings.map((text) => expect.stringContaining(text)));
});

test('a new project keeps the shape and heights of its outline, in few points', async () => {
  const rows = traced(400, kidney).map(([x, z]) => [x, z, x / 30]);
  const [file] = await newTrack({
    title: 'A "quoted" name',
    from: inputAmong(textFile('lap.csv', csvOf(rows))),
  });
  const project = readProject(file.bytes);
  expect(project.title).toBe('A "quoted" name');
  expect(project.points.length).toBeLessThan(80);
  for (const [x, y, z] of (await projectLoop(undefined, project, undefined, listener())).points) {
    expect(distanceToLoop([x, z], rows)).toBeLessThan(1);
    expect(y).toBeCloseTo(x / 30, 0);
  }
});

test('a project is told from other JSON by its content', () => {
  const texts = [VERSION_1, '{ "type": "Feature", "properties": { "source": "OSM" }, "coordinates": [] }'];
  expect(texts.map((text) => isProjectFile(textFile('a.json', text)))).toEqual([true, false]);
});
