import { fileURLToPath } from 'node:url';
import { Option } from 'commander';
import { openInBrowser } from '../../node/studio/browser.ts';
import { exportSite } from '../../node/studio/site.ts';
import { wholeNumberBetween } from '../arguments.ts';
import type { DefineCommand } from '../program.ts';
import { print, printAside } from '../terminal.ts';

/** This file runs from `dist/cli`. */
const builtSite = () => fileURLToPath(new URL('../studio', import.meta.url));

interface Options {
  port?: number;
  open: boolean;
  export?: string;
}

async function serve(path: string, options: Options): Promise<void> {
  const [{ openWorkspace }, { serveStudio }] = await Promise.all([
    import('../../node/studio/workspace.ts'),
    import('../../node/studio/server.ts'),
  ]);
  const workspace = await openWorkspace(path);
  const { url } = await serveStudio(workspace, builtSite(), options.port);
  printAside(`The studio has opened ${workspace.session.folder}. Press Ctrl+C here to close it.`);
  print(url);
  if (options.open) openInBrowser(url);
}

export const define: DefineCommand = (command) =>
  command
    .description('see, edit, test-drive and install mods in your browser')
    .argument(
      '[path]',
      'a game folder, a folder of mods or one file (default: PADDOCK_GAME, or the current folder)',
    )
    .option('--port <number>', 'the port to listen on (default: any free one)', wholeNumberBetween(0, 65535))
    .option('--no-open', 'only print the address')
    .addOption(
      new Option('--export <folder>', 'write the studio as a static site, and stop').conflicts('port'),
    )
    .action(async (path: string | undefined, options: Options) => {
      if (options.export === undefined) return serve(path ?? process.env.PADDOCK_GAME ?? '.', options);
      await exportSite(builtSite(), options.export);
      print(`Wrote the studio to ${options.export}. Any web server can host that folder.`);
    });
