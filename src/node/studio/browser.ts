import { spawn } from 'node:child_process';
import { join } from 'node:path';

function opener(): string[] {
  if (process.platform === 'darwin') return ['open'];
  if (process.platform !== 'win32') return ['xdg-open'];
  // By its full path, since Windows would look in the current folder first, and that is often the game's.
  return [
    join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'rundll32.exe'),
    'url.dll,FileProtocolHandler',
  ];
}

/** Opens the user's browser if there is one. The address has been printed, so a failure needs no words. */
export function openInBrowser(url: string): void {
  const [program, ...words] = opener();
  spawn(program, [...words, url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
