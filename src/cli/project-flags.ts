// The flags of a project's options.
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { flagOf, negatedFlagOf } from '../base/advice.ts';
import { type ProjectOption, withOption } from '../base/project-options.ts';
import { namesIn, numberBetween, refuse } from './arguments.ts';

function addPair(text: string, pairs: object | undefined): object {
  const [, name, value] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  return value ? { ...pairs, [name]: value } : refuse('Write it as NAME=VALUE.');
}

function flagFor(option: ProjectOption): Option {
  const { name, kind, operand, description, usual, words, least, most, hasAliases } = option;
  if (kind === 'switch' && usual)
    return new Option(
      negatedFlagOf(name),
      `Leaves out ${description[0].toLowerCase()}${description.slice(1)}`,
    );
  if (kind === 'switch') return new Option(flagOf(name), description);
  const flag = new Option(`${flagOf(name)} <${operand ?? kind}>`, description);
  if (kind === 'choice')
    return hasAliases ? new Option(flag.flags, `${description} (${words.join(', ')})`) : flag.choices(words);
  if (kind === 'map') return flag.argParser(addPair);
  const parse = {
    number: numberBetween(least ?? -Number.MAX_SAFE_INTEGER, most ?? Number.MAX_SAFE_INTEGER),
    list: namesIn,
    text: (text: string) => text,
  }[kind];
  return flag.argParser((text) => words.find((word) => word === text.toLowerCase()) ?? parse(text));
}

/** Gives a command a flag for each option. The result reads those that were typed, in the shape of a project. */
export function addProjectFlags<Project extends object>(
  command: Command,
  options: readonly ProjectOption[],
): () => Partial<Project> {
  const flags = options.map(flagFor);
  options.forEach(({ name, opposite }, i) => {
    command.addOption(flags[i]);
    if (opposite) command.option(negatedFlagOf(name), opposite);
  });
  return () =>
    flags.reduce<Partial<Project>>((given, flag, i) => {
      const key = flag.attributeName();
      const isTyped = command.getOptionValueSource(key) === 'cli';
      return isTyped ? withOption(given, options[i], command.getOptionValue(key)) : given;
    }, {});
}

/** A typed path is from the current folder, whereas a job looks beside its input. */
export const withPlacePathsResolved = <Options extends { map?: string; elevation?: string | string[] }>(
  options: Options,
): Options => ({
  ...options,
  ...(options.map && { map: resolve(options.map) }),
  ...(options.elevation && { elevation: [options.elevation].flat().map((path) => resolve(path)) }),
});
