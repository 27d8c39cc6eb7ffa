import { meshParts } from '../../assets/mesh.ts';
import { textureClamps, textureToImage, textureTransparency } from '../../assets/texture.ts';
import { groupBy } from '../../base/collections.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type Input, baseName, stemOf } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber, formatSome } from '../../base/words.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import { planDistance } from '../../geometry/polyline.ts';
import { fanOf } from '../../geometry/triangle-soup.ts';
import { type Vec3, lerp, distanceToSegment, inPlan } from '../../geometry/vector.ts';
import { transparencyOf } from '../../media/image.ts';
import { pictureBeside } from '../../media/model-picture.ts';
import { newMaterial, newObject } from '../../media/parts.ts';
import type { Material, Scene, SceneObject } from '../../media/scene.ts';
import { invisibleMaterial, partOfTriangles } from '../solids/shapes.ts';
import {
  type Fooland,
  type FoolandMesh,
  GRAPHIC_FILE,
  MeshKind,
  SURFACE_FILE,
  parseFooland,
  sourceToGame,
} from './fooland.ts';

interface Sources {
  graphic?: Fooland;
  surface?: Fooland;
}

/** Gates further apart than this, or this far from the path, are not in the same place. */
const SAME_PLACE_METRES = 15;

function parsed(file: string, bytes: Uint8Array, reporter: Reporter): Fooland {
  const unknown: string[] = [];
  const source = within({ file }, () =>
    parseFooland(bytes, (statement, line) => unknown.push(`"${statement.slice(0, 40)}" in line ${line}`)),
  );
  if ([source.path, source.gates, source.meshes, source.walls].every(({ length }) => length === 0)) {
    throw new PaddockError('This has no path, marker, mesh or wall in it.', {
      code: 'fooland/empty',
      file,
      remedy: 'Write it again from the track maker.',
    });
  }
  if (unknown.length > 0)
    reporter.warn(`${baseName(file)} has statements that were passed over: ${formatSome(unknown, 3)}.`, {
      code: 'fooland/statements-skipped',
    });
  return source;
}

/** The file that was given, and its partner from the same folder. */
async function bothSources(input: Input, reporter: Reporter): Promise<Sources> {
  const given = parsed(input.name, input.bytes, reporter);
  const name = baseName(input.name);
  const isGraphic = given.path.length > 0 || (given.walls.length === 0 && /graphic/i.test(name));
  const renamed = isGraphic ? name.replace(/graphic/i, 'surface') : name.replace(/surface/i, 'graphic');
  const otherName = renamed !== name ? renamed : isGraphic ? SURFACE_FILE : GRAPHIC_FILE;
  const bytes = await input.beside(otherName);
  if (!bytes)
    reporter.warn(
      `${otherName} is not beside it, so the track has no ${isGraphic ? 'walls' : 'scenery or path'} from there.`,
      { code: 'fooland/file-missing' },
    );
  const other = bytes && parsed(otherName, bytes, reporter);
  return isGraphic ? { graphic: given, surface: other } : { graphic: other, surface: given };
}

/** Each mesh once. The old tools make the ground from the graphic file, so its word counts. */
function meshesOf({ graphic, surface }: Sources, reporter: Reporter): FoolandMesh[] {
  const [drawn, solid] = [graphic, surface].map((source) =>
    groupBy(source?.meshes ?? [], ({ file }) => file.toLowerCase()),
  );
  const describe = ({ kind, surface: code }: FoolandMesh) =>
    kind === MeshKind.solid ? `surface ${code}` : 'drawn only';
  const onlySolid = [...solid].filter(([name]) => !drawn.has(name));
  const meshes = [...drawn, ...onlySolid].map(([, [first]]) => first);
  const disagreements = meshes.flatMap((mesh) => {
    const name = mesh.file.toLowerCase();
    if (!drawn.has(name)) return `${mesh.file} is only in the surface file`;
    const other = solid.get(name)?.[0];
    if (!other)
      return mesh.kind === MeshKind.solid ? `${mesh.file} is solid but only in the graphic file` : [];
    return describe(other) === describe(mesh)
      ? []
      : `${mesh.file} is ${describe(mesh)} in the graphic file but ${describe(other)} in the surface file`;
  });
  if (graphic && surface && disagreements.length > 0) {
    reporter.warn(
      `The two files disagree: ${formatSome(disagreements)}. Every mesh is used, as the graphic file has it if it does.`,
      { code: 'fooland/files-disagree' },
    );
  }
  const odd = meshes.filter(({ kind }) => kind !== MeshKind.solid && kind !== MeshKind.drawnOnly);
  if (odd.length > 0) {
    reporter.warn(
      `Drawn but not solid, as their kind is neither 0 nor 3: ${formatSome(odd.map(({ file }) => file))}.`,
      { code: 'fooland/not-solid' },
    );
  }
  return meshes;
}

/** A mesh names a `.tex`; the picture that it was made from will do as well. */
async function materialNamed(name: string, { beside }: Input, reporter: Reporter): Promise<Material> {
  if (!name) return newMaterial('untextured');
  const bytes = await beside(name);
  if (bytes && textureFormat.detect(bytes, name)) {
    const texture = within({ file: name }, () => textureFormat.read(bytes).content);
    return newMaterial(name, {
      texture: { name, image: textureToImage(texture), ...textureClamps(texture) },
      transparency: textureTransparency(texture),
    });
  }
  const image = await pictureBeside(beside, name, reporter);
  return newMaterial(name, {
    texture: { name, image },
    transparency: image ? transparencyOf(image) : 'opaque',
  });
}

async function meshObjects(
  meshes: readonly FoolandMesh[],
  input: Input,
  reporter: Reporter,
): Promise<SceneObject[]> {
  const materialOf = memoise((name: string) => materialNamed(name, input, reporter));
  const objects: SceneObject[] = [];
  const missing: string[] = [];
  for (const { file, kind, surface } of meshes) {
    const bytes = await input.beside(file);
    if (!bytes) {
      missing.push(file);
      continue;
    }
    const mesh = within({ file }, () => meshFormat.read(bytes).content);
    if (!mesh.vertices.positions.every(Number.isFinite))
      throw new PaddockError('A position is not a number.', { code: 'fooland/bad-number', file });
    const materials = new Map<string, Material>();
    for (const { texture } of mesh.materials) materials.set(texture, await materialOf(texture));
    const parts = meshParts(mesh, ({ texture }) => materials.get(texture) ?? newMaterial(texture));
    const role = kind === MeshKind.solid ? `surface${surface}` : 'scenery';
    objects.push(newObject(`${role} ${stemOf(file)}`, parts, { extras: { paddock: role } }));
  }
  if (missing.length === 0) return objects;
  throw new PaddockError(`These meshes were not found: ${formatSome(missing)}.`, {
    code: 'fooland/meshes-missing',
    remedy: 'Put them in the same folder, or delete their "modobject" lines.',
  });
}

/** Files list a wall's corners in more than one order; a fan spans the same ground in any of them. */
function wallObject(walls: readonly Vec3[][]): SceneObject {
  const triangles = walls.flatMap((corners) => fanOf(corners.map(sourceToGame)));
  return newObject('wall hidden', [partOfTriangles(triangles, invisibleMaterial('invisible'))]);
}

/** The middle of the first gate. The surface file has its gates in the game's frame, as (x, z, 0). */
function startOf({ graphic, surface }: Sources, path: readonly Vec3[], reporter: Reporter): Vec3 | undefined {
  const middleOf = (source: Fooland | undefined) => {
    const [from, to] = source?.gates.at(0) ?? [];
    return from && to ? lerp(from, to, 0.5) : undefined;
  };
  const [drawn, timed] = [middleOf(graphic), middleOf(surface)];
  const places = [timed && ([timed[0], 0, timed[1]] as Vec3), drawn && sourceToGame(drawn)].filter(
    (place) => place !== undefined,
  );
  const apart = places.length === 2 ? planDistance(places[0], places[1]) : 0;
  if (apart > SAME_PLACE_METRES)
    reporter.warn(`The two files disagree: their "check1" gates are ${formatNumber(apart)} m apart.`, {
      code: 'fooland/files-disagree',
    });
  if (path.length < 3 || places.length === 0) return places.at(0);

  const onPath = places.find((place) =>
    path.some((from, at) => {
      const to = path[(at + 1) % path.length];
      return distanceToSegment(inPlan(place), inPlan(from), inPlan(to)) < SAME_PLACE_METRES;
    }),
  );
  if (!onPath)
    reporter.warn('The "check1" gate does not cross the path, so the lap starts where the path does.', {
      code: 'fooland/gate-off-path',
    });
  return onPath;
}

/** Either source file, with its partner and the meshes and textures that they name. */
export async function readFooland(input: Input, reporter: Reporter): Promise<Scene> {
  const sources = await bothSources(input, reporter);
  const objects = await meshObjects(meshesOf(sources, reporter), input, reporter);
  const walls = [...(sources.surface?.walls ?? []), ...(sources.graphic?.walls ?? [])];
  if (walls.length > 0) objects.push(wallObject(walls));
  const path = sources.graphic?.path.map(sourceToGame) ?? [];
  if (path.length > 0)
    objects.push(newObject('centreline', [], { lines: [Float32Array.from([...path, path[0]].flat())] }));
  const position = startOf(sources, path, reporter);
  if (position) objects.push(newObject('start', [], { position }));
  return { objects };
}
