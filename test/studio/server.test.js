import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { root } from '../../scripts/setup.js';
import { sandboxAround } from '../../src/node/studio/sandbox.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { openWorkspace } from '../../src/node/studio/workspace.ts';
import { snapshotOnDisk, toyFiles, writeAll } from '../install/toy-game.js';
import { raw } from '../support/bytes.js';
import { paddock, scratchFolder } from '../support/run.js';

const texts = (files) => Object.entries(files).map(([name, text]) => ({ name, bytes: raw.text(text) }));
const textAt = (...parts) => readFileSync(join(...parts), 'utf8');

/** Windows lets anyone make a junction, but not a link to a file. */
const linkFolder = (target, path) => symlinkSync(target, path, 'junction');

/** A server on `opened`, which lies beside a folder that it must never reach. */
async function serving(files, start = '.') {
  const scratch = scratchFolder();
  const folder = writeAll(join(scratch, 'opened'), files);
  const outside = writeAll(join(scratch, 'opened-not'), texts({ 'private.tex': 'private' }));
  const site = writeAll(join(scratch, 'site'), texts({ 'index.html': 'the page', 'chunks/a.js': '' }));
  const { url, close } = await serveStudio(await openWorkspace(join(folder, start)), site);
  onTestFinished(close);

  function post(name, input, sent = [], headers = {}) {
    const body = new FormData();
    body.set('call', JSON.stringify({ input, names: sent.map((file) => file.name) }));
    for (const { bytes } of sent) body.append('files', new Blob([bytes]));
    return fetch(`${url}api/${name}`, { method: 'POST', body, headers });
  }
  const ask = async (...call) => (await (await post(...call)).json()).result;
  const read = (path) => fetch(`${url}api/file?${new URLSearchParams({ path })}`);
  return { url, site, folder, outside, post, ask, read };
}

describe("the studio's server", () => {
  it('serves the page on loopback, under a token that is new on each run', async () => {
    const [{ url }, other] = [await serving(texts({ 'a.tex': '' })), await serving(texts({ 'a.tex': '' }))];
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
    expect(await (await fetch(url)).text()).toBe('the page');
    expect((await fetch(`${url}chunks/a.js`)).headers.get('content-type')).toMatch(/javascript/);

    const foreignToken = new URL(other.url).pathname;
    const oddToken = `/${'é'.repeat(16)}/`;
    for (const path of ['/', '/index.html', '/api/file?path=a.tex', `${foreignToken}index.html`, oddToken])
      expect((await fetch(new URL(path, url))).status, path).toBe(403);
  });

  it('refuses another Host or Origin, even with the token', async () => {
    const { url, folder, post } = await serving(texts({ 'a.tex': 'old' }));
    const { port, origin } = new URL(url);
    const statusAs = async (host) => {
      const [response] = await once(get(`${url}session.json`, { headers: { host } }), 'response');
      return response.resume().statusCode;
    };
    expect(await statusAs(`localhost:${port}`)).toBe(200);
    expect(await statusAs(`elsewhere.test:${port}`)).toBe(403);

    const save = (from) => post('save', undefined, texts({ 'a.tex': 'new' }), { origin: from });
    for (const from of ['http://elsewhere.test', 'null', 'http://127.0.0.1:1'])
      expect((await save(from)).status).toBe(403);
    expect(textAt(folder, 'a.tex')).toBe('old');
    expect((await save(origin)).status).toBe(200);
  });

  it('lists the game files of the folder, without backups', async () => {
    const { ask } = await serving(
      texts({ 'b.CAR': 'car', 'more/a.zip': '', 'notes.docx': '', 'paddock-backups/b.1.car': '' }),
    );
    expect(await ask('list')).toMatchObject([{ path: 'b.CAR', size: 3 }, { path: 'more/a.zip' }]);
    expect(await ask('namesIn', 'more')).toEqual(['a.zip']);
  });

  it('opens a file by opening its folder', async () => {
    const { url, folder } = await serving(texts({ 'a.tex': '' }), 'a.tex');
    expect(await (await fetch(`${url}session.json`)).json()).toMatchObject({ folder, file: 'a.tex' });
  });

  it('neither reads nor writes outside the folder, by any path or link', async () => {
    const { folder, outside, post, ask, read } = await serving(texts({ 'a.tex': 'a' }));
    linkFolder(outside, join(folder, 'link'));
    linkFolder(join(outside, 'missing'), join(folder, 'broken'));
    const before = snapshotOnDisk(outside);
    const paths = [
      '../opened-not/private.tex',
      join(outside, 'private.tex'),
      'link/private.tex',
      'link/new/a.tex',
      'broken/a.tex',
    ];
    for (const path of paths) {
      expect(await (await read(path)).text(), path).toMatch(/outside the folder/);
      expect(await (await post('save', undefined, texts({ [path]: 'x' }))).text(), path).toMatch(
        /outside the folder/,
      );
    }
    linkFolder(outside, join(folder, 'paddock-backups'));
    expect((await post('save', undefined, texts({ 'a.tex': 'x' }))).status).toBe(422);

    expect(await ask('list')).toMatchObject([{ path: 'a.tex' }]);
    for (const path of [outside, 'link']) expect(await ask('namesIn', path)).toEqual([]);
    expect(snapshotOnDisk(outside)).toEqual(before);
  });

  it.each(['Data', 'Data/viper.car'])('reaches only Data and the user folder from %s', async (start) => {
    const beside = texts({
      'mine.txt': 'private',
      'config/options.cfg': 'version 1\r\n',
      'LOG/log.log': 'log',
    });
    const { url, folder, post, ask, read } = await serving([...toyFiles(), ...beside], start);
    expect(await (await fetch(`${url}session.json`)).json()).toMatchObject({
      folder: join(folder, 'Data'),
      game: 'Viper Racing',
    });
    expect(await (await read('../mine.txt')).text()).toMatch(/outside the folder/);
    expect((await post('save', undefined, texts({ '../mine.txt': 'x' }))).status).toBe(422);
    expect((await ask('crash')).logs).toEqual([expect.stringContaining('LOG/log.log')]);

    const change = { kind: 'options', request: { opponents: 3 } };
    expect(await ask('apply', { change, shown: await ask('preview', change) })).toBe(true);
    expect(textAt(folder, 'config', 'options.cfg')).toContain('car_count 4');
  });

  it.each([
    ['Data/Disabled', 'Data/Disabled', '../viper.car'],
    ['Data/Disabled/a.car', 'Data/Disabled', '../viper.car'],
    ['Config', 'Config', '../Data/viper.car'],
  ])('opens no more of a game than %s', async (start, opened, gameFile) => {
    const files = [...toyFiles(), ...texts({ [`${opened}/a.car`]: 'old' })];
    const { url, folder, ask, read } = await serving(files, start);
    const session = await (await fetch(`${url}session.json`)).json();
    expect([session.folder, session.game]).toEqual([join(folder, opened), undefined]);
    expect(await (await read(gameFile)).text()).toMatch(/outside the folder/);

    await ask('save', undefined, texts({ 'a.car': 'new' }));
    expect(textAt(folder, opened, 'a.car')).toBe('new');
    expect(textAt(folder, opened, 'paddock-backups', 'a.1.car')).toBe('old');
    expect(existsSync(join(folder, 'Data', 'paddock-journal'))).toBe(false);
  });

  it.each(['.', 'Data'])('does not follow a link in place of the user folder, from %s', async (start) => {
    const { folder, outside, post, ask } = await serving(toyFiles(), start);
    linkFolder(outside, join(folder, 'Config'));
    const change = { kind: 'options', request: { opponents: 3 } };
    const shown = await ask('preview', change);
    expect(await (await post('apply', { change, shown })).text()).toMatch(/outside the folder/);
    expect(readdirSync(outside)).toEqual(['private.tex']);
  });

  it('grants nothing to a user folder that is a link from the start', async () => {
    const [game, outside] = [scratchFolder(), writeAll(scratchFolder(), texts({ 'private.tex': '' }))];
    linkFolder(outside, join(game, 'Config'));
    const { fs } = await sandboxAround(scratchFolder(), { user: [join(game, 'Config')] });
    expect(await fs.list(join(game, 'Config'))).toEqual([]);
    await expect(fs.read(join(game, 'Config', 'private.tex'))).rejects.toThrow(/outside the folder/);
  });

  it('reads only the logs of a log folder, and changes nothing there', async () => {
    const drive = writeAll(
      scratchFolder(),
      texts({ 'log.log': 'log', 'other.txt': '', 'deeper/log.log': '' }),
    );
    const { fs } = await sandboxAround(scratchFolder(), { logs: [drive] });
    expect(await fs.read(join(drive, 'log.log'))).toEqual(raw.text('log'));
    for (const attempt of [
      fs.read(join(drive, 'other.txt')),
      fs.read(join(drive, 'deeper/log.log')),
      fs.remove(join(drive, 'log.log')),
    ].map((each) => each.catch(String)))
      expect(await attempt).toMatch(/outside the folder/);
  });

  it('keeps a backup of what a save replaces, and names it', async () => {
    const { folder, post } = await serving(texts({ 'a.tex': 'old' }));
    const { notes } = await (
      await post('save', undefined, texts({ 'a.tex': 'new', 'sub/b.tex': 'b' }))
    ).json();
    expect([textAt(folder, 'a.tex'), textAt(folder, 'sub', 'b.tex')]).toEqual(['new', 'b']);
    expect(textAt(folder, 'paddock-backups', 'a.1.tex')).toBe('old');
    expect(notes).toEqual([{ code: 'file/backed-up', text: expect.stringContaining('a.1.tex') }]);
  });

  it("saves into a game through the journal, which the command's undo takes back", async () => {
    const { folder, ask } = await serving(toyFiles(), 'Data');
    const before = snapshotOnDisk(folder);
    await ask('save', undefined, texts({ 'notes.txt': 'edited' }));
    expect(textAt(folder, 'Data', 'notes.txt')).toBe('edited');
    expect(paddock(['undo', '--game', folder]).status).toBe(0);
    expect(snapshotOnDisk(folder)).toEqual(before);
  });

  it('applies only the plan that was shown', async () => {
    const { folder, ask } = await serving(toyFiles());
    const change = { kind: 'options', request: { opponents: 3 } };
    const shown = await ask('preview', change);
    mkdirSync(join(folder, 'Config'));
    writeFileSync(join(folder, 'Config', 'options.cfg'), 'version 1\r\n');
    expect(await ask('apply', { change, shown })).toBe(false);
    expect(await ask('apply', { change, shown: await ask('preview', change) })).toBe(true);
    expect(textAt(folder, 'Config', 'options.cfg')).toContain('car_count 4');
  });

  it('answers a malformed call and a taken port in plain words', async () => {
    const { url, site, folder } = await serving(texts({ 'a.tex': '' }));
    expect(await (await fetch(`${url}api/save`, { method: 'POST', body: '{' })).text()).toMatch(
      /not a request/,
    );
    await expect(serveStudio(await openWorkspace(folder), site, Number(new URL(url).port))).rejects.toThrow(
      /in use/,
    );
  });
});

describe('paddock studio', () => {
  it('prints the address of a studio on the current folder, and no more, when given no path', async () => {
    const game = writeAll(scratchFolder(), [...toyFiles(), ...texts({ 'Data/Work/a.tex': '' })]);
    const folder = realpathSync(join(game, 'Data', 'Work'));
    const child = spawn(process.execPath, [join(root, 'dist', 'cli', 'main.js'), 'studio', '--no-open'], {
      cwd: folder,
      env: { ...process.env, PADDOCK_GAME: '' },
    });
    onTestFinished(() => void child.kill());
    const url = String(await once(child.stdout, 'data')).trim();
    expect(await (await fetch(url)).text()).toContain('<title>Paddock Studio</title>');
    expect(await (await fetch(`${url}session.json`)).json()).toEqual({ folder });
    expect((await fetch(`${url}api/file?path=../viper.car`)).status).toBe(422);
  });

  it('refuses a path that does not exist, and an export over other files', () => {
    const folder = writeAll(scratchFolder(), texts({ 'mine.txt': '' }));
    expect(paddock(['studio', join(folder, 'nowhere'), '--no-open']).stderr).toMatch(
      /no such file or folder/,
    );
    expect(paddock(['studio', '--export', folder]).stderr).toMatch(/not an empty folder/);
    expect(existsSync(join(folder, 'index.html'))).toBe(false);
  });
});
