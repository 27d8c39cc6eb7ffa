import { expect, it } from 'vitest';
import { readAnyModel } from '../../src/assets/any-model.ts';
import { meshToParts } from '../../src/assets/mesh.ts';
import { inputAmong } from '../../src/base/files.ts';
import { silent } from '../../src/base/reporter.ts';
import { circuitFormat } from '../../src/formats/pod/circuit.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { convertFile } from '../../src/jobs/convert/convert.ts';
import { newTrack } from '../../src/jobs/new-track.ts';
import { replacementFor } from '../../src/jobs/studio/parts.ts';
import { triangleCountOf } from '../../src/mesh/mesh.ts';
import { folderWith } from '../support/folder.js';
import { paddock } from '../support/run.js';
import { carFile, circuitFile } from './block-files.js';

const ONE = 65536;
const SIDES = 48;

/** A ring of road 100 m in radius, with an unseen outer wall, that is raced toward `forward` from its +x side. */
function ring(forward) {
  const circuit = circuitFormat.read(circuitFile());
  const [sector] = circuit.content.sectors.list;
  const positions = Array.from({ length: SIDES }, (_, side) => (2 * Math.PI * side) / SIDES).flatMap(
    (angle) =>
      [
        [92, 0],
        [108, 0],
        [108, 1.5],
      ].map(([radius, up]) =>
        [radius * Math.cos(angle), radius * Math.sin(angle), up].map((metres) => Math.round(ONE * metres)),
      ),
  );
  const quad = (side, from, properties) => {
    const [here, next] = [3 * side + from, 3 * ((side + 1) % SIDES) + from];
    return { ...sector.faces[0], corners: [4, here, here + 1, next + 1, next], properties };
  };
  Object.assign(sector, {
    positions,
    normals: positions.map(() => [0, 0, ONE]),
    brightness: new Uint8Array(positions.length).fill(65),
    faces: Array.from({ length: SIDES }, (_, side) => [quad(side, 0, 9), quad(side, 1, 32)]).flat(),
  });
  circuit.content.forward.starts = [
    { position: [100 * ONE, 0, 0], forward: [0, forward * ONE, 0], left: [-forward * ONE, 0, 0] },
  ];
  return inputAmong({ name: 'ring.bl4', bytes: circuitFormat.write(circuit) });
}

it("builds a Viper track from a POD circuit's road, walls and start", async () => {
  const { objects } = await readAnyModel(ring(-1), silent);
  expect(objects.map(({ name }) => name)).toEqual(expect.arrayContaining(['road0', 'hidden wall0']));
  // POD's +x is the scene's -z, and its +y the scene's +x.
  expect(objects.at(-1)).toMatchObject({ name: 'start', position: [0, 0, -100], axes: { 2: { 0: -1 } } });
  const { summary } = await buildTrack(ring(1));
  expect(summary.lengthMetres).toBeCloseTo(628, -1);
});

it("takes a POD car's body and wheels for a model", async () => {
  const { objects } = await readAnyModel(inputAmong({ name: 'a.bv4', bytes: carFile() }), silent);
  expect(objects.filter(({ name }) => name.startsWith('wheel'))).toHaveLength(4);
});

it.each([
  ['a.bv4', carFile(), 20],
  ['a.bl4', circuitFile(), 8],
])("converts %s to a mesh of Viper Racing's, with its textures", async (name, bytes, triangles) => {
  const files = await convertFile(inputAmong({ name, bytes }), 'b.mod');
  expect(triangleCountOf(meshToParts(meshFormat.read(files[0].bytes).content))).toBe(triangles);
  expect(files[1].name).toMatch(/\.tex$/);
});

it('sends a circuit from a new project on to the track builder', async () => {
  await expect(newTrack({ from: ring(1) })).rejects.toThrow('`paddock track build ring.bl4` takes it');
});

it('takes a POD car in place of a mesh', async () => {
  const [mesh] = await convertFile(inputAmong({ name: 'a.bl4', bytes: circuitFile() }), 'b.mod');
  const [{ bytes }] = await replacementFor(mesh, [{ name: 'a.bv4', bytes: carFile() }], silent);
  expect(triangleCountOf(meshToParts(meshFormat.read(bytes).content))).toBe(20);
});

it("lists a POD circuit's objects with their roles", () => {
  const cwd = folderWith({ 'ring.bl4': ring(1).bytes });
  const { format, model } = JSON.parse(paddock(['info', 'ring.bl4', '--json'], { cwd }).stdout);
  expect(format).toBe(circuitFormat.id);
  expect(model.objects).toContainEqual(expect.objectContaining({ role: 'road', triangles: 2 * SIDES }));
});
