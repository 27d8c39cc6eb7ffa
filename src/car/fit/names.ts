// What the names in a model say about its parts.
import { PaddockError } from '../../base/error.ts';
import { formatSome, camelToWords } from '../../base/words.ts';
import type { Origin } from '../mesh/car-mesh.ts';

/** `WheelFL.001` as `wheel fl`. */
export const wordsOf = (name: string) =>
  camelToWords(name)
    .toLowerCase()
    .replace(/\P{L}+/gu, ' ');

/** The words in the names of an object, its parent and its material. */
export function wordsAbout({ object, material }: Origin): string {
  return [object.name, object.parents[0] ?? '', material.name].map(wordsOf).join(' | ');
}

export const vocabulary = {
  wheel: /wheel|\b(tyres?|tires?|rims?|whl|rad|reifen|roues?|pneus?|ruedas?|ruot[ae]|rodas?|koleso)\b/,
  /** Things that are named after a wheel and are none. */
  notWheel: /steering|lenkrad|volant|spare|arch|well|fender|guard|flap/,
  collision: /\b(collisions?|colliders?|colonly|convcolonly|hit ?box|ucx|ubx|usp|ucp)\b/,
  backdrop: /\b(ground|floor|shadow|backdrop|terrain|fabric|cloth|podium|turntable|platform)\b/,
  front:
    /\b(front|frnt|fl|fr|lf|rf|hood|bonnet|nose|grille?|splitter|radiator|vorne?|avant|capot|delanter[oa]s?|anterior[ei])\b|head ?(light|lamp)|wind ?(screen|shield)|scheinwerfer|motorhaube/,
  rear: /\b(rear|back|rl|rr|lr|bl|br|trunk|boot|tail|spoiler|diffuser|muffler|hinten|heck|arri[eè]re|coffre|traser[oa]s?|posterior[ei])\b|exhaust|auspuff|(tail|brake|stop|reverse) ?(light|lamp|gate)/,
  glass: /glas|window|wind.?(screen|shield)|scheibe|vitre|vetr[oi]|vidrio/i,
  brakeLight: /(tail|brake|stop|rear|back) ?(light|lamp)|(light|lamp)s? (tail|brake|stop|rear|back)/,
};

export const namesWheel = (words: string): boolean =>
  vocabulary.wheel.test(words) && !vocabulary.notWheel.test(words);

type Named = Origin['object'];

/** Whether the user's `wanted` names this object or one above it. Unless `isExact`, `paint` also names `paint.001`. */
export function isNamed(object: Named, wanted: string, isExact = false): boolean {
  const plain = (name: string) => name.trim().toLowerCase();
  return [object.name, ...object.parents].some((name) =>
    [name, isExact ? name : name.replace(/\.\d+$/, '')].map(plain).includes(plain(wanted)),
  );
}

/** For a message. */
export const someNames = (names: readonly string[]): string =>
  formatSome(
    [...new Set(names)].map((name) => `"${name}"`),
    12,
  );

/** The objects that `names` name. Each must name some. */
export function objectsNamed(objects: readonly Named[], names: readonly string[]): Set<Named> {
  return new Set(
    names.flatMap((name) => {
      // `Plane.001` is often nothing like `Plane`, so it is meant only if there is no `Plane`.
      const exact = objects.filter((object) => isNamed(object, name, true));
      const found = exact.length > 0 ? exact : objects.filter((object) => isNamed(object, name));
      if (found.length > 0) return found;
      throw new PaddockError(`The model has no object called "${name}".`, {
        code: 'model/no-such-object',
        remedy: `It has ${someNames(objects.map((object) => object.name))}.`,
      });
    }),
  );
}
