// Runs every command in the README and the guides, in order, on stand-ins for the files that they name.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { root } from '../scripts/setup.js';
import { makeGuideFiles, standInScript } from './support/guide-files.js';
import { scratchFolder } from './support/run.js';
import { warmPaddock } from './support/warm-command.js';

const guides = readdirSync(join(root, 'docs', 'guides')).map((name) => `docs/guides/${name}`);
const pages = ['README.md', 'docs/checked.md', ...guides]
  .map((page) => [page, commandsIn(page)])
  .filter(([, commands]) => commands.length > 0);

/** The lines in a page's code blocks that run Paddock, without their comments. */
function commandsIn(page) {
  return [...readFileSync(join(root, page), 'utf8').matchAll(/^```\w*\n(.*?)^```/gms)]
    .flatMap(([, block]) => block.split('\n'))
    .filter((line) => /^(paddock|node bin\/paddock\.js|npm run stand-in) /.test(line))
    .map((line) => line.replace(/ +#.*/, ''));
}

function argumentsOf(line) {
  const words = line.replace(/^(paddock|node \S+|npm run stand-in --) /, '').match(/"[^"]*"|\S+/g);
  return words.map((word) => word.replaceAll('"', '').replace(/^C:[\\/]Games[\\/]/, ''));
}

/** The studio runs until it is stopped, so it counts as working once it gives its address. */
async function startStudio(args, cwd) {
  const studio = spawn(process.execPath, [join(root, 'dist', 'cli', 'main.js'), ...args, '--no-open'], {
    cwd,
  });
  let output = '';
  studio.stderr.on('data', (text) => (output += text));
  studio.stdout.on('data', (text) => /http:/.test((output += text)) && studio.kill());
  await once(studio, 'close');
  return { status: /http:/.test(output) ? 0 : 1, stdout: '', stderr: output };
}

function carryOut(line, cwd) {
  const args = argumentsOf(line);
  if (line.startsWith('npm')) return standInScript(args, cwd);
  return args[0] === 'studio' && !args.includes('--export')
    ? startStudio(args, cwd)
    : warmPaddock(args, { cwd });
}

let files;
beforeAll(async () => (files = await makeGuideFiles()));

it.each(pages)('runs the commands in %s', async (_, commands) => {
  const cwd = scratchFolder();
  cpSync(files, cwd, { recursive: true });
  for (const line of commands) {
    const { status, stdout, stderr } = await carryOut(line, cwd);
    // The stand-in has the stock game's faults, which the doctor reports until it has fixed them.
    const expected = /doctor(?!.*--fix)/.test(line) ? 1 : 0;
    expect(status, `${line}\n${stdout}${stderr}`).toBe(expected);
  }
});
