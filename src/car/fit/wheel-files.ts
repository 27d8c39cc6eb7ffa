// Kits often keep each wheel in a file of its own, modelled in its place.
import { isModelFile, isPodModel, readAnyModel } from '../../assets/any-model.ts';
import { inputBeside, namedFile } from '../../base/beside.ts';
import { within } from '../../base/error.ts';
import { type Input, baseName, extensionOf, stemOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { centreOfBounds, distance } from '../../geometry/vector.ts';
import type { SceneObject } from '../../media/scene.ts';
import { boundsOfMeshes } from '../../mesh/mesh.ts';
import type { CarSource } from '../source.ts';
import { namesWheel, someNames, wordsOf } from './names.ts';

const CORNERS = [
  ['front_left', 'front_right', 'rear_left', 'rear_right'],
  ['front_left', 'front_right', 'back_left', 'back_right'],
  ['fl', 'fr', 'rl', 'rr'],
  ['fl', 'fr', 'bl', 'br'],
  ['lf', 'rf', 'lr', 'rr'],
];

/** A whole set of files such as `NAME_wheel_front_left.obj` or `NAME-wheels.glb` beside `NAME`, if there is one. */
async function filesBeside({ name, beside }: Input): Promise<Input[]> {
  for (const separator of ['_', '-']) {
    for (const words of [
      ...CORNERS.map((corners) => corners.map((corner) => `wheel_${corner}`)),
      ['wheels'],
    ]) {
      const files: Input[] = [];
      for (const each of words) {
        const file = await inputBeside(
          beside,
          stemOf(name) + `_${each}`.replaceAll('_', separator) + extensionOf(name),
        );
        if (!file) break;
        files.push(file);
      }
      if (files.length === words.length) return files;
    }
  }
  return [];
}

/** Each round its own origin, they say nothing of where the wheels go. */
function allOverlap(wheels: readonly SceneObject[][]): boolean {
  const [first, ...others] = wheels.map((objects) => boundsOfMeshes(objects.flatMap(({ parts }) => parts)));
  const size = distance(first.min, first.max);
  return (
    others.length > 0 &&
    others.every((box) => distance(centreOfBounds(box), centreOfBounds(first)) < size / 2)
  );
}

/** The objects of the wheel files that the options name or that lie beside the model, and what then names the wheels. */
export async function wheelsFromFiles(
  { model, options, beside }: CarSource,
  body: readonly SceneObject[],
  reporter: Reporter,
) {
  const given = options.wheels?.objects;
  const named = Array.isArray(given) ? given : [];
  const files =
    given || body.some(({ name }) => namesWheel(wordsOf(name)))
      ? await Promise.all(named.filter(isModelFile).map((name) => namedFile(beside, name, 'wheels.objects')))
      : await filesBeside(model);
  if (files.length === 0) return { objects: [], names: given };

  const wheels: SceneObject[][] = [];
  for (const file of files) {
    const { objects } = await within({ file: file.name }, () => readAnyModel(file, reporter));
    // A POD car brings its body too.
    const own = isPodModel(file) ? objects.filter(({ name }) => namesWheel(wordsOf(name))) : objects;
    wheels.push(own.map((object) => ({ ...object, parents: [...object.parents, file.name] })));
  }
  const list = someNames(files.map(({ name }) => name));
  if (!given && allOverlap(wheels)) {
    reporter.note(`${list} all lie in one spot, so they were not used.`, {
      code: 'car/wheel-files',
      remedy: 'Export each in its place under the body.',
    });
    return { objects: [], names: given };
  }
  reporter.note(`Took the wheels from ${list}.`, { code: 'car/wheel-files' });
  return {
    objects: wheels.flat(),
    names: given && named.map((name) => (isModelFile(name) ? baseName(name) : name)),
  };
}
