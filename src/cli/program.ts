import { readdirSync } from 'node:fs';
import { Command } from 'commander';

/** Each file in `commands/` exports this as `define`. `track-build.ts` is `paddock track build`. */
export type DefineCommand = (command: Command) => void;

const groups: Record<string, string> = {
  track: 'make and change Viper Racing tracks',
  car: 'make and change Viper Racing cars',
  pod: "edit POD's lists and set-ups",
};

/** The program, with only the commands that `words` can mean, so that a run loads nothing else. */
export async function loadProgram(folder: URL, words: readonly string[] = []): Promise<Command> {
  const program = new Command('paddock')
    .description('A modding workbench for Viper Racing and POD.')
    .option('--debug', 'show the stack trace of an error')
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();

  const all = readdirSync(folder).map((file) => ({ file, path: file.replace(/\.\w+$/, '').split('-') }));
  const meant = all.filter(({ path }) => path.every((word, index) => word === words[index]));
  for (const { file, path } of meant.length > 0 ? meant : all) {
    const { define } = (await import(new URL(file, folder).href)) as { define: DefineCommand };
    const [first, second] = path;
    const top = program.commands.find((command) => command.name() === first) ?? program.command(first);
    define(second ? top.description(groups[first]).command(second) : top);
  }
  return program;
}
