// An ESLint rule. The published ones need a native resolver, and pass over imports of types.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import typescript from 'typescript';

const importsByFile = new Map();

function importsOf(file) {
  if (!importsByFile.has(file)) {
    const { importedFiles } = typescript.preProcessFile(existsSync(file) ? readFileSync(file, 'utf8') : '');
    const own = importedFiles.filter(({ fileName }) => /^\..*\.tsx?$/.test(fileName));
    importsByFile.set(
      file,
      own.map(({ fileName }) => resolve(dirname(file), fileName)),
    );
  }
  return importsByFile.get(file);
}

/** The shortest chain of imports that leads from a file back to it. */
function cycleThrough(start) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    for (const next of importsOf(file)) {
      if (next === start) return [...chain, start];
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
}

export const noImportCycles = {
  create: (context) => ({
    Program() {
      importsByFile.delete(context.filename);
      const cycle = cycleThrough(context.filename)?.map((file) => basename(file));
      if (cycle)
        context.report({ loc: { line: 1, column: 0 }, message: `Import cycle: ${cycle.join(' > ')}.` });
    },
  }),
};
