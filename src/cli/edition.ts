import { type Command, InvalidArgumentError } from 'commander';
import { type Edition, editionNamed } from '../formats/pod/edition.ts';

function parseEdition(text: string): Edition {
  const edition = editionNamed(text);
  if (!edition) throw new InvalidArgumentError('Give first (also called OEM) or retail.');
  return edition;
}

export function withEditionOption(command: Command): Command {
  return command.option(
    '--edition <edition>',
    "read POD's files as first (OEM) or retail (default: detected for each file)",
    parseEdition,
  );
}
