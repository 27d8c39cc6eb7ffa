import { timeCommand } from './timing.js';

/** A row of the table for one command as a whole process, with its peak memory. */
export function commandRow(job, args, repeats = 1) {
  const { seconds, megabytes } = timeCommand(args, repeats);
  return { job, seconds, note: `${megabytes.toFixed(0)} MB` };
}

/** A row for each `[command, ...arguments]`, run once and in order. `size` describes what they work on. */
export const commandRows = (size, table) =>
  table.map(([command, ...args]) => commandRow(`${command}, ${size}`, [...command.split(' '), ...args]));
