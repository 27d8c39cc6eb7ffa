// A round trip cannot show a field read from the wrong place, so these check values in the samples.
import { describe, expect, it } from 'vitest';
import { detectFormat } from '../../src/formats/registry.ts';
import { archiveFormat, newArchive, newMember } from '../../src/formats/viper/archive.ts';
import { careerFormat } from '../../src/formats/viper/career.ts';
import { engineSoundFormat, newEngineSound } from '../../src/formats/viper/engine-sound.ts';
import { graphicsFormat } from '../../src/formats/viper/graphics.ts';
import { newSoundEffect, soundFormat } from '../../src/formats/viper/sound.ts';
import { levelPlace } from '../../src/formats/viper/texture.ts';
import { upgradesFormat } from '../../src/formats/viper/upgrades.ts';
import { standardWorldPlane, worldPlaneFormat } from '../../src/formats/viper/world-plane.ts';
import { enveloped, errorFrom, expectSameBytes, raw } from '../support/bytes.js';
import * as sample from './samples/viper.js';

function read(bytes) {
  const value = detectFormat({ name: 'file', bytes }).read(bytes);
  return value.content ?? value;
}

describe('archives', () => {
  it('lays a new one out with the textures after the preloaded part', () => {
    const members = [
      newMember('b.tex', ' XET', 3, raw.u8(0xdd, 0xee)),
      newMember('a.tab', 'BATS', 0, raw.u8(0xaa, 0xbb, 0xcc)),
    ];
    expectSameBytes(archiveFormat.write(newArchive(members)), sample.splitArchive);
  });

  it('names the member that is cut short', () => {
    const { place } = errorFrom(() => archiveFormat.read(sample.splitArchive.slice(0, -1)));
    expect(place).toEqual({ member: 'b.tex', field: 'payload', offset: 0x6b });
  });

  it('refuses a count that the file cannot hold', () => {
    const { place, problem } = errorFrom(() =>
      archiveFormat.read(raw.join(raw.text('0TSR'), raw.u32(2 ** 31, 0, 16))),
    );
    expect(place).toEqual({ field: 'entries', offset: 16 });
    expect(problem).toMatch(/2147483648.*does not fit/);
  });
});

describe('pictures and sounds', () => {
  it('finds texture levels where the game does', () => {
    const offsets = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((level) => 12 + 2 * levelPlace(level).start);
    expect(offsets).toEqual([0x0c, 0x2c, 0x4c, 0x6c, 0xec, 0x2ec, 0xaec, 0x2aec, 0xaaec]);
  });

  it('reads both halves of a dual texture', () => {
    expect(read(sample.dualTexture)).toMatchObject({
      format: 3,
      wrap: 2,
      colourKey: 0x8410,
      alphaHalf: { format: 4, levelCount: 5 },
    });
  });

  it('reads a stamp alike in both its forms', () => {
    expect(read(sample.looseStamp)).toEqual(read(sample.stamp));
    expect(read(sample.stamp)).toMatchObject({ width: 5, height: 3, rowOffsets: Uint32Array.of(0, 5, 6) });
  });

  it('reads a canvas with padded rows', () => {
    expect(read(sample.canvas)).toMatchObject({
      format: 5,
      width: 2,
      height: 3,
      pitch: 12,
      clip: [0, 0, 2, 3],
    });
  });

  it('keeps a sound apart from its tail', () => {
    const { samples, tail, sampleRate } = read(sample.sound);
    expect([[...samples], tail.length, sampleRate]).toEqual([[1000, -1000, 7], 4096, 44_100]);
  });

  it("repeats a loop's start in its tail", () => {
    const header = raw.join(raw.u32(4), raw.u16(1, 1), raw.u32(22_050, 44_100), raw.u16(2, 16, 0));
    const expected = enveloped('0XFS', 1, header, raw.u16(...Array(1025).fill([5, 6]).flat()));
    expectSameBytes(soundFormat.toFile(newSoundEffect(Int16Array.of(5, 6), { loops: true })), expected);
  });
});

describe('cars', () => {
  it('reads each physics field from its offset', () => {
    // prettier-ignore
    expect(read(sample.physics)).toMatchObject({
      mass: 0, rtrack: 0x1c, rground_clearance1: 0x28, power_max: 0x38, fuel_capacity: 0x5c, power_add1: 0x78,
      mass_add8: 0xc4, torque_balance: 0xd0, rdiff_stiff: 0xd8, gear_ratio1: 0xe8, num_gears: 6, rsprings1: 0x110,
      frebound1: 0x11c, rtoe1: 0x138, fsway2: 0x154, fcamber2: 0x15c, caster: 0x16c, rbump_camber: 0x17c,
      ftoe_compliance: 0x188, cm_height: 0x198, rtyre_width: 0x1ac, rgrip_scale: 0x1bc, rbrake1: 0x1cc,
      fbrake2: 0x1d0, frontal_area: 0x1e0, rear_lift: 0x1fc, fspoiler2: 0x208, rspoiler_downforce: 0x224,
    });
  });

  it('reads set-ups', () => {
    const shared = {
      brakeBias: 8,
      rearRebound: 0x28,
      frontSway: 0x30,
      rearSpoiler: 0x4c,
      fuelLoad: 0x74,
      wheelLock: 0x88,
    };
    expect(read(sample.setup)).toMatchObject({ ...shared, aeroKit: 2 });
    expect(read(sample.savedSetup)).toMatchObject({ ...shared, description: 'Wet' });
  });

  it('reads engine bands, and pads new ones to the shipped size', () => {
    const [, band] = read(sample.engineSound).bands;
    expect(band).toEqual({
      referenceRpm: 0,
      lowVolume: 4,
      highVolume: 8,
      rpmOn: 12,
      rpmFull: 16,
      rpmPeak: 20,
      rpmOff: 24,
    });
    expect(engineSoundFormat.toFile(newEngineSound([band]))).toHaveLength(20 + 228);
  });

  it('reads a tyre', () => {
    const { friction, cornering, ...tyre } = read(sample.tyre);
    expect(tyre).toMatchObject({ label: 'Slick', referenceWidth: 0x20, mass: 0x2c, bestCamber: 0x70 });
    expect([friction[0], cornering[1]]).toEqual([
      { load: 0x44, coefficient: 0x48 },
      { load: 0x5c, stiffness: 0x60 },
    ]);
  });

  it('names the physics field that each upgrade changes, wherever its record lies', () => {
    const changes = [
      { field: 'power_add1', value: 25 },
      { field: 'num_gears', value: 7 },
      { field: 0x301, value: NaN },
    ];
    expect(read(sample.upgrades).upgrades[1]).toMatchObject({ name: 'Turbo', price: 900, changes });
    expect(read(sample.shuffledUpgrades).upgrades.map(({ name }) => name)).toEqual(['StockSetup', 'Turbo']);
  });

  it('moves later upgrades along when one grows', () => {
    const value = read(sample.upgrades);
    value.upgrades[0].changes.push({ field: 'mass', value: 1 });
    expectSameBytes(upgradesFormat.toFile(value).slice(20, 32), raw.u32(2, 0, 120));
  });

  it('reads a mesh', () => {
    const { materials, vertices, fourth, fifth } = read(sample.mesh);
    expect(materials).toMatchObject([
      { texture: 'skin.tex', shading: 1, blending: 1, group: 3, unknown: 9, vertexEnd: 3 },
    ]);
    expect([[...vertices.uvs], fourth.length, fifth.length]).toEqual([[0, 0, 0, 1, 1, 0], 1, 1]);
  });
});

describe('drivers, careers and replays', () => {
  it('reads drivers and their notes', () => {
    const { drivers, driverCount } = read(sample.drivers).groups[7];
    expect(driverCount).toBe(8);
    // prettier-ignore
    expect(drivers[15]).toMatchObject({
      decisionTicks: 3, throttleScale: 0x1c, mass: 0x2c, apexLiftThreshold: 251, crashImpulse: 0x40,
      rivalDecay: 0x60, spoilerScale: 0x6c, car: 'viper',
    });
    expect(drivers[0].tracks[15]).toMatchObject({ powerScale: 0x1f8, targetLapTime: 0x200 });
    expect(read(sample.driverNotes)).toMatchObject({
      track: 15,
      driver: 2,
      strength: 5,
      car: 'viper',
      lineChecksum: 0x5678,
    });
  });

  it('reads a season', () => {
    const { prizes, events } = read(sample.season);
    expect([prizes[7], events[0].track, events[0].prizes[0], events[0].points[7]]).toEqual([
      107,
      'bemidji',
      200,
      307,
    ]);
  });

  it('unmasks a career, and keeps its checksum right after an edit', () => {
    const career = read(sample.career);
    const { body } = career;
    expect(body).toMatchObject({ playerName: 'Ada', funds: 12_500, careerClass: 2, nextEvent: 4 });
    expect([body.qualifyingTimes[0], body.standings[1].points, body.awards[1][0]]).toEqual([61.5, 40, 9]);

    const edited = careerFormat.write({ ...career, body: { ...body, funds: 999_999 } });
    expectSameBytes(
      edited.slice(12, 16),
      raw.u32(edited.slice(16).reduce((sum, byte) => sum + (byte ^ 0xa4), 0)),
    );
  });

  it('reads a replay', () => {
    const replay = read(sample.replay);
    expect(replay).toMatchObject({
      track: 'kenyon',
      carCount: 2,
      laps: 5,
      aiStrength: 2,
      reversed: 1,
      frames: 224,
    });
    expect(replay.cars[1]).toMatchObject({
      driver: 'Rival',
      car: 'viper',
      setup: { wheelLock: 0x88 },
      driverOrPaint: 6,
      hornBall: 1,
    });
  });
});

describe('tracks', () => {
  it('follows the links of nested graphics', () => {
    const links = read(sample.graphics).nodes.map(
      ({ kind, sibling, child }) => `${kind} ${sibling} ${child}`,
    );
    // prettier-ignore
    expect(links).toEqual([
      'group -1 1', 'sphere 6 2', 'band 4 3', 'mesh -1 -1', 'band -1 5', 'mesh -1 -1',
      'group -1 7', 'placed 8 -1', 'placed -1 -1',
    ]);
  });

  it('keeps the links when a node changes size', () => {
    const graphics = read(sample.graphics);
    graphics.nodes[3].materials.push({ ...graphics.nodes[3].materials[0] });
    const { nodes } = read(graphicsFormat.toFile(graphics));
    expect(nodes[8]).toMatchObject({ mode: 4, position: [-9, 2, 7], id: 5 });
  });

  it('keeps stale slots and unreachable nodes of the ground', () => {
    const { root, triangles, nodes } = read(sample.ground);
    expect([root, [...triangles.surfaces], [...nodes.greaterTriangle]]).toEqual([1, [10, 16], [1, 9999, 6]]);
  });

  it('reads each shape of solid', () => {
    expect(read(sample.solids).solids).toMatchObject([
      { kind: 'box', centre: [0x24, 0x28, 0x2c], halfExtents: [0x58, 0x5c, 0x60], openEnds: 3 },
      { kind: 'sphere', radius: 0x58 },
      { kind: 'tube', halfLength: 0x5c, firstCapRadius: 0x7c, secondCapRadius: 0xbc },
      { kind: 'unknown' },
    ]);
  });

  it('reads lines and tables', () => {
    expect(read(sample.line).nodes).toMatchObject([
      { x: 4, width: 0x14, distance: 0x24, sector: 2, toBrakingPoint: 0x34 },
    ]);
    expect(read(sample.table).rows).toEqual([
      ['10', '0'],
      ['200', 'x'],
    ]);
  });

  it('writes the standard world plane', () => {
    expectSameBytes(worldPlaneFormat.toFile(standardWorldPlane()), sample.worldPlane);
  });
});
