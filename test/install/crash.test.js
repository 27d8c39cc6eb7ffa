import { describe, expect, it } from 'vitest';
import { standInEngine } from '../../scripts/stand-in/engine.js';
import { explainCrash } from '../../src/crash/explain.ts';
import { findLogs } from '../../src/crash/find-logs.ts';
import { rebuildEngine } from '../../src/patches/rebuild.ts';
import { raw } from '../support/bytes.js';
import { archiveOf, carOf, lines, meshMember, smallGame, textureMember } from '../support/small-game.js';

const RULE = '='.repeat(40);
const start = [RULE, 'v1.0', RULE, 'No mapfile present\0', 'vid: 16 meg card (reported:4095.937500)'];
const hex8 = (address) => address.toString(16).padStart(8, '0');
const panic = (text) => [RULE, `Panic : ${text}`, RULE];
const exception = (address, name = 'ACCESS_VIOLATION', task = 'BGTask') =>
  `EXCEPTION: Task "${task}" @ ${hex8(address)} : EXCEPTION_${name}`;
const dump = (address, ...callers) => [
  'NON-DEBUG',
  '( 00415f00 , none , my_handler )',
  `( ${hex8(address)} , EXCEPTION_ACCESS_VIOLATION , ? )`,
  ...callers.map((caller) => `( ${hex8(caller)}, call-stack , ? )`),
];

const explain = (texts, game) => explainCrash([{ name: 'log.log', bytes: lines(...start, ...texts) }], game);
const codesOf = ({ causes }) => causes.map(({ code }) => code);

describe('explaining a crash', () => {
  it.each([
    ['a terminal', (line) => `\x1b[1;31m${line}\x1b[0m`],
    ['a mail', (line) => `> > ${line}`],
    ['a forum', (line) => `[code]${line}`],
    ['a debugger', (line) => `[21:04:33.120] ${line}`],
  ])('finds the panic in a log that has been through %s', async (_, mark) => {
    const report = await explain(panic("Couldn't find sound cobrai.sfx").map(mark));
    expect(report).toMatchObject({ kind: 'panic', causes: [{ code: 'sound-missing' }] });
  });

  it.each([
    ['video-memory', ['vid: 0 meg card', 'unsupported: 0 megs of vram']],
    ['base-mode-missing', ['ERROR : video card cannot do 640x480x16!']],
    ['mode-too-wide', ['create device', 'DDERR_INVALIDOBJECT']],
    ['launcher-directx', ['This game requires DirectX 5 or 6']],
    ['no-3d-driver', ["Can't find IDirect3D2"]],
    ['mode-refused', ['try triple buffer', 'Unable to create surface(s)', 'Unable to create surface(s)']],
    ['folder-name', ["Game not installed properly--can't find registry information"]],
    ['options-def', panic("Can't load options.def")],
    ['options-version', ['Config\\options.cfg: Wrong version']],
    ['user-folder', ["Couldn't make options file: C:\\x\\options.cfg"]],
    ['setups-folder', ["Can't create setup file"]],
    ['module-assert', panic('"<main>" called module mouse owned by "(null)"')],
    ['module-ended', ['Hang! Task "BGTask" called module "sound" after module ended.']],
    [
      'mesh-missing',
      ['ResourceGet("cobra0.mod") returning NULL!', ...panic("Couldn't load ModelInfo cobra0.mod")],
    ],
    ['sound-missing', panic("Couldn't find sound cobrai.sfx")],
    ['member-missing', ['ResourceGet("road1.tex") returning NULL!', exception(0x440000)]],
    ['member-type', panic('ResourceGet("a.mod"): Expected type 0x4d494e46, got type 0x54455820')],
    ['archive-missing', panic('Can\'t load resource set "dundas.trk"')],
    ['lod-table-missing', panic("Can't load LOD table cobraL.tab")],
    ['texture-format', panic('tmap: unknown texture format')],
    ['texture-wrap', ['ASSERTION FAILURE: unknown wrap mode']],
    ['texture-size', panic("get_mip_level: can't handle this size dest: 512")],
    ['too-many-textures', panic('out of texture cache entries')],
    ['pool-full', panic('out of memory in pool(surf info)')],
    ['too-many-files', panic('increase MAX_FILES')],
    ['too-many-opponents', panic('AIGetCarForDriver: No car for driver 16')],
    ['wobble-id', panic('wrong facing id')],
    ['camera-type', panic('Unknown camera type zoom')],
    [
      'benchmark',
      [
        'Bad replay version (idx calculation method changed)',
        '"Viper0.mod" still used by 8',
        exception(0x440000),
      ],
    ],
    ['physics-hang', panic('Physics has not dropped off a packet in 15 seconds')],
    ['memory-leak', panic('Memory still allocated: 4096 bytes')],
    ['out-of-memory', ['HeapAlloc fails!  Cannot allocate -5 bytes! (tex)', exception(0x440000)]],
    ['path-too-long', panic("Someone LogReport'd a message that was too long!")],
    ['unknown', [exception(0, 'ACCESS_VIOLATION', '<main>')]],
    ['edge-tables', [exception(0x4e, 'ACCESS_VIOLATION', '<main>'), "trace: Can't find 0x4e in mapfile"]],
    ['panic-elsewhere', dump(0x416049)],
    ['bead-lost', [exception(0x421883)]],
    ['origin-unclaimed', [...dump(0x422000), 'trace: byte 0x40 of "?update@CenterLine@@QAEXXZ"']],
    ['vertex-buffer', [exception(0x4576be)]],
    ['divide-by-zero', [exception(0x440000, 'FLT_DIVIDE_BY_ZERO')]],
    [
      'ball-at-rest',
      [exception(0x440000, 'FLT_DIVIDE_BY_ZERO'), 'trace: byte 0x9 of "?CollideGround@SphereVolume@@UAEXXZ"'],
    ],
    ['unknown', [exception(0x440000, 'FLT_DIVIDE_BY_ZERO', '<main>')]],
  ])('knows %s', async (code, texts) => {
    expect(codesOf(await explain(texts))).toEqual([code]);
  });

  it('blames nothing harmless', async () => {
    const harmless = [
      ...[
        'try triple buffer',
        'Unable to create surface(s)',
        'DDERR_WRONGMODE',
        'DDERR_INVALIDOBJECT',
        'Max alloc: 900K',
      ],
      ...[
        'ResourceGet("viper3.tex") returning NULL!',
        'tex not found: viper3.tex',
        "Couldn't open options file: x",
      ],
    ];
    expect(await explain(harmless)).toMatchObject({ kind: 'none', causes: [] });
  });

  it("explains a panic by its text, not by the fault that ends it, with frames from both of 1.0's files", async () => {
    const traces = ['_abend', '_LogPanic', '?Load@Car@@QAEXXZ'].map(
      (name) => `trace: byte 0x1f of "${name}"`,
    );
    const report = await explainCrash([
      { name: 'except.log', bytes: raw.text(dump(0x416049, 0x416100, 0x430010).join('\n')) },
      { name: 'log.log', bytes: lines(...start, ...panic('increase MAX_FILES'), ...traces) },
    ]);
    expect(report).toMatchObject({
      kind: 'panic',
      frames: [{ address: '00430010', name: 'Car::Load', offset: 0x1f }],
    });
    expect(codesOf(report)).toEqual(['too-many-files']);
  });

  it.each([
    ['1.0', 0x43, ['IdealLine::advance_bead', 'update_car_info']],
    ['1.1', 0x25, ['advance_bead', 'sub_00401010']],
  ])("names frames from the player's own %s, and the add-on track", async (build, offset, names) => {
    const { labels } = standInEngine(build);
    const { game } = await smallGame(build, { 'dundas.trk': archiveOf(), 'dundas_AS_Spa.btr': raw.zeros(1) });
    const report = await explain(dump(labels.advanceBead + offset, labels.updateCar + 5), game);
    expect(report.frames).toMatchObject([
      { name: names[0], offset },
      { name: names[1], offset: 5 },
    ]);
    expect(report.causes).toMatchObject([
      { code: 'bead-lost', suspects: [{ file: 'dundas.trk', mod: 'Spa' }] },
    ]);
  });

  it("does not read one build's address into another", async () => {
    expect(codesOf(await explain([exception(0x421883)], (await smallGame('1.1')).game))).toEqual(['unknown']);
  });

  it("does not name frames from an engine that the log's banner rules out", async () => {
    const { game } = await smallGame('1.1');
    const texts = ['Oct 21 1998 08:49:56 NON-DEBUG MSVC-4.0', ...dump(0x401015)];
    expect((await explain(texts, game)).frames).toEqual([{ address: '00401015' }]);
  });

  it('finds the car behind a missing member, and the mesh behind an unknown fault', async () => {
    const { game } = await smallGame('1.1', {
      'COBRA.CAR': carOf('shelby'),
      'big.car': carOf('big', meshMember('big1.mod', 1500)),
    });
    expect(
      (await explain(panic("Couldn't load ModelInfo cobra0.mod"), game)).causes[0].suspects,
    ).toMatchObject([{ file: 'COBRA.CAR' }]);
    expect((await explain([exception(0x440000)], game)).causes).toMatchObject([
      { code: 'vertex-buffer', suspects: [{ file: 'big.car' }] },
    ]);
  });

  it('does not blame tall screens without one, or advise a repair that the engine has', async () => {
    const tall = rebuildEngine(standInEngine().bytes, { mode: { width: 1920, height: 1080 } });
    const texts = [exception(0x4e, 'ACCESS_VIOLATION', '<main>')];
    expect(codesOf(await explain(texts, (await smallGame()).game))).toEqual(['unknown']);
    const report = await explain(texts, (await smallGame('1.1', { 'race.bin': tall })).game);
    expect(codesOf(report)).toEqual(['unknown']);
    expect(report.notes[0].code).toBe('crash/already-repaired');
  });

  it('names only the add-ons whose faults fit the message', async () => {
    const textures = Array.from({ length: 100 }, (_, index) => textureMember(`t${index}.tex`, 0));
    const { game } = await smallGame('1.1', {
      'cobra.car': carOf('shelby'),
      'big.car': carOf('big', ...textures),
    });
    const suspectsFor = async (text) => (await explain(panic(text), game)).causes[0].suspects;
    expect(await suspectsFor('Out of texture cache entries')).toMatchObject([{ file: 'big.car' }]);
    expect(await suspectsFor('unknown wrap mode')).toEqual([]);
  });

  it('reads a log as an editor or a forum may have saved it, and refuses other files', async () => {
    const text = `\ufeff${panic('Can’t\u00a0load resource set “a.trk”').join('\n  ')}`;
    for (const encoding of ['utf8', 'utf16le']) {
      expect(codesOf(await explainCrash([{ name: 'a.txt', bytes: Buffer.from(text, encoding) }]))).toEqual([
        'archive-missing',
      ]);
    }
    await expect(explainCrash([{ name: 'race.bin', bytes: standInEngine().bytes }])).rejects.toThrow(
      /not a log/,
    );
  });

  it('takes both logs of the newest run', async () => {
    const files = Object.fromEntries(
      ['/game/log/log.log', '/c/LOG.LOG', '/c/except.log'].map((path) => [path, lines('x')]),
    );
    const { game, fs } = await smallGame('1.1', files, { windows: { driveC: '/c' } });
    const { stat } = fs;
    fs.stat = async (path) => (path === '/c/LOG.LOG' ? { ...(await stat(path)), modified: 9 } : stat(path));
    expect((await findLogs(game)).map(({ name }) => name)).toEqual(['/c/LOG.LOG', '/c/except.log']);
    await expect(findLogs((await smallGame()).game)).rejects.toThrow(/no log in/);
  });

  it('undecorates names', async () => {
    const symbols = ['??0Car@@QAE@XZ', '??1Car@@UAE@XZ', '_WinMain@16', 'sub_00401000'];
    const { frames } = await explain(symbols.map((symbol) => `trace: byte 0x1 of "${symbol}"`));
    expect(frames.map(({ name }) => name)).toEqual(['Car::Car', 'Car::~Car', 'WinMain', 'sub_00401000']);
  });
});
