import { PaddockError } from '../base/error.ts';
import { extensionOf, isDeviceName, stemOf } from '../base/files.ts';
import { carLimits, isFormedName, sharedAssets } from '../engine/car-members.ts';
import { suggestTitle } from './physics/spec-sheet.ts';

const { nameLength: LONGEST, advisedNameLength: ADVISED } = carLimits;

/** A shared asset that a car of this name would replace by accident, as `road` would `road1.sfx`. */
function assetTakenBy(name: string): string | undefined {
  return [...sharedAssets.map((asset) => asset.name), 'sky1.tex'].find((asset) => isFormedName(name, asset));
}

/** The nearest legal name to any text, such as a model's file name. */
export function suggestCarName(text: string): string {
  const plain = text.normalize('NFD').replace(/\W/g, '').toLowerCase();
  // The models of a set often differ only in a last number, which must not be cut off.
  const number = /\d{1,4}$/.exec(plain)?.[0] ?? '';
  const start = plain.length > ADVISED ? plain.slice(0, ADVISED - number.length) + number : plain;
  const name = start.replace(/_+$/, '') || 'mycar';
  return assetTakenBy(name) || isDeviceName(name) ? `my${name}`.slice(0, ADVISED) : name;
}

/** What players see of a car without a title. A name cut from the model's gives way to the model's in full. */
export function defaultCarTitle(name: string, modelFile: string): string {
  const stem = stemOf(modelFile);
  return suggestTitle((suggestCarName(stem) === name ? stem : name).replace(/[_-]+/g, ' ').trim(), name);
}

function problemWith(name: string): string | undefined {
  if (!/^\w+$/.test(name)) return 'may hold only the letters A to Z, digits and underscores';
  if (name.length > LONGEST) {
    return `is too long: it has ${name.length} characters, and the game's member names leave room for ${LONGEST}`;
  }
  if (isDeviceName(name)) return 'is kept by Windows for a device';
  const taken = assetTakenBy(name);
  return taken && `would make the car replace the game's own ${taken}`;
}

/** Refuses a name that the game could not load a car by. `name` is the file's, without `.car`. */
export function expectCarName(name: string): void {
  const problem = problemWith(name);
  if (!problem) return;
  throw new PaddockError(`The car's name "${name}" ${problem}.`, {
    code: 'car/bad-name',
    remedy: `Call the file ${suggestCarName(name)}.car, say; the name that players see is set apart from it.`,
  });
}

/** The file that a car is to be saved as, with `.car` added to a bare name, and the car's name in it. */
export function carTarget(given: string): { path: string; name: string } {
  const path = extensionOf(given) === '' ? `${given}.car` : given;
  if (extensionOf(path) !== '.car') {
    throw new PaddockError('The game loads only cars whose names end in .car.', {
      code: 'car/bad-extension',
      file: path,
      remedy: 'Use that ending.',
    });
  }
  expectCarName(stemOf(path));
  return { path, name: stemOf(path) };
}
