import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { glob } from 'tinyglobby';
import * as z from 'zod';
import { advice, option } from '../../base/advice.ts';
import { PaddockError, messageOf } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { inputLimits } from '../../base/limits.ts';
import { type Reporter, collectRemarks } from '../../base/reporter.ts';
import type { Answer } from '../../jobs/studio/protocol.ts';
import { readBytes } from '../files.ts';
import type { Workspace } from './workspace.ts';

const LOOPBACK = '127.0.0.1';

type Operation = (input: unknown, files: NamedFile[], reporter: Reporter) => Promise<unknown>;

const callSchema = z.object({ input: z.unknown().optional(), names: z.array(z.string()) });

/** Other sites can send a browser here, by this address or by a name of their own that points to it. */
function onlyOwnPage(token: string, port: () => number): MiddlewareHandler {
  return async (context, next) => {
    const [host, origin] = [context.req.header('host'), context.req.header('origin')];
    const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${port()}`).host);
    const given = Buffer.from(context.req.path.split('/')[1] ?? '');
    const hasToken = given.length === token.length && timingSafeEqual(given, Buffer.from(token));
    if (!hasToken || !hosts.includes(host ?? '') || (origin !== undefined && origin !== `http://${host}`))
      return context.text(
        'Open the whole address that `paddock studio` printed. It is new on every run.',
        403,
      );
    context.header('Cache-Control', 'no-store');
    return next();
  };
}

async function readCall({ req }: Context): Promise<{ input: unknown; files: NamedFile[] }> {
  try {
    const form = await req.formData();
    const { input, names } = callSchema.parse(JSON.parse(form.get('call') as string));
    const blobs = form.getAll('files') as Blob[];
    const files = names.map(async (name, index) => ({
      name,
      bytes: new Uint8Array(await blobs[index].arrayBuffer()),
    }));
    return { input, files: await Promise.all(files) };
  } catch (cause) {
    throw new PaddockError("This is not a request from the studio's page.", {
      code: 'studio/foreign-request',
      cause,
    });
  }
}

async function answer(operation: Operation, context: Context): Promise<Answer<unknown>> {
  const { input, files } = await readCall(context);
  const remarks = { notes: [], warnings: [] };
  return { result: await operation(input, files, collectRemarks(remarks)), ...remarks };
}

const bytesResponse = (context: Context, bytes: Uint8Array, type = 'application/octet-stream') =>
  context.body(bytes as Uint8Array<ArrayBuffer>, 200, { 'Content-Type': type });

/** The site is held in memory, so that a checkout may rebuild it under an open page. */
async function routes(workspace: Workspace, site: string): Promise<Hono> {
  const app = new Hono();
  app.get('/session.json', (context) => context.json(workspace.session));
  app.get('/api/file', async (context) =>
    bytesResponse(context, await workspace.read(context.req.query('path') ?? '')),
  );
  const limit = bodyLimit({
    maxSize: inputLimits.packBytes.most,
    onError: (context) =>
      context.text('That is more than the studio can take at once. Use the command.', 413),
  });
  for (const [name, operation] of Object.entries(workspace.service))
    app.post(`/api/${name}`, limit, async (context) =>
      context.json(await answer(operation as Operation, context)),
    );
  for (const name of await glob('**', { cwd: site, ignore: ['**/*.tmp-*'] })) {
    const bytes = await readBytes(join(site, name));
    app.get(`/${name}`, (context) => bytesResponse(context, bytes, getMimeType(name)));
  }
  return app;
}

interface StudioServer {
  /** Holds the run's token. */
  url: string;
  close(): Promise<void>;
}

/** Serves the built studio at `site` to this computer alone. Port 0 is any free one. */
export async function serveStudio(workspace: Workspace, site: string, port = 0): Promise<StudioServer> {
  const token = randomBytes(16).toString('hex');
  const app = new Hono();
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  const boundPort = () => (server.address() as AddressInfo).port;

  app.use(secureHeaders({ strictTransportSecurity: false }), onlyOwnPage(token, boundPort));
  app.onError((error, context) =>
    error instanceof PaddockError
      ? context.json({ problem: error.problem, details: error.details }, 422)
      : context.text(`Paddock hit a bug (${messageOf(error)}). Please report it.`, 500),
  );
  for (const path of [`/${token}`, `/${token}/`])
    app.get(path, (context) => context.redirect(`/${token}/index.html`));
  app.route(`/${token}`, await routes(workspace, site));

  await once(server.listen(port, LOOPBACK), 'listening').catch((cause: unknown) => {
    throw new PaddockError(`Port ${port} is in use, or closed to Paddock.`, {
      code: 'studio/port-in-use',
      remedy: advice`Leave out ${option('port')}, and Paddock takes a free one.`,
      cause,
    });
  });
  return {
    url: `http://${LOOPBACK}:${boundPort()}/${token}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
