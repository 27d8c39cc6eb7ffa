import { expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { filledImage } from '../../../src/media/draw.ts';
import { encodePng } from '../../../src/media/png.ts';
import { projectScene } from '../../../src/track/project/project-scene.ts';
import { listener } from '../../support/reporter.js';
import { meshOf, paperclip, sceneOf } from './support.js';

const plain = { trees: 0, shadows: false, buildings: false };
const oval = paperclip(150);
const strip = Array.from({ length: 21 }, (_, i) => [20 * i, 0]);
const heightsOf = (scene, texture) => {
  const heights = meshOf(scene, texture).positions.filter((_, i) => i % 3 === 1);
  return [Math.min(...heights), Math.max(...heights)];
};

async function notesOf(fields) {
  const reporter = listener();
  await sceneOf(oval, { ...plain, start: 200, ...fields }, reporter);
  return reporter.notes.filter((note) => note.includes('sections['));
}

test('a section is told how much of it the pit lane takes', async () => {
  const pitLane = { from: -150, to: 120, side: 'right' };
  const hedge = { from: 20, to: 160, verge: 3, barrier: 'hedge' };
  const sections = ['left', 'right'].map((side) => ({ ...hedge, side }));
  expect(await notesOf({ pitLane, sections })).toEqual([expect.stringMatching(/100 m of sections\[1\]/)]);
});

test('a catch fence with no barrier is told of', async () => {
  const sections = [
    { from: 20, to: 60, catchFence: 3, barrier: 'rail' },
    { from: 80, to: 120, catchFence: 3, barrier: 'none' },
  ];
  expect(await notesOf({ sections })).toEqual([expect.stringMatching(/catch fence of sections\[1\]/)]);
});

test('a tall catch fence carries on above adverts', async () => {
  const advert = { name: 'oil.png', bytes: encodePng(filledImage(16, 4, [9, 8, 7])) };
  const project = {
    ...plain,
    points: oval.map(([x, z]) => ({ x, z })),
    start: 200,
    sections: [{ from: -50, to: 50, side: 'right', catchFence: 5, adverts: [advert.name] }],
  };
  const { scene } = await projectScene(project, inputAmong(advert, [advert]).beside, listener());
  const [[foot, top], fence] = ['pdadvert0.tex', 'pdcatchfenc.tex'].map((name) => heightsOf(scene, name));
  expect(fence).toEqual([expect.closeTo(top, 1), expect.closeTo(foot + 5, 1)]);
});

test.each([false, true])('a stretch of a stage may not run backwards (reversed: %s)', async (reverse) => {
  const build = (from, to) =>
    sceneOf(strip, { ...plain, stage: true, reverse, sections: [{ from, to, barrier: 'hedge' }] });
  const fault = { code: 'section/backwards', place: { field: 'sections[0].to' } };
  await expect(build([300, 0], [100, 0])).rejects.toMatchObject(fault);
  await expect(build(300, 0)).rejects.toMatchObject(fault);
  const { scene } = await build([400, 0], [0, 0]);
  expect(meshOf(scene, 'pdhedge.tex').positions.length).toBeGreaterThan(0);
});
