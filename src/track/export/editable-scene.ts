// A track as a model that `sceneToTrack` reads back (docs/guides/track-from-blender.md).
import { type TextureLookup, texturesIn } from '../../assets/archive-textures.ts';
import { materialMaker } from '../../assets/mesh.ts';
import { SKY_MEMBERS, skyToStrip } from '../../assets/sky.ts';
import { fixedParts, obstacleObjects, placedObject } from '../../assets/track-model.ts';
import { stemOf } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { formatCount } from '../../base/words.ts';
import { fixedDirection } from '../../engine/cameras.ts';
import { WOBBLE_AXES, isBillboard, reachedMeshes, wobbleModels } from '../../engine/draw-walk.ts';
import { onGround } from '../../engine/ground-query.ts';
import { besideLine, fieldAt, placeAtDistance, pointOnLine } from '../../engine/line-query.ts';
import { KILOGRAMS_PER_POUND } from '../../engine/objects.ts';
import { type OpenTrack, openTrack } from '../../engine/track-file.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import { PlacedMode } from '../../formats/viper/graphics.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import type { Solid } from '../../formats/viper/solids.ts';
import { axesToward } from '../../geometry/camera.ts';
import { UP, type Vec3, addScaled } from '../../geometry/vector.ts';
import { newMaterial, newObject, objectAt } from '../../media/parts.ts';
import type { MeshPart, Scene, SceneObject } from '../../media/scene.ts';
import { footOf } from '../../mesh/mesh.ts';
import { AXES } from '../../mesh/transform.ts';
import { labelOfName } from '../names.ts';
import { clustersOf } from '../scenery/pieces.ts';
import { standingBox } from '../scenery/visuals.ts';
import { invisibleMaterial, partOfTriangles, trianglesOfSolid } from '../solids/shapes.ts';
import { separateGround, shapesOf, withSolids } from './collision.ts';

const STRIP_STEP_METRES = 6;
const UNKNOWN_WIDTH_METRES = 12;

/** Named after its picture where that does not change what it is, with its origin at its foot. */
function sceneryObject(parts: MeshPart[]): SceneObject {
  const name = `scenery ${stemOf(parts[0].material.name)}`;
  const label = labelOfName(name);
  const position = footOf(parts).foot;
  return newObject(label?.role === 'scenery' && !label.isHidden ? name : 'scenery', parts, { position });
}

function signName(solids: readonly Solid[], id: number): string {
  const post = solids.find(({ wobbleId }) => wobbleId === id);
  return post?.kind === 'tube' ? `sign ${Math.round(200 * post.radius)}cm` : 'sign';
}

function obstacles(track: OpenTrack, lookUp: TextureLookup, reporter: Reporter): SceneObject[] {
  const rows = (track.get('objects') ?? []).filter((row) => row.kind === 'obstacle' || row.kind === 'static');
  const rowsAt = new Map(rows.map((row) => [row.position.join(), row]));
  const objects = obstacleObjects(track, materialMaker(lookUp)).map((object) => {
    const row = rowsAt.get([object.position[0], object.position[2]].join());
    if (row?.kind !== 'obstacle') return object;
    const kilograms = Number((row.massPounds * KILOGRAMS_PER_POUND).toPrecision(4));
    return { ...object, name: `obstacle ${row.shape} ${kilograms}kg` };
  });
  const lost = rows.length - objects.length;
  if (lost > 0)
    reporter.warn(`Left out ${formatCount(lost, 'object')} of track.obt whose mesh is not in the track.`, {
      code: 'track/obstacle-mesh-missing',
    });
  return objects;
}

/** Evenly spaced places round a track's line, from its start, each with its point on the ground. */
export function stationsOn(centre: Line, ground: Ground | undefined, stepMetres: number) {
  const count = Math.ceil(lapLength(centre) / stepMetres);
  return Array.from({ length: count }, (_, step) => {
    const place = placeAtDistance(centre, (step * lapLength(centre)) / count);
    const point = pointOnLine(centre, place);
    return { place, point, foot: onGround(ground, point.position) };
  });
}

/** The centreline as a strip as wide as the corridor, since Blender's default export drops bare lines. */
function lapObjects(centre: Line, ground: Ground | undefined): SceneObject[] {
  const edges = stationsOn(centre, ground, STRIP_STEP_METRES).map(({ place, point, foot }) => {
    const stored = fieldAt(centre, place, 'width');
    const width = stored > 0 && stored < 100 ? stored : UNKNOWN_WIDTH_METRES;
    // Under the road, where it hides nothing.
    const height = foot[1] - 1;
    return [-1, 1].map((side) => besideLine(point, (side * width) / 2)).flatMap(([x, z]) => [x, height, z]);
  });
  const indices = edges.flatMap((_, step) =>
    [0, 2, 3, 0, 3, 1].map((corner) => (2 * step + corner) % (2 * edges.length)),
  );
  const strip = {
    positions: Float32Array.from(edges.flat()),
    indices: Uint32Array.from(indices),
    material: invisibleMaterial('invisible line'),
  };
  const { position, heading } = pointOnLine(centre, { segment: 0, t: 0 });
  return [
    newObject('centreline', [strip]),
    newObject('start', [], {
      position: onGround(ground, position),
      axes: axesToward([heading[0], 0, heading[1]]),
    }),
  ];
}

/** Empties, since Blender's default export drops cameras. Row 0 is not a TV camera, and is made anew. */
function cameras(track: OpenTrack): SceneObject[] {
  return (track.get('cameras') ?? []).slice(1).map((camera) =>
    camera.type === 'fixed'
      ? newObject('camera fixed', [], {
          position: camera.position,
          axes: axesToward(fixedDirection(camera)),
        })
      : newObject('camera', [], { position: camera.position }),
  );
}

/** A small card that carries the sky's picture. */
function skyCard(lookUp: TextureLookup, position: Vec3): SceneObject[] {
  const tiles = SKY_MEMBERS.flatMap((name) => lookUp(name) ?? []);
  if (tiles.length < SKY_MEMBERS.length) return [];
  const card = {
    positions: Float32Array.of(-2, 1, 0, 2, 1, 0, 2, 0, 0, -2, 0, 0),
    uvs: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    material: newMaterial('sky', { texture: { name: 'sky', image: skyToStrip(tiles) }, finish: 'luminous' }),
  };
  return [objectAt('sky', [card], { position, axes: AXES })];
}

/** Numbered as Blender would, so that no two names are the same. */
function numbered(objects: readonly SceneObject[]): SceneObject[] {
  const counts = new Map<string, number>();
  return objects.map((object) => {
    const count = counts.get(object.name) ?? 0;
    counts.set(object.name, count + 1);
    return count === 0 ? object : { ...object, name: `${object.name}.${String(count).padStart(3, '0')}` };
  });
}

/** Any track, with names that say what each thing is, and each solid inside the object that shows it. */
export function editableScene(archive: Archive, reporter: Reporter = silent): Scene {
  const track = openTrack(archive);
  const graphics = track.need('graphics');
  const lookUp = texturesIn(archive);
  const materialOf = materialMaker(lookUp, { isBaked: true });
  const drawn = fixedParts(graphics, materialOf);
  const ground = track.get('ground');
  const { objects: surfaces, rest } = ground ? separateGround(drawn, ground) : { objects: [], rest: drawn };

  const billboards = reachedMeshes(graphics)
    .filter(isBillboard)
    .map((node) => ({
      ...placedObject(node, AXES, materialOf),
      name: node.mode === PlacedMode.billboard ? 'billboard free' : 'billboard',
    }));
  const wobbles = wobbleModels(graphics);
  const signIds = new Set(wobbles.map(({ id }) => id));
  const allSolids = track.get('solids')?.solids ?? [];
  const solids = allSolids.filter(({ wobbleId }) => !signIds.has(wobbleId));
  const centre = track.get('centre');
  const lap = centre && centre.nodes.length > 2 ? lapObjects(centre, ground) : [];

  const objects = [
    surfaces,
    withSolids(clustersOf(rest).map(sceneryObject).concat(billboards), shapesOf(solids)),
    wobbles.map((node) => ({
      ...placedObject(node, WOBBLE_AXES, materialOf),
      name: signName(allSolids, node.id),
    })),
    obstacles(track, lookUp, reporter),
    lap,
    cameras(track),
    // Any walls round the edge of its ground are among the solids already.
    newObject('unwalled'),
    skyCard(lookUp, addScaled(lap.at(-1)?.position ?? [0, 0, 0], UP, -10)),
  ];
  return { objects: numbered(objects.flat()) };
}

const GATE_METRES = 5;

/** For OBJ, which has no empties: a small transparent cube for each. A cube cannot point, so every camera follows. */
export function withMarkerMeshes({ objects }: Scene): Scene {
  const material = invisibleMaterial('invisible marker');
  const cube = (name: string, position: Vec3) => {
    const box = standingBox(addScaled(position, UP, -0.5), [0, 0, 1], [1, 1, 1]);
    return newObject(name, [partOfTriangles(trianglesOfSolid(box), material)], { position });
  };
  const meshesOf = (object: SceneObject, index: number) => {
    const { name, parts, position, axes } = object;
    if (parts.length > 0) return object;
    if (name !== 'start') return cube(name === 'unwalled' ? name : `camera.${index}`, position);
    // Two posts give the direction as well as the place.
    return [
      cube('AC_TIME_0_L', addScaled(position, axes[0], -GATE_METRES)),
      cube('AC_TIME_0_R', addScaled(position, axes[0], GATE_METRES)),
    ];
  };
  return { objects: objects.flatMap(meshesOf) };
}
