// What tracks and cars are built from: project files, whole models, and the old tools' sources.
import { buildCar } from '../../src/jobs/build-car.ts';
import { readCarSource } from '../../src/car/source.ts';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { writeObj } from '../../src/media/model-file.ts';
import { newObject } from '../../src/media/parts.ts';
import { encodeWav } from '../../src/media/wav.ts';
import { readTrackSource } from '../../src/track/import/read-source.ts';
import { SURFACE_FILE } from '../../src/track/legacy/fooland.ts';
import { trackToFooland } from '../../src/track/export/write-fooland.ts';
import { estate, objFiles } from '../../test/car/models.js';
import { track } from '../../test/check/good.js';
import { samples } from '../../test/formats/samples/dof.js';
import { FIELD, band, block, mesh, oval, quad, road, sheet } from '../../test/support/track-models.js';
import { torcsCarFiles, torcsFiles } from '../../test/support/torcs.js';
import { textFile } from '../case.js';
import { inputOf } from '../uses.js';

const jsonFile = (name, value) => textFile(name, JSON.stringify({ formatVersion: 1, ...value }));

const trackProject = jsonFile('track.jsonc', {
  title: 'Fuzz',
  points: [
    { x: 0, z: 0, height: 1, width: 12 },
    { x: 160, z: 0, bank: 2 },
    { x: 170, z: 110, height: 3 },
    { x: -10, z: 100 },
  ],
  ...{ width: 11, start: 40, banking: 3, runOff: 8, trees: 0.1, buildings: false },
  props: {
    signs: [{ at: { lap: 50, right: 9 }, text: 'Slow', yaw: 10 }],
    obstacles: [{ at: [80, -20], mass: 5, size: 1, colour: '#ff8000' }],
    solids: [{ shape: 'box', at: { lap: 90, right: -10 }, size: [1, 2, 3], above: 0 }],
    cameras: [{ at: [60, 30], above: 6, lookAt: [0, 0] }],
  },
});

const kartProject = jsonFile('track.jsonc', {
  points: [
    [0, 0],
    [50, 0],
    [60, 30],
    [25, 25],
    [-10, 40],
  ].map(([x, z]) => ({ x, z })),
  ...{ length: 180, reverse: true, start: [20, 0], walls: 'outside', theme: 'desert', ai: { pace: 0.8 } },
});

const carFiles = objFiles(estate());
const carProject = jsonFile('car.jsonc', {
  title: 'Fuzz',
  model: carFiles[0].name,
  body: { length: '4.4 m' },
  wheels: { wheelbase: '2600 mm', rideHeight: '12 cm' },
  physics: {
    ...{ mass: '1250 kg', power: '300 kW @ 6800', torque: '470 Nm @ 4800', redline: 7400, cylinders: 8 },
    ...{ gears: [3, 2, 1.4, 1], frontWeight: '48%', drag: 0.33 },
  },
});
const dressedCarProject = jsonFile('car.jsonc', {
  model: carFiles[0].name,
  body: { skin: 'bake', shine: true },
  physics: { preset: 'saloon', drive: 'all', fields: { mass: '1300 kg' } },
  sound: { engine: { file: 'engine.wav', rpm: 3000 } },
  paint: { damage: true, ai: true },
  cockpit: { eye: [0, 1, 0] },
});
const drone = Float32Array.from({ length: 8000 }, (_, at) => (at % 80) / 80 - 0.5);
const recording = { name: 'engine.wav', bytes: encodeWav({ sampleRate: 8000, samples: drone }) };

const circuit = () => ({
  objects: [
    mesh('Road', road(oval, 12, { steps: 40 })),
    mesh('Grass', sheet(FIELD, -0.05, 2)),
    mesh('Wall', block([40, 0, 70], [20, 2, 1])),
    mesh('Kerb', band(oval, [6], [7, 0.05], { steps: 4, from: 0.35, to: 0.45 })),
    mesh('Sign', block([0, 0, 62], [2, 1, 0.1])),
    mesh('Obstacle ball', block([20, 0, 62], [1, 1, 1])),
    mesh('Solid', block([80, 0, 66], [2, 2, 2])),
    mesh('Cube', block([120, 0, 0], [9, 5, 9])),
  ],
});

const lineRound = (name) => {
  const points = Array.from({ length: 41 }, (_, step) => oval(step / 40));
  return newObject(name, [], { lines: [Float32Array.from(points.flat())] });
};

const drawnCircuit = () => ({
  objects: [
    mesh('Auto', [...road(oval, 12, { steps: 40 }), ...band(oval, [-9, 0], [-9, 1], { steps: 40 })]),
    mesh('Gravel', sheet(FIELD, -0.05)),
    mesh('Billboard', quad([0, 0, 70], [0, 4, 70], [2, 4, 70], [2, 0, 70])),
    mesh('Start', block([60, 0, 50], [1, 1, 1])),
    mesh('Camera', block([90, 5, 70], [1, 1, 1])),
    lineRound('Centreline'),
    lineRound('Racingline'),
  ],
});

const fooland = () =>
  trackToFooland(track().archive).toSorted((a, b) => (b.name === SURFACE_FILE) - (a.name === SURFACE_FILE));

const readSource = (files) => readTrackSource(inputOf(files));
const makeTrack = (files) => buildTrack(inputOf(files));
const makeCar = async (files) => buildCar(await readCarSource(inputOf(files)), 'fuzz');

export const targets = [
  { name: 'source/fooland', cost: 3, seeds: () => [fooland()], use: readSource },
  {
    name: 'source/dof',
    seeds: () => [[{ name: 'road.dof', bytes: samples['racer/dof'][0] }]],
    use: readSource,
  },
  { name: 'source/torcs', cost: 10, seeds: () => [torcsFiles()], use: readSource },
  { name: 'build/track-project', cost: 20, seeds: () => [[trackProject], [kartProject]], use: makeTrack },
  {
    name: 'build/track-model',
    cost: 20,
    seeds: () => Promise.all([circuit(), drawnCircuit()].map((scene) => writeObj(scene, 'a.obj'))),
    use: makeTrack,
  },
  { name: 'build/track-fooland', cost: 20, seeds: () => [fooland()], use: makeTrack },
  {
    name: 'build/car-project',
    cost: 12,
    firstShare: 1,
    seeds: () => [
      [carProject, ...carFiles],
      [dressedCarProject, recording, ...carFiles],
    ],
    use: makeCar,
  },
  { name: 'build/torcs-car', cost: 12, seeds: () => [torcsCarFiles()], use: makeCar },
  { name: 'build/car-model', cost: 12, seeds: () => [carFiles], use: makeCar },
];
