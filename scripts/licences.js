import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { manifestIn, root } from './setup.js';

function noticeOf(folder) {
  const { name, version, license } = manifestIn(folder);
  const files = readdirSync(folder).filter((file) => /licen[cs]e|^notice|^copying/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`==== ${name} ${version} (${license}) ====`, ...texts].join('\n\n');
}

/** Writes, beside a bundle, the licence of every package that esbuild put into it. */
export function writeLicences(metafile, outdir) {
  const packageOf = (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [];
  const folders = new Set(
    Object.keys(metafile.inputs)
      .filter((input) => !input.includes(':'))
      .flatMap(packageOf),
  );
  const notices = [...folders].sort().map((folder) => noticeOf(join(root, folder)));
  writeFileSync(join(outdir, 'licences.txt'), `${notices.join('\n\n')}\n`);
}
