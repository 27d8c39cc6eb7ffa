import { editionNamed } from '../formats/pod/edition.ts';
import { refuse } from './arguments.ts';
import type { Command } from './command.ts';

export const withEditionOption = (command: Command): Command =>
  command.option(
    '--edition <edition>',
    "read POD's files as first (OEM) or retail (default: detected for each file)",
    (text) => editionNamed(text) ?? refuse('Give first (also called OEM) or retail.'),
  );
