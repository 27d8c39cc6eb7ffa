import { describe, expect, it } from 'vitest';
import { planOptions } from '../../src/install/options/plan.ts';
import { readOptions } from '../../src/install/options/report.ts';
import { planPatch } from '../../src/install/patching/plan.ts';
import { expectSameBytes, raw } from '../support/bytes.js';
import { archiveOf, carOf, lines, smallGame, textureMember } from '../support/small-game.js';

const CONFIG = '/game/Config/options.cfg';

describe('options', () => {
  it('are shown and changed in spite of a damaged spare language', async () => {
    const { game, apply } = await smallGame('1.1', { 'aaa.lng': raw.text('junk') });
    const { warnings } = await apply(planOptions(game, { drivers: [{ number: 0, name: 'Ada' }] }));
    expect(warnings).toMatchObject([{ code: 'file/unreadable', text: expect.stringContaining('aaa.lng') }]);
    expect((await readOptions(game)).drivers[0].name).toBe('Ada');
  });

  it('changes only the lines that count', async () => {
    const config = (distance, mode, cars) => [
      ...[
        'version 1',
        '; é',
        '[GAME]',
        'video_mode 1',
        `ai_car_count ${cars - 1}`,
        `ai_cars ${cars - 1}`,
        `car_count ${cars}`,
      ],
      ...[
        '[gx]',
        'video mode 2',
        'draw_distance 9',
        `VIDEO_MODE ${mode}`,
        `draw_distance ${distance}`,
        'effects yes ',
      ],
    ];
    const { game, apply, read } = await smallGame('1.1', { [CONFIG]: lines(...config('0.500000', 2, 8)) });
    await apply(planOptions(game, { drawDistanceMetres: 3700, videoMode: '800 X 600', opponents: 15 }));
    expectSameBytes(read(CONFIG), lines(...config('2.000000', 3, 16)));
    expect(await readOptions(game)).toMatchObject({
      values: { drawDistanceMetres: 3700, videoMode: 3, opponents: 15 },
      defaults: { drawDistanceMetres: 1150, videoMode: 2 },
    });
  });

  it('starts options.cfg where there is none, and mends one that the game would ignore', async () => {
    for (const file of [undefined, lines('\xef\xbb\xbfversion 1')]) {
      const { game, apply, text } = await smallGame('1.1', { [CONFIG]: file });
      await apply(planOptions(game, { playerName: 'Zoë' }));
      expect(text(CONFIG)).toBe('version 1\r\n[GLOBAL]\r\nplayer_name Zoë\r\n');
    }
  });

  it.each([
    ['a comment above its version', '; mine\r\nversion 1\r\n[GX]\r\nfog no\r\n', '; mine\r\n'],
    ['lines that end in CR', 'version 1\r[GX]\rfog no\r', ''],
  ])(
    'says that the game ignores a file with %s, and mends it without losing a line',
    async (_, file, comment) => {
      const { game, apply, text } = await smallGame('1.1', { [CONFIG]: raw.text(file) });
      expect((await readOptions(game)).isIgnored).toBe(true);
      await apply(planOptions(game, { videoMode: 3 }));
      expect(text(CONFIG)).toBe(`version 1\r\n${comment}[GX]\r\nfog no\r\nvideo_mode 3\r\n`);
    },
  );

  it('leaves options.cfg alone while the game, which would overwrite it, is running', async () => {
    const isRunning = async (program) => program === '/game/Data/race.bin';
    const { game, apply } = await smallGame('1.1', {}, { isRunning });
    await expect(apply(planOptions(game, { opponents: 3 }))).rejects.toThrow(/The game is running/);
    expect((await apply(planOptions(game, { drivers: [{ number: 1, name: 'Bo' }] }))).applied).toBe(true);
  });

  it("takes the video menu from the player's engine", async () => {
    const { game, apply } = await smallGame();
    await expect(planOptions(game, { videoMode: '1280x720' })).rejects.toThrow(/4 \(1024x768\)/);
    await apply(planPatch(game, { mode: { width: 1280, height: 720 } }));
    expect((await planOptions(game, { videoMode: '1280x720' })).title).toMatch(/video mode 4/);
  });

  it('renames a driver in one group or in all', async () => {
    const { game, apply } = await smallGame();
    await apply(
      planOptions(game, {
        drivers: [
          { number: 1, name: 'A longer one' },
          { group: 'easy', number: 2, name: 'Bo' },
        ],
      }),
    );
    expect((await readOptions(game)).drivers.filter(({ name }) => !/^[EIH] \d$/.test(name))).toEqual([
      { group: 'Easy', number: 1, name: 'A longer one' },
      { group: 'Easy', number: 2, name: 'Bo' },
      { group: 'Hard', number: 1, name: 'A longer one' },
      { group: 'Intermediate', number: 1, name: 'A longer one' },
    ]);
  });

  it.each([
    [{ drivers: [{ number: 1, name: 'Thirteen long' }] }, /1 to 12 characters/],
    [{ drivers: [{ number: 1, name: '車' }] }, /cannot store/],
    [
      { drivers: [{ group: 'Hard', number: 7, name: 'Bo' }] },
      /no driver Hard:7.*Easy, Hard and Intermediate/,
    ],
    [{ opponents: 16 }, /0 to 15/],
    [{ drawDistanceMetres: 100 }, /300 to/],
  ])('refuses %j', async (request, message) => {
    const { game, apply } = await smallGame();
    await expect(apply(planOptions(game, request))).rejects.toThrow(message);
  });

  it('lifts black in opaque textures alone, and in add-ons only when asked', async () => {
    const textures = (a, b) => [
      textureMember('a.tex', 0, a, b, 1, 0x21),
      textureMember('keyed.tex', 1, 0, 0x20),
      textureMember('alpha.tex', 2, 0),
    ];
    const [black, lifted] = [textures(0, 0x20), textures(0x40, 0x40)];
    const { game, apply, read } = await smallGame('1.1', {
      'race.res': archiveOf(...black),
      'cobra.car': carOf('cobra', ...black),
    });
    expect((await apply(planOptions(game, { liftBlack: 'stock' }))).effects).toEqual([
      { path: 'race.res', action: 'change', why: 'lift 2 black texels' },
    ]);
    expectSameBytes(read('race.res'), archiveOf(...lifted));
    await apply(planOptions(game, { liftBlack: 'all' }));
    expectSameBytes(read('cobra.car'), carOf('cobra', ...lifted));
  });
});
