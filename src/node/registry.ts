import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { PaddockError } from '../base/error.ts';
import type { Settings } from '../install/file-system.ts';
import { DESKTOP_DPI } from '../install/patching/dpi.ts';

const COMPATIBILITY_FLAGS = 'HKCU\\Software\\Microsoft\\Windows NT\\CurrentVersion\\AppCompatFlags\\Layers';
const WINDOW_METRICS = 'HKCU\\Control Panel\\Desktop\\WindowMetrics';

/** Runs Windows' `reg`, and gives what it printed, or nothing if it failed. */
type RunReg = (words: string[]) => Promise<string | undefined>;

const runReg: RunReg = (words) =>
  new Promise((resolve) => {
    // By its full path, since Windows would look in the current folder first, and that is often the game's.
    const program = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'reg.exe');
    execFile(program, words, { windowsHide: true }, (error, stdout) => resolve(error ? undefined : stdout));
  });

/** Programs' compatibility flags, by the program's path, and the desktop's DPI. No other key is reached. */
export function windowsRegistry(reg = runReg): Settings {
  const read = async (name: string) => {
    const [key, value] = name === DESKTOP_DPI ? [WINDOW_METRICS, 'AppliedDPI'] : [COMPATIBILITY_FLAGS, name];
    const printed = await reg(['query', key, '/v', value]);
    return printed && / {4}REG_(?:SZ|DWORD) *(.*)/.exec(printed)?.[1];
  };
  return {
    read,
    async write(name, value) {
      if (value === (await read(name))) return;
      const words = value === undefined ? ['delete'] : ['add', '/t', 'REG_SZ', '/d', value];
      if ((await reg([words[0], COMPATIBILITY_FLAGS, '/v', name, ...words.slice(1), '/f'])) !== undefined)
        return;
      throw new PaddockError("Windows refused to change this program's compatibility flags.", {
        code: 'patch/registry-refused',
        file: name,
      });
    },
  };
}
