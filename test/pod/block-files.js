// POD's circuits, cars and other PBDF files, laid out from docs/formats/pod.md with no use of Paddock's writers.
import { raw, times } from '../support/bytes.js';

const { u8, u16, u32, zeros, text, join } = raw;

const when = (condition, ...parts) => (condition ? join(...parts) : zeros(0));
const fx = (...values) => u32(...values.map((value) => Math.round(value * 65536)));
const list = (...items) => join(u32(items.length), ...items);
export const str = (value) =>
  join(
    u8(value.length),
    text(value).map((byte, at) => byte ^ (0xff - at)),
  );
const NOTHING = str('NEANT');

function chained(word, c) {
  const m = [c - 0x50a4a89d, 0x3af70bc4 - c, 2 * (c + 0x07091971), 2 * (0x11e67319 - c)][(c >>> 16) & 3];
  return (word ^ m ^ [0xffffffff, 0, 0xffffffff, 0xffff][c & 3]) >>> 0;
}

/** The header points to the start of each of `parts`. The last block is padded with junk. */
export function pbdf(parts, { key, blockSize, offsetCount = parts.length }) {
  const room = blockSize - 4;
  let position = 8 + 4 * offsetCount;
  const starts = parts.map(({ length }) => (position += length) - length);
  const offsets = starts.slice(0, offsetCount).map((start) => start + 4 * Math.floor(start / room));
  const count = Math.ceil(position / room);
  const stream = join(
    u32(count * blockSize, offsetCount, ...offsets),
    ...parts,
    zeros(count * room - position).fill(0xcd),
  );
  return times(count, (block) => {
    const plain = new Uint32Array(stream.slice(block * room, (block + 1) * room).buffer);
    const isChained = block > 0 && (key === 0x5ca8 || key === 0xd13f);
    let previous = 0;
    const stored = plain.map((word) => (isChained ? (previous = chained(word, previous)) : word ^ key));
    return join(new Uint8Array(stored.buffer), u32(plain.reduce((a, b) => (a + b) >>> 0)));
  });
}

const isIndexed = (variant) => [3, 6, 8].includes(variant);

/** Red at the top left, green at the top right, blue at the bottom left and black at the bottom right. */
function page(variant, side) {
  const quarter = (at) => (at % side >= side / 2) + 2 * (at >= (side * side) / 2);
  if (isIndexed(variant)) return zeros(side * side).map((_, at) => 1 + quarter(at));
  return new Uint8Array(
    new Uint16Array(side * side).map((_, at) => [0xf800, 0x07e0, 0x001f, 0][quarter(at)]).buffer,
  );
}

function textures(variant, side, count = 1) {
  const palette = join(u8(255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0), zeros(753).fill(128));
  const pixels = page(variant, isIndexed(variant) ? 256 : side);
  return join(
    u32(count, 0),
    times(count, () => list(join(text('ROAD.TGA\0junk', 32), u32(0, 0, 63, 63, 1)))),
    when(isIndexed(variant), palette),
    times(count, () => pixels),
  );
}

function face(
  form,
  { corners, shading = 'TEXGOU', paint = 0, normal = [0, 0, 1], properties = 1 },
  isSector,
) {
  const { variant, key, named } = form;
  const [a, b, c, d = 0] = corners;
  const count = corners.length;
  return join(
    when(named, str('face')),
    key === 0x5ca8 || key === 0xd13f ? u32(d, a, count, c, b) : u32(count, a, b, c, d),
    join(fx(...normal), str(shading), u32(paint), u32(0, 255, 255, 255, 255, 0, 0, 0)),
    zeros(count === 4 ? 16 : 4),
    when(isSector && [4, 7].includes(variant) && normal.some(Boolean), u32(0xabcd)),
    when(!(isSector && variant === 7), u32(properties)),
  );
}

function mesh(
  form,
  { vertices, faces, quads = faces.filter(({ corners }) => corners.length === 4).length },
  isSector,
) {
  return join(
    list(...vertices.map((vertex) => fx(...vertex))),
    u32(faces.length, faces.filter(({ corners }) => corners.length === 3).length, quads),
    ...faces.map((each) => face(form, each, isSector)),
    times(vertices.length, () => fx(0, 0, 1)),
    fx(50),
  );
}

/** A flat rectangle that faces up, from (x, y) to (x + length, y + width). */
const slab = (x, y, z, length, width, more) => ({
  vertices: [
    [x, y, z],
    [x + length, y, z],
    [x + length, y + width, z],
    [x, y + width, z],
  ],
  faces: [{ corners: [0, 1, 2, 3], ...more }],
});

const PRISM = fx(1, 1, 1, 1.5, 0, 0, 0);
const IDENTITY = fx(1, 0, 0, 0, 1, 0, 0, 0, 1);
const LIGHT = join(u32(1), fx(0, 0, 9), IDENTITY, fx(20, 1), u32(1), fx(0));
const EVENTS = list(u32(1, 2, 3));

const body = (form, shape) =>
  join(u32(form.named), mesh(form, shape), PRISM, u32(10), fx(1, 1, 1), u32(2, 3), list(zeros(64).fill(7)));

function sectors(form, firstSector) {
  const second = slab(40, 0, 0, 40, 10, { properties: 0x501 });
  second.faces.push({
    corners: [0, 1, 2],
    shading: 'FLAT',
    paint: 0xff8000,
    normal: [0, 0, 0],
    properties: 0x20,
  });
  const shapes = [{ ...slab(0, 0, 0, 40, 10), ...firstSector }, second];
  return join(
    u32(form.named),
    list(
      ...shapes.map((shape) => join(mesh(form, shape, true), u8(65, 65, 65, 32), fx(0, 0, -2, 80, 10, 10))),
    ),
  );
}

function animations(form) {
  const solid = join(
    u32(0, 2, form.named, 1),
    str('MAIN'),
    mesh(form, slab(0, 0, 0, 2, 2)),
    u32(1),
    IDENTITY,
    fx(0, 0, 1),
    u32(0),
  );
  const flat = join(
    u32(0, 1, 1, 1),
    str('SPRITES'),
    textures(form.variant, 256, 0),
    u32(0, 0, 0, 9, 9),
    fx(0, 0, 0),
    list(u32(0, 9, 9, 0, 0)),
  );
  const placed = join(u32(1, 1), u32(0, 0, 0, 0, 1), list(u32(0, 1)), fx(60, 20, 0), IDENTITY);
  return join(
    EVENTS,
    list(join(str('wrongway.ani'), u32(5, 6), u32(1, 1, 2), solid, flat)),
    u32(1),
    placed,
    u32(0, 0, 0, 0),
  );
}

function ground(form, { pages = 1, firstSector, afterTextures = zeros(0) }) {
  const { variant, edition } = form;
  const sign = join(str('sign.dec'), str('SIGNS'), textures(variant, 128), body(form, slab(0, 0, 0, 4, 4)));
  const placement = join(u32(0), list(u32(1, 2)), fx(10, 20, 3), IDENTITY);
  const lighting = join(
    u32(1, 40),
    fx(0, 0, -1),
    u32(1, 2, 3, 4),
    when(edition !== 'first', zeros(12)),
    list(LIGHT),
    list(),
  );
  return join(
    when(variant < 8, str('Beltane')),
    when(
      !isIndexed(variant),
      times(16, (at) => u32(100 + at)),
    ),
    join(str('MAIN'), textures(variant, 256, pages), afterTextures),
    sectors(form, firstSector),
    list(u32(1, 1), u32(-1)),
    join(str('a.dec'), EVENTS, list(sign), list(placement), list(placement), list()),
    variant >= 8
      ? join(animations(form), lighting)
      : join(str('a.lum'), lighting, str('a.ani'), animations(form)),
  );
}

function air(form) {
  const { variant, edition } = form;
  const loudspeakers = join(str('a.hp'), list(join(u32(1), fx(1, 2, 3), IDENTITY, u32(4))));
  const fog = u32(500, 2, 3, 4, 1, 0x102030);
  const water = join(str('water'), list(u32(0, 1, 2, 3, 4, 5, 6, 7, 8)), fx(2), list(join(fx(0), u32(0))));
  return join(
    variant >= 6 ? join(fog, loudspeakers) : join(loudspeakers, fog),
    join(str('BACK'), textures(variant, 256, 0), u32(10, 90)),
    join(
      u32(1, 2, 3, 4, 5, 6),
      str('SKY'),
      textures(variant, 128, 0),
      when(!isIndexed(variant), page(4, 128)),
      u32(0xffffff),
    ),
    when(edition === 'arcade', u32(77)),
    u32(4),
    join(str('a.ant'), list(water), u32(1), list(join(u32(0), list(join(u32(0), list(u32(1, 4, 0))))))),
    join(
      str('ANIME SECTEUR'),
      list(join(u32(1, form.named), list(mesh(form, slab(0, 0, 0, 1, 1))), u32(1, 9, 0, 1))),
    ),
  );
}

const TIMES = join(u32(1), fx(60, 70), u32(1), fx(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
const STARTS = list(fx(2, 5, 0, 1, 0, 0, 0, 1, 0));

const timing = (isFirst) =>
  join(
    str('a.bal'),
    EVENTS,
    list(zeros(68).fill(1)),
    when(!isFirst, list(zeros(32).fill(2))),
    EVENTS,
    list(join(str('Depart'), u32(0))),
  );

const opponents = join(str('a.con'), list(join(str('Zed'), u32(1, 3), str('2'), list(u32(1, 2, 50)))));

function level(name, isFirst) {
  const map = join(
    when(isFirst, list(u32(8))),
    list(fx(0, 0, 0), fx(9, 0, 0)),
    list(list(u32(0, 2, 0, 6))),
    str('PLANS CONTRAINTES'),
    list(u32(0, 0, 2)),
  );
  const node = join(fx(0, 0, 0, 0), when(!isFirst, u32(-1)), list(u32(0)), list(u32(0)));
  const arc = join(u32(0, 0), list(u32(0)), u32(1), list(fx(4321)));
  const graph = join(
    fx(4321),
    u32(1, 1),
    when(!isFirst, u32(1, 4)),
    node,
    arc,
    when(!isFirst, u32(0, 0, -1)),
  );
  return join(str(name), str('a.map'), map, str('a.gph'), graph, when(isFirst, opponents));
}

function firstEditionParts(form, options) {
  const sizes = { 1: 4, 6: 44, 12: 12, 14: 8 };
  const eventTypes = times(43, (type) =>
    type in sizes ? join(u32(2), zeros(2 * sizes[type]).fill(3)) : u32(type === 2 ? 5 : 0),
  );
  const pits = join(str('a.pit'), list(fx(1, 2, 3)), u32(9));
  return [
    join(
      eventTypes,
      MACROS,
      TIMES,
      ground(form, options),
      timing(true),
      air(form),
      str('a.dep'),
      STARTS,
      pits,
    ),
    ...['FACILE', 'NORMAL', 'DIFFICILE'].map((name) => level(name, true)),
  ];
}

const MACROS = join(EVENTS, list(u32(0)), list(), list(u32(1)), list(), list(u32(1, 2)), list(u32(3, 4)));

function laterParts(form, { gap = zeros(0), ...options }) {
  const eventTypes = join(u32(1, 8), str('BOOM'), u32(4, 2, 11, 12));
  const direction = join(TIMES, timing(false), STARTS);
  const repair = join(str('a.rep'), list(zeros(68).fill(4)), fx(5));
  return [
    join(
      u32(3, 0),
      eventTypes,
      MACROS,
      ground(form, options),
      air(form),
      repair,
      direction,
      level('FACILE'),
      gap,
    ),
    level('NORMAL'),
    join(str('DIFFICILE'), NOTHING, str('neant')),
    join(direction, level('FACILE')),
    level('NORMAL'),
    level('DIFFICILE'),
    ...[opponents, NOTHING, opponents].map((each) => join(str('LEVEL'), each)),
    zeros(0),
  ];
}

/** Two sectors of road along x, a sign at (10, 20, 3) and an animation at (60, 20, 0). */
export function circuitFile({ variant = 4, edition = 'retail', named = 0, ...options } = {}) {
  const { key = variant >= 8 ? 0xd13f : 0xf7e, blockSize = variant >= 8 ? 0x2400 : 0x4000 } = options;
  const form = { variant, edition, key, named };
  const parts = (edition === 'first' ? firstEditionParts : laterParts)(form, options);
  return pbdf(edition === 'arcade' ? [join(...parts)] : parts, { key, blockSize });
}

function physics(isFirst) {
  const block = zeros(0x558).map((_, at) => at % 251);
  const wheels = [
    [1.25, -1],
    [-1.25, -1],
    [1.25, 1],
    [-1.25, 1],
  ];
  wheels.forEach(([x, y], wheel) => block.set(fx(x, y, 0, 0.3), 0xd8 * wheel + 0x48));
  block.set(fx(0, 0, 0.5), 0xd8 * 4 + 0x48);
  block.set(u8(6), 0x44b);
  block.set(fx(850.5), 0x520);
  block.set(u32(3), 0x54c);
  return join(
    block.subarray(0, 0x490),
    when(isFirst, u32(0x1234)),
    block.subarray(0x490),
    list(u32(10), u32(20)),
  );
}

/** Six slabs from x = -2 to 2, of which the front left one is orange, and four wheels. */
export function carFile({
  variant = 4,
  edition = 'retail',
  named = 1,
  set = 'ALIEN',
  pages = 1,
  setup = [60, 70, 50, 40, 80],
  wheel,
  ...options
} = {}) {
  const {
    key = variant >= 8 ? 0xefa9 : 0xf2e,
    blockSize = variant >= 8 ? 0x1800 : 0x4000,
    afterTextures = zeros(0),
  } = options;
  const form = { variant, key, named };
  const flat = { shading: 'GOURAUD', paint: 0xff8000 };
  const piece = (at) =>
    slab(
      -2 + (4 / 3) * Math.floor((at % 6) / 2),
      (at % 2) - 1,
      at < 6 ? 0 : -9,
      4 / 3,
      1,
      at === 5 || set === 'GOURAUD' ? flat : {},
    );
  const small = slab(-0.25, -0.25, 0, 0.5, 0.5, { shading: 'FLAT', paint: 0x202020 });
  const looks = join(
    join(str(set), when(set !== 'GOURAUD', textures(variant, 128, pages)), u32(named), afterTextures),
    times(18, (at) => join(mesh(form, piece(at)), PRISM)),
    times(4, () => join(mesh(form, wheel ?? small), PRISM)),
    times(edition === 'first' ? 1 : 4, () => mesh(form, small)),
    times(2, () => join(str('simple'), body(form, small))),
  );
  const [acceleration, brakes, grip, handling, speed] = setup;
  const data = join(
    when(variant < 6, str('Alien')),
    variant >= 8 ? join(looks, physics(edition === 'first')) : join(physics(edition === 'first'), looks),
    join(
      u32(1),
      times(15, (at) => u16(at)),
      u16(0),
    ),
    variant >= 8
      ? u32(speed, handling, grip, brakes, acceleration, brakes, handling, speed, grip, acceleration)
      : u32(...setup),
    LIGHT,
    when(variant >= 6, str('Alien')),
  );
  return pbdf([data], { key, blockSize });
}

/** Two by two pixels with a palette: red and green above, green and green below. */
export function pictureFile() {
  const bitmap = join(
    u32(40, 2, 2),
    u16(1, 8),
    u32(0, 8, 0, 0, 2, 0),
    u32(0xff0000, 0x00ff00),
    u8(1, 1, 0, 0, 0, 1, 0, 0),
  );
  return pbdf([join(u32(2500), u8(1), u32(bitmap.length), bitmap)], {
    key: 0xf3a,
    blockSize: 0x2000,
    offsetCount: 0,
  });
}

export const textsFile = () =>
  pbdf([join(u32(1, 2, 8), text('Oui\0Non\0'), u32(0, 4))], { key: 0xea1e, blockSize: 0x200 });
