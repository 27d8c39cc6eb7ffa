import type { Option } from 'commander';
import { Command } from './command.ts';

/** Each file in `commands/` exports this as `define`. */
export type DefineCommand = (command: Command) => void;

/** How to load each command, by name. */
export type CommandTable = Record<string, () => Promise<{ define: DefineCommand }>>;

/** The first words that need a second, with their help. */
const groups = new Map([
  ['track', 'make and change Viper Racing tracks'],
  ['car', 'make and change Viper Racing cars'],
  ['pod', "edit POD's lists and set-ups"],
]);

/** Every choice is listed in lower case. */
function takeAnyCase(option: Option): void {
  const parse = option.argChoices && option.parseArg?.bind(option);
  if (parse) option.argParser((text, previous) => parse(text.toLowerCase(), previous));
}

/** The program, with only the command that `words` name if they name one, so that a run loads nothing else. */
export async function loadProgram(commands: CommandTable, words: readonly string[] = []): Promise<Command> {
  const program = new Command('paddock')
    .description('A modding workbench for Viper Racing and POD.')
    .option('--debug', 'show the stack trace of an error')
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();

  const meant = words.slice(0, groups.has(words[0]) ? 2 : 1).join(' ');
  for (const name of Object.hasOwn(commands, meant) ? [meant] : Object.keys(commands)) {
    const { define } = await commands[name]();
    const [first, second] = name.split(' ');
    const top =
      (program.commands as Command[]).find((each) => each.name() === first) ?? program.command(first);
    const help = groups.get(first);
    const command = help ? top.description(help).command(second) : top;
    define(command);
    command.options.forEach(takeAnyCase);
  }
  return program;
}
