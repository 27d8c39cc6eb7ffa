import { readFileSync } from 'node:fs';
import { CommanderError } from 'commander';
import { PaddockError, messageOf } from '../base/error.ts';
import { loadProgram } from './program.ts';
import { printAside } from './terminal.ts';

const REFUSED = 1;
const WRONG_USAGE = 2;

function report(error: unknown): number {
  // Commander has already printed its help or its complaint.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  if (process.argv.includes('--debug')) console.error(error);
  else if (error instanceof PaddockError) printAside(`error: ${error.message}`);
  else
    printAside(
      `error: Paddock hit a bug (${messageOf(error)}). Run again with --debug and report the output.`,
    );
  return REFUSED;
}

// A reader such as `head` may close the pipe before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  const words = process.argv.slice(2).filter((word) => word !== '--debug');
  const program = await loadProgram(new URL('commands/', import.meta.url), words);
  await program.version((JSON.parse(manifest) as { version: string }).version).parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
