// Replays and ghosts, laid out from docs/formats/viper-replays.md. A place is `{ x, z, heading, speed }`.
import { inputAmong } from '../../src/base/files.ts';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { raw, textFile } from './bytes.js';

const { u8, u16, u32, f32, zeros, text, join } = raw;

/** The heading is in radians from +z toward +x. The engine is at 5,000 rpm in third, on full throttle. */
export function packet({ x, z, heading, speed }) {
  const turn = Math.round(16_384 * (1 + Math.atan2(Math.sin(heading), Math.cos(heading)) / (2 * Math.PI)));
  const velocity = [speed * Math.sin(heading), 0, speed * Math.cos(heading)];
  return join(
    u16(0x4000, turn, 0x4000),
    f32(x, 0.5, z, ...velocity),
    u8(0, 0x40, 0x50, 0x80, 0, 3),
    zeros(24),
  );
}

/** Clockwise round a circle from its west side, a packet every 0.096 s, beginning `back` metres before the line. */
export function circling(radius, speed, count, back = 0) {
  return Array.from({ length: count }, (_, i) => {
    const heading = (speed * 0.096 * i - back) / radius;
    return { x: -radius * Math.cos(heading), z: radius * Math.sin(heading), heading, speed };
  });
}

/** A track for them to circle on: 100 m in radius, and 20 m wide. */
export async function ringTrack() {
  const outline = ['x,y', ...circling(100, 100, 65).map(({ x, z }) => `${x},${z}`)].join('\n');
  const { bytes } = await buildTrack(inputAmong(textFile('ring.csv', outline)), { width: 20 });
  return { name: 'ring.tra', bytes };
}

const entrant = (kind, driver) => join(u32(kind), text(driver, 13), text('viper', 35), zeros(148));

export function ghostFile(places) {
  const head = join(
    u32(1, 2400, 144_460, 2),
    text('kenyon', 16),
    entrant(0, 'Me'),
    f32(0.096 * places.length),
    zeros(0xd4),
  );
  return join(head, u32(6 * places.length, 0, places.length), ...places.map(packet));
}

/** An AI car, then the player, with `obstacles` before them. The ring of frames has wrapped. */
export function replayFile(ai, player, obstacles = 0) {
  const frames = player.map((place, i) => {
    const lap = Math.floor(place.heading / (2 * Math.PI)) + 1;
    return join(zeros(4), u8(lap), zeros(6 + 30 * obstacles), packet(ai[i]), zeros(12), packet(place), u8(0));
  });
  const [count, size] = [frames.length, frames[0].length];
  const table = frames.map((_, slot) => size * ((slot - 5 + count) % count));
  const race = join(
    u32(3, 0xcd4),
    text('kenyon', 32),
    entrant(1, '=1+1'),
    entrant(0, 'Me'),
    zeros(14 * 0xc8),
    u32(2),
    zeros(40),
  );
  return join(race, u32(0x5245504c, 6, 30, count, size - 1, count, count * size), u32(...table), ...frames);
}
