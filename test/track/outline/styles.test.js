import { describe, expect, test } from 'vitest';
import { skyStrip } from '../../../src/track/themes/sky.ts';
import { stripToSky } from '../../../src/assets/sky.ts';
import { textureToImage } from '../../../src/assets/texture.ts';
import { listener } from '../../support/reporter.js';
import {
  acrossRoad,
  groundFinder,
  meshOf,
  metresToWall,
  paperclip,
  sceneOf,
  solidClearance,
  traced,
} from './support.js';

// Anticlockwise, so the inside is on the left. The first straight runs east, from x = -250 to 250.
const oval = paperclip(240, () => 0, 500);
const [BACK_STRAIGHT, CORNER] = [440, 220];

async function styled(style, settings) {
  const { scene } = await sceneOf(oval, { style, start: 250, ...settings });
  const under = groundFinder(scene.ground);
  const beside = (i, side, metres) =>
    under(...acrossRoad(scene.centreline, i, side * (1 + (2 * metres) / scene.centreline.at(i).width)));
  return { scene, beside };
}

test('a street has walls at the edge of the road, and buildings behind its pavements', async () => {
  const { scene, beside } = await styled('street');
  for (const side of [-1, 1]) {
    expect(metresToWall(scene, BACK_STRAIGHT, side)).toBeCloseTo(0.9, 1);
    expect([4, 12].map((metres) => beside(BACK_STRAIGHT, side, metres).surface)).toEqual([16, 10]);
  }
  // Four walls of four vertices each.
  expect(meshOf(scene, 'pdshops.tex').positions.length / 48).toBeGreaterThan(80);
});

test('a speedway is banked up to its outer wall, and has a level apron', async () => {
  const { scene, beside } = await styled('speedway');
  const [low, high] = [-1, 1].map((side) => beside(CORNER, side, 0).height);
  expect((high - low) / 17).toBeGreaterThan(Math.tan(Math.PI / 12));
  expect(metresToWall(scene, CORNER, 1)).toBeLessThan(1);
  expect(beside(CORNER, -1, 5).surface).toBe(16);
  expect(beside(CORNER, -1, 5).height).toBeCloseTo(low, 0);
});

test('a rally road is narrow, with banks, ditches and solid trees close by', async () => {
  const { scene, beside } = await styled('rally');
  expect(scene.centreline[BACK_STRAIGHT].width).toBeCloseTo(7);
  const rises = [...Array(50).keys()].map(
    (k) => beside(200 + 10 * k, -1, 2.9).height - beside(200 + 10 * k, -1, 0).height,
  );
  expect(Math.max(...rises)).toBeGreaterThan(0.6);
  expect(Math.min(...rises)).toBeLessThan(-0.3);
  expect(scene.solids.filter(({ kind }) => kind === 'tube').length).toBeGreaterThan(1000);
});

test('above steep banking the verge keeps climbing, so the barrier shows', async () => {
  const { beside } = await styled('circuit', { banking: 30, runOff: 3, kerbs: false });
  expect((beside(CORNER, 1, 2.5).height - beside(CORNER, 1, 0).height) / 2.5).toBeCloseTo(
    Math.tan(Math.PI / 6),
    1,
  );
});

describe('the pit lane', () => {
  test('is paved behind a wall, open at both ends, and not road to the AI', async () => {
    const { scene, beside } = await styled('circuit');
    expect(metresToWall(scene, 0, -1)).toBeCloseTo(3, 1);
    expect([4, 13].map((metres) => beside(0, -1, metres).surface)).toEqual([16, 16]);
    // The lane is 380 m long, with its middle 40 m before the line.
    for (const i of [scene.centreline.length - 100, 60]) {
      expect(beside(i, -1, 2).surface).toBe(16);
      expect(metresToWall(scene, i, -1)).toBeGreaterThan(6);
    }
  });

  test('goes where the project says, or is left out with a note', async () => {
    const { scene } = await styled('circuit', { pitLane: { from: 700, to: 1000, side: 'outside' } });
    expect([metresToWall(scene, 425, 1), metresToWall(scene, 0, -1)].map(Math.round)).toEqual([3, 5]);
    const reporter = listener();
    const ring = await sceneOf(
      traced(100, (a) => [80 * Math.cos(a), 80 * Math.sin(a)]),
      {},
      reporter,
    );
    expect(meshOf(ring.scene, 'pdpits.tex')).toBeUndefined();
    expect(reporter.notes.join()).toContain('no pit lane');
  });
});

test('two ways along one street get a lane each, with a barrier between', async () => {
  const dumbbell = traced(500, (a) => {
    const x = 450 * Math.cos(a);
    return [
      x,
      Math.sign(Math.sin(a)) * 3 * Math.min(1, 9 * Math.abs(Math.sin(a))) +
        260 * Math.sin(a) * Math.max(0, Math.abs(x) / 450 - 0.5) ** 2 * 3,
    ];
  });
  const { scene } = await sceneOf(dumbbell, { start: [0, 3] });
  expect(Math.abs(scene.centreline[0].position[2])).toBeGreaterThan(7);
  expect(metresToWall(scene, 5, -1)).toBeLessThan(2);
  expect(solidClearance(scene)).toBeGreaterThan(1);
});

test('scenery is thinned to the budget from afar, with a note', async () => {
  const reporter = listener();
  const { scene } = await sceneOf(oval, { style: 'rally', trees: 5 }, reporter);
  expect(scene.visuals.reduce((sum, { positions }) => sum + positions.length / 3, 0)).toBeLessThan(65_000);
  expect(reporter.notes.join()).toMatch(/Left out [\d,]+ of [\d,]+ trees/);
  const trunks = scene.solids.filter(({ kind, from }) => kind === 'tube' && Math.abs(from[0]) < 200);
  expect(Math.max(...trunks.map(({ from }) => Math.abs(Math.abs(from[2]) - 120)))).toBeLessThan(45);
  expect(meshOf(scene, 'pdtreetop.tex').indices.length / 3).toBe(
    scene.solids.filter(({ kind }) => kind === 'tube').length,
  );
});

test('under a large sky, the background has the colour of the far hills', () => {
  const strip = skyStrip();
  const { data } = textureToImage(stripToSky(strip, 256)[0]);
  // The game reads it at byte 0x102 of the 16-bit texels.
  for (const channel of [0, 1, 2])
    expect(Math.abs(data[(4 * 0x102) / 2 + channel] - strip.data.at(channel - 4))).toBeLessThan(10);
});

test('a circuit leaves room to turn round before a slow corner, unless it is given a run-off', async () => {
  const metresBeforeCorner = async (settings) => {
    const { scene } = await sceneOf(paperclip(120, undefined, 900), {
      start: 300,
      trees: 0,
      shadows: false,
      ...settings,
    });
    return metresToWall(scene, 260, 1);
  };
  expect(await metresBeforeCorner({})).toBeCloseTo(19, 0);
  expect(await metresBeforeCorner({ runOff: 10 })).toBeCloseTo(10, 0);
});
