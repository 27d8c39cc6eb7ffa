import { describe, expect, test } from 'vitest';
import { listener } from '../support/reporter.js';
import { checkFile, assertValid } from '../../src/check/check.ts';
import { families } from '../../src/check/rules/index.ts';
import { setupFormat } from '../../src/formats/viper/setup.ts';
import { carFile } from '../pod/block-files.js';
import { errorFrom } from '../support/bytes.js';
import { brokenFiles } from './broken/index.js';
import { car, codesOf, track } from './good.js';

describe('a good file broken in one way', () => {
  test('has no finding before it is broken', () => {
    expect([...checkFile(track()), ...checkFile(car())]).toEqual([]);
  });

  test.each(brokenFiles)('gives $code', ({ code, file, also }) => {
    expect(codesOf(checkFile(file())).filter((found) => !also.includes(found))).toEqual([code]);
  });

  test('exists for every rule, and no two rules share a code', () => {
    const codes = [...families.flatMap(({ rules }) => Object.keys(rules)), 'file/unreadable', 'file/unknown'];
    expect(brokenFiles.map(({ code }) => code).sort()).toEqual(codes.sort());
  });
});

describe('what shipped files and working add-ons do', () => {
  const eachNode = (member, fields) =>
    track().edit(member, ({ nodes }) => nodes.forEach((node) => Object.assign(node, fields(node))));
  const unit = ({ tangentX, tangentZ }) => {
    const size = Math.hypot(tangentX, tangentZ);
    return { tangentX: tangentX / size, tangentZ: tangentZ / size };
  };
  const cases = {
    'NaN curvature': () => eachNode('default.ili', () => ({ curvature: NaN })),
    'unit tangents': () => eachNode('default.ili', unit),
    'stale triangles beside children': () =>
      track().edit('track.bpp', ({ nodes }) =>
        nodes.less.forEach((child, i) => child !== -1 && (nodes.lessTriangle[i] = 1e7)),
      ),
    'a mirrored box': () =>
      track().edit('track.sol', ({ solids }) =>
        solids.forEach(({ axes }) => (axes[0] = axes[0].map((value) => -value))),
      ),
    'junk in the padding of small levels': () =>
      track().edit('lawn.tex', ({ texels }) => texels.fill(0, 1, 16)),
    'a preload end that is too large': () => track().header({ preloadSlack: 12 }),
    'a mesh of version 0': () => track().set('cone.mod', { version: 0 }),
    'camera types in capitals': () => track().edit('camera.tab', ({ rows }) => (rows[1][0] = 'PAN_ZOOM')),
    'a file name in capitals': () => car().named('COMET.CAR'),
    'a spring range that starts at 0': () => car().edit('comet.cf', { fsprings1: 0 }),
    "a track's own set-up": () => track().add(setupFormat.toMember('default.ccs', track().read('aidef.ccs'))),
  };
  test.each(Object.keys(cases))('is no finding: %s', (name) => {
    expect(checkFile(cases[name]())).toEqual([]);
  });
});

test('a road that is dirt all the way round is an error whose remedy keeps the look', () => {
  const dirt = track().edit('track.bpp', ({ triangles }) => triangles.surfaces.fill(20));
  const findings = checkFile(dirt);
  expect(codesOf(findings)).toEqual(['ai/line-off-road', 'grid/off-road', 'reset/off-road']);
  for (const { remedy } of findings) expect(remedy).toContain('can keep its texture');
});

test.each([
  [-5, 900, []],
  [900, 100, ['graphics/empty-band', 'scenery/invisible-boundary', 'scenery/road-invisible']],
])('a track under a band from %d to %d m gives %j', (near, far, codes) => {
  const mod = track().edit('track.grf', ({ nodes }) => {
    nodes[0] = { kind: 'band', centre: [0, 0, 0], near, far, sibling: -1, child: nodes.push(nodes[0]) - 1 };
  });
  expect(codesOf(checkFile(mod))).toEqual(codes);
});

describe('another form of a fault', () => {
  const turnOver = ({ faces }) => faces?.indices.reverse();
  test.each([
    [
      'scenery/road-invisible',
      'faces that point down',
      () => track().edit('track.grf', ({ nodes }) => nodes.forEach(turnOver)),
    ],
    [
      'line/bad-node',
      'a repeated node',
      () => track().edit('default.ili', ({ nodes }) => nodes.push(nodes[0])),
    ],
    [
      'ai/no-speed',
      'speeds of NaN',
      () => track().edit('default.ili', ({ nodes }) => nodes.forEach((node) => (node.speed = NaN))),
    ],
    [
      'line/too-many-sectors',
      'five sectors',
      () =>
        track()
          .edit('track.ild', ({ nodes }) =>
            nodes.slice(1).forEach((node, i) => (node.sector = Math.min(5, 2 + i))),
          )
          .named('lines.res'),
    ],
    [
      'member/duplicate',
      'a broken twin that the game never reads',
      () => track().add({ ...track().member('track.bsp'), version: 9 }),
    ],
    [
      'member/passed-over',
      'a line with another header, cut short',
      () => track().set('rdefault.ili', { payload: new Uint8Array(20) }),
    ],
    [
      'line/sectors',
      'one sector in dlatlong.ili',
      () =>
        track()
          .edit('track.ild', ({ nodes }) => nodes.forEach((node) => (node.sector = 1)))
          .set('track.ild', { name: 'dlatlong.ili' }),
    ],
    [
      'camera/unknown-type',
      'spaces round the type',
      () => track().edit('camera.tab', ({ rows }) => (rows[1][0] = ' pan ')),
    ],
    ['physics/divisor', 'springs of 0', () => car().edit('comet.cf', { fsprings1: 0, fsprings2: 0 })],
    ...['rpmOff', 'referenceRpm'].map((field) => [
      'bands/order',
      `an infinite ${field}`,
      () => car().edit('comete.ens', ({ bands }) => (bands[1][field] = Infinity)),
    ]),
    [
      'pod/default-setup',
      'too many points once a negative value is raised to 0',
      () => ({ name: 'A.BV4', bytes: carFile({ setup: [100, 100, 100, 100, -100] }) }),
    ],
    ['car/member-missing', 'no needle', () => car().remove('needle.mod')],
  ])('gives %s: %s', (code, _, make) => {
    expect(codesOf(checkFile(make()))).toEqual([code]);
  });
});

describe('a finding', () => {
  test('names the member, the field and the place in the world, and counts repeats', () => {
    const mod = track().edit('track.ild', ({ nodes }) =>
      nodes.slice(3, 33).forEach((node) => (node.width = -1)),
    );
    const { x, z } = mod.read('track.ild').nodes[3];
    const [finding, ...rest] = checkFile(mod);
    expect(finding).toMatchObject({
      code: 'line/corridor-negative',
      severity: 'error',
      file: 'oval.tra',
      member: 'track.ild',
      field: 'nodes[3].width',
      position: [x, 0, z],
      evidence: 'reported',
      fix: 'safe',
      count: 30,
    });
    expect([finding.others.length, finding.others[0].field, rest]).toEqual([20, 'nodes[4].width', []]);
  });

  test('in one member does not hide those in others', () => {
    const mod = track()
      .set('track.grf', { payload: new Uint8Array(5) })
      .remove('track.bsp');
    expect(codesOf(checkFile(mod))).toEqual(['file/unreadable', 'track/world-plane-missing']);
  });

  test('about a renamed car comes with the faults that it would still have', () => {
    expect(codesOf(checkFile(car().remove('comet3.mod').named('meteor.car')))).toEqual([
      'car/member-missing',
      'car/renamed',
    ]);
  });
});

describe("the builders' gate", () => {
  test('passes warnings on', () => {
    const reporter = listener();
    assertValid(track().remove('aidef.ccs'), reporter);
    expect(reporter.warnings).toEqual([expect.stringMatching(/^aidef.ccs: .*\[track\/ai-setup-missing\]$/)]);
  });

  test('refuses an error, with its place and remedy', () => {
    const { place, remedy } = errorFrom(() => assertValid(car().edit('comet.cf', { mass: 0 }), {}));
    expect(place).toMatchObject({ member: 'comet.cf', field: 'mass' });
    expect(remedy).toContain('paddock car set');
  });
});
