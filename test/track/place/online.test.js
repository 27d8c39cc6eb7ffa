// Every request here goes to a server that the test starts on this machine.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../../scripts/setup.js';
import { inputAmong } from '../../../src/base/files.ts';
import { decodeText } from '../../../src/base/text.ts';
import { newTrack } from '../../../src/jobs/new-track.ts';
import { release } from '../../../src/jobs/release.ts';
import { savePlace, withFetchedPlace } from '../../../src/node/online/prepare.ts';
import { openWorkspace } from '../../../src/node/studio/workspace.ts';
import { readProject } from '../../../src/track/project/schema.ts';
import { folderWith } from '../../support/folder.js';
import {
  CENTRE,
  OVAL,
  SEASIDE,
  degreesOf,
  elementsOf,
  metresOf,
  ovalWays,
  overpassFile,
  terrainTile,
} from '../../support/places.js';
import { listener } from '../../support/reporter.js';
import { bytesAt, paddock, scratchFolder } from '../../support/run.js';

const LOG = ['lon,lat', ...OVAL.map((place) => Object.values(degreesOf(place)).join())].join('\n');
const CIRCUITS = SEASIDE.filter(({ type, id }) => type !== 'way' || id <= 3);
const hillside = (lon, lat) => 20 + 0.05 * metresOf(lon, lat)[1];

/** `map` and `tile` may give a status or a body in place of the right answer, or `hang`. */
async function mockServers({ map = () => {}, tile = () => {} } = {}) {
  const seen = { queries: [], tiles: [], agents: new Set(), mostAtOnce: 0 };
  let open = 0;
  const server = createServer(async (request, response) => {
    seen.agents.add(request.headers['user-agent']);
    seen.mostAtOnce = Math.max(seen.mostAtOnce, ++open);
    const query = new URLSearchParams(await text(request)).get('data');
    const place = request.url.match(/\d+/g)?.map(Number);
    const answer = query
      ? (map(seen.queries.push(query)) ?? overpassFile(query.includes('building') ? SEASIDE : CIRCUITS).bytes)
      : (tile(seen.tiles.push(place), place) ?? terrainTile(...place, hillside));
    open--;
    if (typeof answer === 'number') response.writeHead(answer).end('<Error/>');
    else if (answer !== 'hang') response.end(answer);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => (server.closeAllConnections(), server.close());
  onTestFinished(stop);
  const address = `http://127.0.0.1:${server.address().port}`;
  const timing = { silenceSeconds: 20, waitSeconds: 0.01 };
  return {
    seen,
    stop,
    servers: { mapServer: `${address}/api`, elevationServer: `${address}/{z}/{x}/{y}.png`, timing },
  };
}

function fetching(servers, folder = folderWith({ 'lap.csv': LOG })) {
  const reporter = { ...listener(), steps: [], step: (step) => reporter.steps.push(step) };
  const saved = () => readdirSync(folder, { recursive: true }).filter((name) => /\.(json|png)$/.test(name));
  return { folder, reporter, saved, done: savePlace(join(folder, 'lap.csv'), {}, servers, reporter) };
}

describe('fetching a place', () => {
  test('asks by name, one request at a time, and never twice', async () => {
    const { seen, servers } = await mockServers();
    const { folder, done, saved, reporter } = fetching(servers);
    await done;
    expect(seen.queries).toEqual([
      expect.stringMatching(
        /^\[out:json\]\[timeout:90\]\[bbox:49\.98\d+,7\.46\d+,50\.01\d+,7\.53\d+\];.*out geom;$/,
      ),
    ]);
    expect(seen).toMatchObject({ mostAtOnce: 1, agents: new Set([expect.stringMatching(/^Paddock/)]) });
    expect(seen.tiles).toContainEqual([13, 4266, 2778]);
    expect(reporter.steps).toContain(`Fetching heights, 2 of ${seen.tiles.length}`);
    await fetching(servers, folder).done;
    expect(seen.queries.length + seen.tiles.length).toBe(saved().length);
  });

  test('serves the studio, which cannot name a server, and writes nothing', async () => {
    const [{ seen, servers }, other] = [await mockServers(), await mockServers()];
    const folder = scratchFolder();
    const { service } = await openWorkspace(folder, servers);
    const { name, base64 } = await service.circuitsAt(Object.values(degreesOf([0, 0])), [], listener());
    const circuit = [{ name, bytes: Buffer.from(base64, 'base64') }];
    const [map, ...tiles] = await service.fetchPlace(other.servers, circuit, listener());
    expect(atob(map.base64)).toContain('"building"');
    expect(tiles).toHaveLength(seen.tiles.length);
    expect(await service.fetchPlace({ map: 'a', elevation: 'b' }, circuit, listener())).toEqual([]);
    expect([other.seen.agents.size, readdirSync(folder)]).toEqual([0, []]);
  });

  test('waits after a 429, and asks for less time after a 504', async () => {
    const { seen, servers } = await mockServers({ map: (count) => [429, 504][count - 1] });
    const { done, reporter } = fetching(servers);
    await done;
    expect(seen.queries.map((query) => /timeout:(\d+)/.exec(query)[1])).toEqual(['90', '60', '30']);
    expect(reporter.steps).toContain('The map server is busy (429); waiting 0.01 s');
  });

  test.each([
    ['stays busy', 429, /too busy \(429\).*--map-server/],
    ['refuses', 406, /refused the request \(406\)/],
    [
      'fails inside a 200',
      overpassFile(SEASIDE, { remark: 'runtime error: Query timed out' }).bytes,
      /did not finish.*timed out/,
    ],
    ['sends a page', '<html>Log in</html>', /not a map/],
    ['hangs', 'hang', /sent nothing for 0.2 s/],
  ])('saves nothing when the map server %s', async (_, answer, message) => {
    const { servers } = await mockServers({ map: () => answer });
    if (answer === 'hang') servers.timing.silenceSeconds = 0.2;
    const { done, saved } = fetching(servers);
    await expect(done).rejects.toThrow(message);
    expect(saved()).toEqual([]);
  });

  test('says so when there is no network', async () => {
    const { servers, stop } = await mockServers();
    await once(stop(), 'close');
    await expect(fetching(servers).done).rejects.toThrow(/cannot be reached.*Check your connection/);
  });

  test('takes a coarser tile for a missing one, and warns when there is none', async () => {
    const coarser = fetching(
      (await mockServers({ tile: (count) => (count === 1 ? 403 : undefined) })).servers,
    );
    await coarser.done;
    expect(coarser.saved().filter((name) => name.includes('terrarium-12'))).toHaveLength(1);
    const none = fetching((await mockServers({ tile: (count) => (count <= 3 ? 404 : undefined) })).servers);
    await none.done;
    expect(none.reporter.warnings).toEqual([expect.stringMatching(/lacks 1 tile/)]);
  });

  test.each([
    [404, /no heights for this place/],
    ['<Error>AccessDenied</Error>', /not a tile/],
  ])('keeps only the map when every tile is %s', async (answer, message) => {
    const { done, saved } = fetching((await mockServers({ tile: () => answer })).servers);
    await expect(done).rejects.toThrow(message);
    expect(saved()).toEqual([join('lap.place', 'map.osm.json')]);
  });
});

describe('finding the circuit at a place', () => {
  const here = [CENTRE.lon, CENTRE.lat];

  test('takes the nearest, into a project that names what was fetched', async () => {
    const far = [[...OVAL, OVAL[0]].map(([x, z]) => [2 * x + 5000, 2 * z]), { highway: 'raceway' }];
    const { servers } = await mockServers({
      map: (count) => (count === 1 ? overpassFile(elementsOf([far, ...ovalWays()])).bytes : undefined),
    });
    const [file, , ...copies] = await newTrack({
      title: 'Bay',
      from: await withFetchedPlace(here, {}, servers, listener()),
    });
    const { points, map, elevation } = readProject(file.bytes);
    expect([map, ...elevation]).toEqual(copies.map(({ name }) => name));
    expect(Math.max(...points.map(({ height }) => height))).toBeCloseTo(23, 0);
  });

  test('says when there is none', async () => {
    const { servers } = await mockServers({ map: () => overpassFile([]).bytes });
    await expect(withFetchedPlace(here, {}, servers, listener())).rejects.toThrow(/no circuit within 7 km/);
  });

  test('the command builds it, builds the same bytes offline, and a release credits the data', async () => {
    const { servers, stop } = await mockServers();
    const cwd = scratchFolder();
    const flags = [
      '--at',
      '50,0; 7,5',
      '--map-server',
      servers.mapServer,
      '--elevation-server',
      servers.elevationServer,
    ];
    await promisify(execFile)(
      process.execPath,
      [join(root, 'dist', 'cli', 'main.js'), 'track', 'build', '-o', 'bay', ...flags],
      { cwd },
    );
    stop();
    expect(paddock(['track', 'build', 'bay.osm.json', '-o', 'again'], { cwd }).stderr).toMatch(
      /Used the map and heights saved in bay.place/,
    );
    expect(Buffer.compare(bytesAt(cwd, 'again.tra'), bytesAt(cwd, 'bay.tra'))).toBe(0);
    const { files } = await release(inputAmong({ name: 'bay.tra', bytes: bytesAt(cwd, 'bay.tra') }));
    const readme = decodeText(files.at(-1).bytes);
    expect(readme).toMatch(
      /© OpenStreetMap contributors, ODbL.*openstreetmap.org\/copyright.*Terrain Tiles/s,
    );
    expect(readme).not.toMatch(/SRTM/);
  });
});
