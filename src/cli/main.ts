// Does what the process's arguments ask, and sets its exit code.
import { CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { PaddockError, messageOf } from '../base/error.ts';
import { allCommands } from './command-table.ts';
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

// A reader such as `head` may close a pipe before the output ends, and the work must still be finished.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

try {
  const words = process.argv.slice(2).filter((word) => word !== '--debug');
  const program = await loadProgram(words.join() === '--version' ? {} : allCommands, words);
  await program.version(manifest.version).parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
