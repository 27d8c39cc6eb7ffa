import { allCommands } from '../command-table.ts';
import { run } from '../run.ts';

void run(allCommands);
