import { PaddockError } from '../../base/error.ts';
import type { ReadBeside } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { formatNumber, formatSome } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { resampledLoop } from '../../geometry/polyline.ts';
import { UP, type Vec3, addScaled, subtract } from '../../geometry/vector.ts';
import { letteredSign, signTexture } from '../scenery/sign.ts';
import { TextureTable } from '../scenery/texture-table.ts';
import { standingBox } from '../scenery/visuals.ts';
import { narrowAtSolids, steerAroundSolids } from '../solids/avoid-solids.ts';
import { paint, partOfTriangles, trianglesOfSolid } from '../solids/shapes.ts';
import { SolidIndex } from '../solids/solid-index.ts';
import { PASSAGE_METRES, isOnLap, pathOf } from '../stations.ts';
import type { Camera, CentrePoint, SolidShape, TrackScene } from '../track-scene.ts';
import { expectRoomForLooseProps, withinObjectBudget } from './budget.ts';
import { obstaclesOf } from './obstacles.ts';
import { type Pose, Locator, turned } from './places.ts';
import { type Scenery, placeScenery } from './scenery.ts';
import type { Props } from './schema.ts';

interface PropContext {
  /** What was added to the coordinates of the track's source, in which the project gives places. */
  shift: Vec3;
  /** Fetches the models that the project names. */
  beside: ReadBeside;
  /** What `props.scenery` looks like, if there is any. */
  scenery?: Scenery;
}

const CONCRETE = '#b4b2aa';

function solidAt({ foot, heading }: Pose, prop: Props['solids'][number]): SolidShape {
  const base = addScaled(foot, UP, prop.above);
  switch (prop.shape) {
    case 'box':
      return standingBox(base, turned(heading, prop.yaw), prop.size);
    case 'sphere':
      return { kind: 'sphere', centre: addScaled(base, UP, prop.radius), radius: prop.radius };
    case 'tube':
      return { kind: 'tube', from: base, to: addScaled(base, UP, prop.height), radius: prop.radius };
  }
}

function cameraOf({ at, above, lookAt }: Props['cameras'][number], locator: Locator): Camera {
  const position = addScaled(locator.anywhere(at).foot, UP, above);
  return {
    position,
    ...(lookAt && { direction: subtract(addScaled(locator.anywhere(lookAt).foot, UP, 1), position) }),
  };
}

/** The lap, moved aside and narrowed for the solids that stand on the road. Each comes with the field that made it. */
function lapPast(solids: ReadonlyMap<SolidShape, string>, centreline: CentrePoint[]): CentrePoint[] {
  if (solids.size === 0) return centreline;
  const index = new SolidIndex([...solids.keys()]);
  const lap = narrowAtSolids(steerAroundSolids(centreline, index), index);
  for (const position of resampledLoop(pathOf(lap), 1)) {
    const blocking = index.touching(position, PASSAGE_METRES).at(0);
    if (!blocking) continue;
    throw new PaddockError('This solid leaves cars no way past.', {
      code: 'prop/blocks-road',
      field: solids.get(blocking),
      position,
      remedy: 'Leave 6 m of road on one side of it, or make it an obstacle, or scenery with "solid": false.',
    });
  }
  return lap;
}

/** A distance past the lap's end goes on round the next lap, which is seldom meant. */
function warnOfOverruns({ signs, obstacles, solids, cameras }: Props, lapMetres: number, reporter: Reporter) {
  const fields = Object.entries({ signs, obstacles, solids, cameras }).flatMap(([kind, items]) =>
    items.flatMap(({ at }, index) =>
      Array.isArray(at) || isOnLap(at.lap, lapMetres) ? [] : `props.${kind}[${index}]`,
    ),
  );
  if (fields.length > 0)
    reporter.warn(
      `The lap is only ${formatNumber(lapMetres)} m long, so the distance of ${formatSome(fields)} was counted on past the start line.`,
      { code: 'prop/past-the-lap' },
    );
}

/** The scene with the scenery, signs, obstacles, solids and cameras of a project file. */
export async function addProps(
  scene: TrackScene,
  props: Props,
  { shift, beside, scenery }: PropContext,
  reporter: Reporter = silent,
): Promise<TrackScene> {
  enforceLimit('props', Object.values(props).flat().length);
  // Before each has its texture painted.
  expectRoomForLooseProps(
    scene.signs.length + props.signs.length,
    Math.min(gameLimits.obstacles, scene.obstacles.length + props.obstacles.length),
  );
  const locator = new Locator(scene, shift);
  warnOfOverruns(props, locator.lapMetres, reporter);
  const table = new TextureTable(scene.textures);

  const signs = props.signs.map(({ at, text, yaw }, index) => {
    const { foot, heading } = locator.onGround(at, `props.signs[${index}]`);
    const texture = table.register(`sign ${text}`, 'pdsign', () => signTexture(text));
    return letteredSign(text, texture, foot, turned(heading, yaw + 180));
  });

  const solids = props.solids.map((prop, index) =>
    solidAt(locator.onGround(prop.at, `props.solids[${index}]`), prop),
  );
  const visuals = props.solids.flatMap(({ hidden, colour = CONCRETE }, index) =>
    hidden ? [] : table.visualOf(partOfTriangles(trianglesOfSolid(solids[index]), paint(colour))),
  );

  const placed = scenery ? placeScenery(props.scenery, scenery, locator, table) : { visuals: [], solids: [] };
  const fields = new Map([
    ...solids.map((solid, index) => [solid, `props.solids[${index}]`] as const),
    ...placed.solids,
  ]);
  const centreline = lapPast(fields, scene.centreline);

  const obstacles = await obstaclesOf(props.obstacles, { locator, table, beside }, reporter);

  table.report(reporter);
  const furnished: TrackScene = {
    ...scene,
    centreline,
    textures: table.textures,
    visuals: scene.visuals.concat(visuals, placed.visuals),
    solids: scene.solids.concat([...fields.keys()]),
    signs: scene.signs.concat(signs),
    obstacles: scene.obstacles.concat(obstacles),
    cameras: scene.cameras.concat(props.cameras.map((prop) => cameraOf(prop, locator))),
  };
  return withinObjectBudget(furnished, reporter);
}
