import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { root } from '../../scripts/setup.js';
import { encodeText } from '../../src/base/text.ts';
import { exampleCarModel } from '../../src/car/example/example.ts';
import { writeGlb } from '../../src/media/model-file.ts';
import { createFiles } from '../../src/node/save.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { SEASIDE, geoTiffFile, pbfFile } from './places.js';
import { circling, ghostFile, replayFile, ringTrack } from './replays.js';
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
    'monaco.osm.pbf': pbfFile(SEASIDE).bytes,
    // The made-up place is not in Monaco, but a zip may have any name.
    'N43E007.hgt.zip': zipSync({ 'heights.tif': geoTiffFile(() => 5).bytes }),
    'race.rpl': replayFile(circling(104, 25, 900, 20), circling(100, 25, 900, 10)),
    'mine.gcf': ghostFile(circling(104, 25, 272)),
    'theirs.gcf': ghostFile(circling(100, 25, 262)),
    'mytrack.tra': (await ringTrack()).bytes,
    'old.tra': track,
    'bemidji.trk': track,
    'my-mods/monza.tra': track,
    // Packs are known by their content, and nothing here can write a RAR.
    'monza.rar': zipSync({ 'monza.tra': track }),
    'ui.res': readFileSync(join(game, 'Data', 'ui.res')),
  };
}

/** A folder with everything that the guides take for granted, and a stand-in for each game. */
export async function makeGuideFiles() {
  const folder = scratchFolder();
  const { status, stderr } = standInScript(['.'], folder);
  if (status !== 0) throw new Error(stderr);
  const game = join(folder, 'Viper Racing');
  renameSync(join(folder, 'game'), game);
  const files = Object.entries(await viperFiles(game));
  await createFiles(
    folder,
    files.map(([name, bytes]) => ({ name, bytes })),
  );
  return folder;
}
