import { sumBy } from '../base/collections.ts';
import { textSignature } from '../engine/signature.ts';
import type { Patch } from './patch.ts';
import { Mismatch, type Program, exactly } from './program.ts';

const paths = [
  // One copy opens the file, and the other keeps it out of the report of unclosed files.
  { stock: 'c:\\log.log', patched: 'log\\log.log', count: 2 },
  { stock: 'c:\\except.log', patched: 'log\\except.log', count: 1 },
  { stock: 'c:\\timer.log', patched: 'log\\timer.log', count: 1 },
  { stock: 'c:\\career.log', patched: 'log\\career.log', count: 1, isExeOnly: true },
  { stock: 'C:\\Program Files\\MGI\\Viper98\\', patched: 'Config\\', count: 1, isExeOnly: true },
];

/** Whole strings only, which keeps the `\Config\` of a `race.bin` from passing for `Config\`. */
function findString(program: Program, text: string): number[] {
  return program.find([0, ...textSignature(text), 0], program.image).map((at) => at + 1);
}

export const writePaths: Patch = {
  id: 'write-paths',
  title: "keep logs and settings in the game's folder, not on C:",
  examine(program) {
    const wanted = paths.filter(({ isExeOnly }) => !isExeOnly || program.engine.build === 'exe-1.0');
    const edits = wanted.flatMap(({ stock, patched, count }) => {
      const places = findString(program, stock);
      exactly(count, [...places, ...findString(program, patched)], stock);
      const size = Math.max(stock.length, patched.length) + 1;
      if (!places.every((at) => program.has(textSignature(stock.padEnd(size, '\0')), at))) {
        throw new Mismatch(`there is no room after ${stock}`);
      }
      return places.map((at) => ({ at, text: textSignature(patched.padEnd(size, '\0')) }));
    });
    if (edits.length === 0) return { state: 'patched' };

    const apply = () => edits.forEach(({ at, text }) => program.put(at, text));
    const isStock = edits.length === sumBy(wanted, ({ count }) => count);
    return isStock
      ? { state: 'stock', apply }
      : { state: 'faulty', detail: 'only some paths are changed', apply };
  },
};
