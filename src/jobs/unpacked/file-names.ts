import { safeName } from '../../base/files.ts';

/** Without spaces or accents, which zip tools and `reslist.txt` do not keep. The manifest remembers the true name. */
export const portableName = (name: string): string => safeName(name, /[^!-~]/g);

/** Hands out names of which no two are alike in any letter case: `sky.png`, then `SKY~2.png`. */
export function uniqueNames(reserved: readonly string[] = []): (name: string) => string {
  const uses = new Map(reserved.map((name) => [name.toLowerCase(), 1]));
  return (name) => {
    let unique = name;
    let count = uses.get(name.toLowerCase()) ?? 1;
    while (uses.has(unique.toLowerCase())) unique = name.replace(/(?=\.)|$/, `~${++count}`);
    uses.set(unique.toLowerCase(), 1).set(name.toLowerCase(), count);
    return unique;
  };
}
