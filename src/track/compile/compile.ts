import { sumBy } from '../../base/collections.ts';
import { Cache } from '../../base/cache.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { assertValid } from '../../check/check.ts';
import { cameraTable } from '../../engine/cameras.ts';
import { scheduledSeconds } from '../../engine/line-query.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { type Archive, type Member, newArchive, writeArchive } from '../../formats/viper/archive.ts';
import { type Graphics, graphicsFormat, isMeshNode } from '../../formats/viper/graphics.ts';
import { groundFormat } from '../../formats/viper/ground.ts';
import { lapLength, lineFormat } from '../../formats/viper/line.ts';
import { setupFormat } from '../../formats/viper/setup.ts';
import { solidsFormat } from '../../formats/viper/solids.ts';
import { stampFormat } from '../../formats/viper/stamp.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import { standardWorldPlane, worldPlaneFormat } from '../../formats/viper/world-plane.ts';
import { rangeOf } from '../../geometry/series.ts';
import type { Image } from '../../media/image.ts';
import { SKY_MEMBERS, stripToSky } from '../../assets/sky.ts';
import { imageToStamp } from '../../assets/stamp.ts';
import { imageToTexture } from '../../assets/texture.ts';
import { buildGround } from '../ground-tree/build.ts';
import { aiLineMembers, aiLinesFor } from '../lines/ai-lines.ts';
import { tunedAiSetup } from '../lines/ai-setup.ts';
import { centreLineOf } from '../lines/centre-line.ts';
import type { TrackScene } from '../track-scene.ts';
import { compileCameras } from './cameras.ts';
import { compileGraphics } from './graphics.ts';
import { drawMap } from './map.ts';
import { compileObjects, textureSpecks } from './objects.ts';
import { pictureGround } from './picture-ground.ts';
import { compileSolids } from './solids.ts';

/** What a track uses of the budgets in `gameLimits`. */
export interface TrackSummary {
  lengthMetres: number;
  /** Simulated, with stand-ins for the game's tyre, car and drivers. */
  lapSeconds: number;
  groundTriangles: number;
  drawnTriangles: number;
  /** Those that one frame may have to queue. */
  materials: number;
  textures: number;
  solids: number;
  signs: number;
  obstacles: number;
  cameras: number;
}

export interface CompiledTrack {
  archive: Archive;
  bytes: Uint8Array;
  summary: TrackSummary;
}

/** The textures that something draws. One that is named but missing is left for the checker to report. */
function textureMembers({ textures, obstacles }: TrackScene, { nodes }: Graphics, cache: Cache): Member[] {
  const drawn = [
    ...nodes.filter(isMeshNode).flatMap(({ materials }) => materials),
    ...obstacles.flatMap(({ visuals }) => visuals),
  ];
  const used = new Set(drawn.map(({ texture }) => texture));
  return [...textures]
    .filter(([name]) => used.has(name))
    .map(([name, texture]) => {
      const { image, ...options } = texture;
      return cache.get(name, [texture], () => textureFormat.toMember(name, imageToTexture(image, options)));
    });
}

/** From higher than this a driver sees far, even under the sky, and only its larger tiles let that have a colour of its own. */
const HILLY_METRES = 30;

const skyMembers = (strip: Image, isHilly: boolean) =>
  stripToSky(strip, isHilly ? 256 : undefined).map((tile, index) =>
    textureFormat.toMember(SKY_MEMBERS[index], tile),
  );

/** The first half of a build. `toPicture` gives enough to draw the track: no racing lines, solids or cameras, and little ground. */
export function draftTrack(
  scene: TrackScene,
  reporter: Reporter,
  cache: Cache,
): { toPicture: () => Archive; finish: () => CompiledTrack } {
  reporter.step('Compiling the graphics');
  const centre = centreLineOf(scene.centreline, scene.finish);
  const isHilly = rangeOf(scene.centreline.map(({ position }) => position[1])) > HILLY_METRES;
  const graphics = compileGraphics(
    { ...scene, visuals: [...scene.visuals, ...textureSpecks(scene)] },
    isHilly,
  );
  const textures = textureMembers(scene, graphics, cache);
  const pictures = [
    ...cache.get('sky', [scene.sky, isHilly], () => skyMembers(scene.sky, isHilly)),
    ...textures,
  ];
  const graphicsMember = graphicsFormat.toMember(trackMembers.graphics, graphics);
  const objects = compileObjects(scene, centre);
  const mapAndCentre = [
    stampFormat.toMember(trackMembers.map, imageToStamp(drawMap(centre))),
    lineFormat.toMember(trackMembers.centre, centre),
  ];

  function finish(): CompiledTrack {
    reporter.step('Building the ground tree');
    const ground = buildGround(scene.ground);
    const solids = compileSolids(scene.solids, scene.signs);
    const layout = { centre, ground, solids, aiSetup: tunedAiSetup() };
    const cameras = compileCameras(layout, scene.cameras);
    const members = [
      graphicsMember,
      groundFormat.toMember(trackMembers.ground, ground),
      worldPlaneFormat.toMember(trackMembers.worldPlane, standardWorldPlane()),
      solidsFormat.toMember(trackMembers.solids, solids),
      ...objects,
      tableFormat.toMember(trackMembers.cameras, cameraTable(cameras)),
      setupFormat.toMember(trackMembers.aiSetup, layout.aiSetup),
      ...mapAndCentre,
    ];

    reporter.step('Rehearsing the racing lines');
    const aiLines = aiLinesFor(layout, scene.ai, reporter);
    const archive = newArchive([...members, ...aiLineMembers(aiLines), ...pictures]);
    const bytes = writeArchive(archive);

    reporter.step('Checking the track');
    assertValid({ name: 'track.tra', bytes }, reporter, { testLaps: aiLines.testLaps });
    const meshes = graphics.nodes.filter(isMeshNode);
    const summary = {
      lengthMetres: lapLength(centre),
      groundTriangles: layout.ground.triangles.surfaces.length,
      drawnTriangles: sumBy(meshes, ({ faces }) => faces.spare.length),
      materials: meshes.filter(({ kind }) => kind === 'mesh').length,
      textures: textures.length,
      solids: layout.solids.solids.length,
      signs: scene.signs.length,
      obstacles: scene.obstacles.length,
      cameras: cameras.length,
      lapSeconds: scheduledSeconds(aiLines.forward),
    };
    return { archive, bytes, summary };
  }

  return {
    toPicture: () =>
      newArchive([graphicsMember, ...pictureGround(scene, centre), ...objects, ...mapAndCentre, ...pictures]),
    finish,
  };
}

/**
 * Makes a complete track, and runs the checker's rules on it. It throws, with a place and a reason,
 * rather than give a track that would crash or break the race.
 */
export function compileTrack(
  scene: TrackScene,
  reporter: Reporter = silent,
  cache = new Cache(),
): CompiledTrack {
  return draftTrack(scene, reporter, cache).finish();
}
