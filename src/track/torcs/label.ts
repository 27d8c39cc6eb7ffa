// A TORCS track's object names and XML, as the names that every other model uses (docs/formats/torcs.md).
import { maxBy, groupBy } from '../../base/collections.ts';
import { within } from '../../base/error.ts';
import { type Input, stemOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { axesToward } from '../../geometry/camera.ts';
import { planDistance } from '../../geometry/polyline.ts';
import { cornersOf, trianglesOf } from '../../geometry/triangle-soup.ts';
import { type Vec3, add, boundsOf, centreOfBounds } from '../../geometry/vector.ts';
import { newObject, partsOf } from '../../media/parts.ts';
import type { MeshPart, Scene, SceneObject } from '../../media/scene.ts';
import { type Face, FaceIndex, areaOf, isDrivable, isTooSteep } from '../faces.ts';
import { facesOfParts } from '../scenery/pieces.ts';
import { torcsCentreline } from './centreline.ts';
import { type ParamSection, allSections, paramsBeside } from '../../media/torcs-params.ts';

/** From a track's folder. */
export const TORCS_DATA = '../../../data';

const ROAD = /^tkmn\d/i;
const FIRST_ROAD = /^tkmn0/i;
const SIDE = /^[tx]k[lr]s\d/i;
const BORDER = /^[tx]\d[lr]b\d/i;
const BARRIER = /^([bx][\dr][lr]t\d|p\d+ts\d|pits\d)/i;

/** A border that stands higher than this is a wall, not a kerb. */
const HIGHEST_KERB = 0.3;
/** Asphalt and concrete have more, and anything loose has less. */
const PAVED_FRICTION = 0.95;
const LEAST_SHARE_ON_ROAD = 0.9;

const pictureOf = ({ material }: MeshPart) => stemOf(material.texture?.name ?? material.name).toLowerCase();

/** What the ground beside the road is. A model that was repainted by hand has only its pictures' names to tell. */
function surfaceRole(picture: string, surfaces: readonly ParamSection[]): string {
  const surface = surfaces.find(
    ({ strings }) => stemOf(strings['texture name'] ?? '').toLowerCase() === picture,
  );
  const words = `${surface?.name ?? ''} ${picture}`;
  const friction = surface?.numbers.friction;
  if (/curb|kerb|rmbl|rumble/i.test(words)) return 'kerb';
  if (friction !== undefined && friction >= PAVED_FRICTION) return 'apron';
  if (/sand|gra?ve?l|dirt|snow/i.test(words)) return 'dirt';
  return friction !== undefined || /gras/i.test(words) ? 'grass' : 'apron';
}

/** Whether much of the meshes is upright, and too tall for a kerb. */
function isWall(parts: readonly MeshPart[]): boolean {
  const faces = facesOfParts(parts);
  // From its area, since a kerb on a hill also spans much height.
  const heightOf = ({ corners: [a, b, c], area }: Face) =>
    (2 * area) / Math.max(planDistance(a, b), planDistance(b, c), planDistance(c, a));
  return (
    areaOf(faces.filter((face) => isTooSteep(face) && heightOf(face) > HIGHEST_KERB)) > areaOf(faces) / 3
  );
}

function withRoles(objects: readonly SceneObject[], surfaces: readonly ParamSection[]): SceneObject[] {
  const partsCalled = (pattern: RegExp) =>
    objects.flatMap(({ name, parts }) => (pattern.test(name) ? parts : []));
  // The top of a wall is an object of its own, and level.
  const borders = [...groupBy(partsCalled(BORDER), pictureOf)];
  const wallPictures = new Set(borders.flatMap(([picture, parts]) => (isWall(parts) ? picture : [])));
  const roadPictures = new Set(partsCalled(ROAD).map(pictureOf));
  const roleOf = (name: string, part: MeshPart) => {
    const picture = pictureOf(part);
    if (ROAD.test(name) || (/^road/i.test(name) && roadPictures.has(picture))) return 'road';
    if (BARRIER.test(name) || (BORDER.test(name) && wallPictures.has(picture))) return 'wall';
    return SIDE.test(name) || BORDER.test(name) ? surfaceRole(picture, surfaces) : 'scenery';
  };
  return objects.flatMap((object) =>
    object.parts.map((part) => ({
      ...object,
      parts: [part],
      extras: { paddock: roleOf(object.name, part), ...object.extras },
    })),
  );
}

/** The middle of the western end of a piece of road, where the lap starts if it is the first piece. */
function westEndOf({ parts }: SceneObject): Vec3 {
  const corners = cornersOf(parts.flatMap(trianglesOf));
  const west = boundsOf(corners).min[0];
  return centreOfBounds(boundsOf(corners.filter(([x]) => x < west + 0.2)));
}

/** The XML's lap, moved onto the model; failing that, only its start. Editors add digits to names, so several may be first. */
function lapObjects(objects: readonly SceneObject[], line: readonly Vec3[]): SceneObject[] {
  const starts = objects.filter(({ name }) => FIRST_ROAD.test(name)).map(westEndOf);
  if (starts.length === 0) return [];
  const roads = objects.filter(({ extras }) => extras?.paddock === 'road');
  const road = new FaceIndex(facesOfParts(partsOf({ objects: roads })).filter(isDrivable));
  const pointsOnRoad = (start: Vec3) => line.filter((point) => road.topAt(add(point, start), 0.1)).length;
  const position = maxBy(starts, pointsOnRoad);
  if (pointsOnRoad(position) <= LEAST_SHARE_ON_ROAD * line.length)
    return [newObject('start', [], { position: starts[0], axes: axesToward([1, 0, 0]) })];
  return [
    newObject('centreline', [], {
      lines: [Float32Array.from(line.flatMap((point) => add(point, position)))],
    }),
  ];
}

export const isTorcsTrack = ({ objects }: Scene): boolean => objects.some(({ name }) => ROAD.test(name));

/** The scene with a role for each object, and its lap. In TORCS no car gets past the barriers, so the terrain is scenery. */
export async function labelTorcsTrack(
  scene: Scene,
  { name, beside }: Input,
  reporter: Reporter,
): Promise<Scene> {
  const file = `${stemOf(name)}.xml`;
  const [track, shared] = [
    await paramsBeside(beside, file),
    await paramsBeside(beside, `${TORCS_DATA}/tracks/surfaces.xml`),
  ];
  const objects = withRoles(
    scene.objects,
    [track, shared].flatMap((params) => (params ? allSections(params) : [])),
  );
  const lap = lapObjects(objects, track ? within({ file }, () => torcsCentreline(track)) : []);
  if (lap.at(0)?.name !== 'centreline') {
    reporter.note(
      `${file} ${track ? 'does not fit this model' : 'is not beside this TORCS track'}, so the lap follows the road.`,
      { code: 'torcs/no-centreline' },
    );
  }
  return { objects: [...objects, ...lap] };
}
