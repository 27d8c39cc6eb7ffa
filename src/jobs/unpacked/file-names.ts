import { isDeviceName } from '../../base/files.ts';

/**
 * A name that stays inside its folder, and that every file system, zip tool and `reslist.txt` keeps as it is.
 * The manifest remembers the true one.
 */
export function portableName(name: string): string {
  const plain = name.replace(/[^!-~]|[<>:"/\\|?*]|^\.+|\.+$/g, '_') || '_';
  return isDeviceName(plain) ? `_${plain}` : plain;
}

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
