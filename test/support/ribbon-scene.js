import { filledImage } from '../../src/media/draw.ts';

/** `count` points of a closed curve, from `place(angle)`, which gives `[x, y, z]`. */
export const loopOf = (count, place, width = 12) =>
  Array.from({ length: count }, (_, i) => ({ position: place((2 * Math.PI * i) / count), width }));

/** A lopsided, hilly loop of about 1.5 km, driven anticlockwise. */
export const beanLoop = () =>
  loopOf(300, (angle) => {
    const radius = 200 + 70 * Math.cos(2 * angle) + 35 * Math.sin(3 * angle);
    return [40 + radius * Math.cos(angle), 4 * Math.sin(2 * angle), radius * Math.sin(angle) - 25];
  });

/** The simplest scene that races: a road with a grass verge on each side. */
export function ribbonScene(centreline, verge = 4) {
  const at = (i) => centreline.at(i % centreline.length);
  const rows = centreline.map(({ position: [x, y, z], width }, i) => {
    const [dx, , dz] = at(i + 1).position.map((metres, axis) => metres - at(i - 1).position[axis]);
    const size = Math.hypot(dx, dz);
    const offsets = [-width / 2 - verge, -width / 2, width / 2, width / 2 + verge];
    return offsets.map((right) => [x + (right * dz) / size, y, z - (right * dx) / size]);
  });
  const lane = (k) =>
    rows.flatMap((row, i) => {
      const next = rows[(i + 1) % rows.length];
      return [row[k], next[k], next[k + 1], row[k], next[k + 1], row[k + 1]].flat();
    });
  const lanes =
    verge > 0
      ? [
          [lane(0), 10],
          [lane(1), 0],
          [lane(2), 10],
        ]
      : [[lane(1), 0]];
  return {
    title: 'Ribbon',
    ground: {
      corners: Float32Array.from(lanes.flatMap(([corners]) => corners)),
      surfaces: Int16Array.from(lanes.flatMap(([corners, code]) => new Array(corners.length / 9).fill(code))),
    },
    visuals: lanes.map(([positions, code]) => ({
      texture: code === 0 ? 'tarmac.tex' : 'lawn.tex',
      positions,
      uvs: positions.filter((_, i) => i % 3 !== 1).map((metres) => metres / 10),
      indices: Array.from({ length: positions.length / 3 }, (_, i) => i),
    })),
    billboards: [],
    solids: [],
    signs: [],
    obstacles: [],
    centreline,
    cameras: [],
    textures: new Map([
      ['tarmac.tex', { image: filledImage(16, 16, [90, 90, 96]) }],
      ['lawn.tex', { image: filledImage(16, 16, [60, 140, 50]) }],
    ]),
    sky: filledImage(512, 128, [120, 170, 230]),
    ai: {},
  };
}
