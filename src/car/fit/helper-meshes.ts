// What a model carries for another game or renderer, and would hide the car here.
import type { Reporter } from '../../base/reporter.ts';
import { maxBy } from '../../base/collections.ts';
import { length, subtract } from '../../geometry/vector.ts';
import type { Material, SceneObject } from '../../media/scene.ts';
import { boundsOfMeshes, footOf, meshBounds, sizeOf, triangleCountOf } from '../../mesh/mesh.ts';
import { AXES } from '../../mesh/transform.ts';
import { type CarMesh, materialsOf, selectedByOrigin } from '../mesh/car-mesh.ts';
import { coveredPixels, orthoView, renderView } from '../raster/id-buffer.ts';
import { someNames, vocabulary, wordsOf } from './names.ts';

const namesOf = ({ name, parents }: SceneObject) => [name, ...parents];
const boundsOfObjects = (objects: readonly SceneObject[]) =>
  boundsOfMeshes(objects.flatMap(({ parts }) => parts));

/** A plain box that the rest of the model fills, but for wheels below it. */
function isEnclosingBox(object: SceneObject, others: readonly SceneObject[]): boolean {
  if (triangleCountOf(object.parts) !== 12 || object.parts.some(({ material }) => material.texture))
    return false;
  const [box, rest] = [boundsOfObjects([object]), boundsOfObjects(others)];
  const size = subtract(box.max, box.min);
  const gaps = [subtract(box.max, rest.max), subtract(rest.min, box.min)]
    .flat()
    .map((gap, at) => gap / size[at % 3]);
  return gaps.filter((gap) => gap > 1e-3 && gap < 0.1).length >= 5;
}

function collisionMeshes(objects: readonly SceneObject[]): SceneObject[] {
  const named = objects.filter(
    (object) =>
      namesOf(object).some((name) => vocabulary.collision.test(wordsOf(name))) ||
      object.parts.every(({ material }) => vocabulary.collision.test(wordsOf(material.name))),
  );
  if (named.length > 0 || objects.length < 2) return named;
  const largest = maxBy(objects, ({ parts }) => length(footOf(parts).size));
  const others = objects.filter((other) => other !== largest);
  return isEnclosingBox(largest, others) ? [largest] : [];
}

const LOD = /[\W_]*lod[\W_]?(\d+|[a-d](?![a-z]))/i;

/** `body_LOD2` is one if there is a `body`, or anything of a nearer level. */
function fartherLevels(objects: readonly SceneObject[]): SceneObject[] {
  const numbered = objects.flatMap((object) => {
    const name = namesOf(object).find((each) => LOD.test(each));
    const level = name && parseInt(LOD.exec(name)?.[1] ?? '', 36);
    return name ? { object, level: Number(level), stem: name.replace(LOD, '') } : [];
  });
  const nearest = Math.min(...numbered.map(({ level }) => level));
  const names = new Set(objects.map(({ name }) => name));
  return numbered
    .filter(({ level, stem }) => level > nearest || (level > 0 && names.has(stem)))
    .map(({ object }) => object);
}

export function withoutHelperObjects(all: readonly SceneObject[], reporter: Reporter): SceneObject[] {
  let objects = all.filter(({ parts }) => parts.length > 0);
  for (const [find, what] of [
    [collisionMeshes, 'collision meshes'],
    [fartherLevels, 'lower levels of detail'],
  ] as const) {
    const found = new Set(find(objects));
    if (found.size === 0 || found.size === objects.length) continue;
    objects = objects.filter((object) => !found.has(object));
    reporter.note(`Left out ${what}: ${someNames([...found].map(({ name }) => name))}.`, {
      code: 'car/helpers-left-out',
    });
  }
  return objects;
}

/** A plain, see-through skin that lies on the paint over much of the car. Windows have a cabin behind them. */
function clearCoats(model: CarMesh): Material[] {
  const clear = materialsOf(model).filter(
    ({ transparency, texture }) => transparency === 'alpha' && !texture,
  );
  if (clear.length === 0) return [];
  const solid = selectedByOrigin(model, ({ material }) => material.transparency === 'opaque');
  const paints = AXES.map((from) => renderView(solid, orthoView(meshBounds(model), from, 64)));
  const gap = 0.004 * Math.max(...sizeOf(model));
  return clear.filter((material) => {
    const coat = selectedByOrigin(model, (origin) => origin.material === material);
    const pixels = paints.flatMap((paint) => {
      const { depths } = renderView(coat, paint);
      return coveredPixels(paint).map((pixel) => Math.abs(depths[pixel] - paint.depths[pixel]) < gap);
    });
    return pixels.filter(Boolean).length > 0.35 * pixels.length;
  });
}

export function withoutClearCoat(model: CarMesh, reporter: Reporter): CarMesh {
  const coats = clearCoats(model);
  if (coats.length === 0) return model;
  reporter.note(`Left out a clear coat: ${someNames(coats.map(({ name }) => name))}.`, {
    code: 'car/helpers-left-out',
  });
  return selectedByOrigin(model, ({ material }) => !coats.includes(material));
}
