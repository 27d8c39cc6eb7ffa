/** The first words that need a second, with their help. */
export const groups = new Map([
  ['track', 'make and change Viper Racing tracks'],
  ['car', 'make and change Viper Racing cars'],
  ['pod', "edit POD's lists and set-ups"],
]);

/** The name of the command that `words` ask for, such as `track build`. */
export function commandName(words: readonly string[]): string {
  return words.slice(0, groups.has(words[0]) ? 2 : 1).join(' ');
}
