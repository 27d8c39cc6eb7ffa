import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { root } from '../../scripts/setup.js';
import { encodeText } from '../../src/base/text.ts';
import { exampleCarModel } from '../../src/car/example/example.ts';
import { writeGlb } from '../../src/media/model-file.ts';
import { createFiles } from '../../src/node/save.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { carFile, circuitFile, pictureFile } from '../pod/block-files.js';
import * as pod from '../pod/small-files.js';
import { beanLoop, ribbonScene } from './ribbon-scene.js';
import { run, scratchFolder } from './run.js';
import { mesh, plainCircuit, road } from './track-models.js';

/** What `npm run stand-in -- ARGS` does when it is typed in `cwd`. */
export function standInScript(args, cwd) {
  const script = join(root, 'scripts', 'stand-in-game.js');
  return run(process.execPath, ['--import', 'tsx', script, ...args], {
    cwd: root,
    env: { ...process.env, INIT_CWD: cwd },
  });
}

async function viperFiles(game) {
  const points = beanLoop().map(({ position: [x, , z] }) => `${x.toFixed(2)},${z.toFixed(2)}`);
  const { bytes: track } = compileTrack(ribbonScene(beanLoop()));
  const circuit = await writeGlb({ objects: plainCircuit() });
  const quarterSize = (triangles) =>
    triangles.map((corners) => corners.map((corner) => corner.map((metres) => metres / 4)));
  return {
    'Monza.csv': encodeText(['x,y', ...points].join('\n')),
    'drawing.svg': encodeText(
      `<svg xmlns="http://www.w3.org/2000/svg"><path d="M${points.join(' ')}z"/></svg>`,
    ),
    'model.glb': (await exampleCarModel()).bytes,
    'circuit.glb': circuit,
    'edited.glb': circuit,
    'tiles.glb': await writeGlb({
      objects: [mesh('Tile', quarterSize(road()))],
    }),
    'old.tra': track,
    'bemidji.trk': track,
    'my-mods/monza.tra': track,
    // Packs are known by their content, and nothing here can write a RAR.
    'monza.rar': zipSync({ 'monza.tra': track }),
    'ui.res': readFileSync(join(game, 'Data', 'ui.res')),
  };
}

function podFiles() {
  const circuits = pod.circuitList(2, [
    pod.circuitRow({ stem: 'Beltane', number: 1 }),
    pod.circuitRow({ stem: 'Burrow', number: 2 }),
  ]);
  const cars = pod.carList(['ALIEN', 'GAMMA']);
  return {
    'CIRCUITS.BIN': circuits,
    'old/CIRCUITS.BIN': circuits,
    'VOITURES.BIN': cars,
    'VOITURE2.BIN': cars,
    'Alien.prb': pod.setupFile([pod.FAST]),
    'ALIEN.BV4': carFile(),
    'Beltane.bl4': circuitFile(),
    'Canyon.bl4': circuitFile(),
    'Canyon.zip': zipSync({ 'Canyon.bl4': circuitFile() }),
    'BETAMNU.BIN': pod.menuTree(pod.TWO_MENUS),
    'HABI.BIN': pod.display(pod.DISPLAY_LINES),
    'LOGO.BBM': pictureFile(),
    'POD/DATA/BINARY/SCRIPTS/CIRCUITS.BIN': circuits,
    'POD/DATA/BINARY/CIRCUITS/Beltane.bl4': circuitFile(),
    'POD/DATA/BINARY/CIRCUITS/Burrow.bl4': circuitFile(),
  };
}

/** A folder with everything that the guides take for granted, and a stand-in for each game. */
export async function makeGuideFiles() {
  const [folder, made] = [scratchFolder(), scratchFolder()];
  const { status, stderr } = standInScript(['.'], made);
  if (status !== 0) throw new Error(stderr);
  const game = join(folder, 'Viper Racing');
  renameSync(join(made, 'game'), game);
  const files = Object.entries({ ...(await viperFiles(game)), ...podFiles() });
  await createFiles(
    folder,
    files.map(([name, bytes]) => ({ name, bytes })),
  );
  return folder;
}
