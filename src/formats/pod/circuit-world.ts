// The sections of a circuit that say what is there to see and hear (docs/formats/pod.md).
import { sumBy } from '../../base/collections.ts';
import { unlessRefused } from '../../base/refusal.ts';
import {
  type Infer,
  type Layout,
  Reader,
  array,
  bytes,
  countOf,
  i32,
  struct,
  u32,
} from '../../binary/index.ts';
import { dependent, fixed, list, matrix, onlyIf, optional, text, vector } from './fields.ts';
import { type Dialect, body, events, hasPalette, light, mesh, textureSet } from './records.ts';
import { withTotals } from './totals.ts';

const pair = array(i32, 2);

export const eventTypes = withTotals(
  struct({
    count: countOf('types', i32),
    totalBytes: i32,
    types: array(
      dependent(struct({ name: text, size: u32, count: u32 }), ({ size, count }) =>
        struct({ parameters: bytes(size * count) }),
      ),
    ),
  }),
  { totalBytes: ({ types }) => sumBy(types, ({ size, count }) => size * count) },
);

const FIRST_EDITION_EVENT_TYPES = 43;
const PARAMETER_SIZES: [size: number, types: number[]][] = [
  [4, [1, 13, 19, 30, 31, 32, 33, 34, 37]],
  [44, [6, 15, 20]],
  [12, [12]],
  [8, [14, 21, 29]],
];

function firstEventType(index: number) {
  const size = PARAMETER_SIZES.find(([, types]) => types.includes(index))?.[0] ?? 0;
  return dependent(struct({ count: u32 }), ({ count }) => struct({ parameters: bytes(size * count) }));
}

/** The first edition's types have no names, and the game knows their sizes. */
export const firstEventTypes = struct(
  Object.fromEntries(
    Array.from({ length: FIRST_EDITION_EVENT_TYPES }, (_, index) => [`type${index}`, firstEventType(index)]),
  ),
);

export const macros = struct({
  events,
  macro: list(i32),
  init: list(i32),
  activate: list(i32),
  deactivate: list(i32),
  replace: list(pair),
  exchange: list(pair),
});

const sector = (dialect: Dialect, named: number) =>
  dependent(mesh(dialect, named, true), ({ positions }) =>
    struct({ brightness: bytes(positions.length), boxMinimum: vector, boxMaximum: vector }),
  );
export type Sector = Infer<ReturnType<typeof sector>>;

export const sectors = (dialect: Dialect) =>
  dependent(struct({ named: i32 }), ({ named }) => struct({ list: list(sector(dialect, named)) }));

/** Of a sectors section that does not fit as a whole, the sectors before the first that does not. */
export function leadingSectors(dialect: Dialect, section: Uint8Array): Sector[] {
  const reader = new Reader(section);
  const { named = 0, count = 0 } = unlessRefused(() => struct({ named: i32, count: i32 }).read(reader)) ?? {};
  const layout = sector(dialect, named);
  const whole: Sector[] = [];
  while (whole.length < count) {
    const next = unlessRefused(() => layout.read(reader));
    // Under a wrong count, a run of zeros would pass for thousands of empty sectors.
    if (!next || next.faces.length === 0) break;
    whole.push(next);
  }
  return whole;
}

/** A count of -1 has no list, like 0, but may not mean the same. */
export const visibility = list(
  dependent(struct({ count: i32 }), ({ count }) => struct({ sectors: array(i32, Math.max(count, 0)) })),
);

const placement = struct({ object: i32, events: list(pair), position: vector, matrix });

/** `placements` has one list for the whole circuit, and then one for each sector. */
export const scenery = (dialect: Dialect, sectorCount: number) =>
  optional(
    struct({
      events,
      objects: list(struct({ file: text, set: textureSet(dialect.variant, 'small'), body: body(dialect) })),
      placements: array(list(placement), sectorCount + 1),
    }),
  );

export const lighting = (hasColourLimits: boolean) =>
  dependent(struct({ sectorCount: u32 }), ({ sectorCount }) =>
    struct({
      ambient: i32,
      direction: vector,
      circuitLight: i32,
      circuitDark: i32,
      tunnelLevel: i32,
      shadowLevel: i32,
      colourLimits: onlyIf(hasColourLimits, bytes(12)),
      lights: array(list(light), sectorCount + 1),
    }),
  );

const key = dependent(struct({ present: i32 }), ({ present }) => (present ? presentKey : absentKey));
const keyWith = (isPresent: boolean) =>
  struct({ matrix: onlyIf(isPresent, matrix), position: onlyIf(isPresent, vector) });
const [presentKey, absentKey] = [keyWith(true), keyWith(false)];

const solidPart = (dialect: Dialect) =>
  dependent(
    struct({ firstFrame: i32, frameCount: u32, named: i32, meshCount: u32, textureName: text }),
    ({ frameCount, named, meshCount }) =>
      struct({ meshes: array(mesh(dialect, named), meshCount), keys: array(key, frameCount * meshCount) }),
  );

const flatPart = ({ variant }: Dialect) =>
  withTotals(
    struct({
      firstFrame: i32,
      frameCount: countOf('frames', i32),
      spriteCount: countOf('sprites', i32),
      totalSprites: i32,
      set: textureSet(variant, 'large'),
      sprites: array(struct({ page: i32, left: i32, top: i32, right: i32, bottom: i32 })),
      frames: array(
        struct({
          position: vector,
          sprites: list(struct({ sprite: i32, width: i32, height: i32, x: i32, y: i32 })),
        }),
      ),
    }),
    { totalSprites: ({ frames }) => sumBy(frames, ({ sprites }) => sprites.length) },
  );

const animation = (dialect: Dialect) =>
  dependent(struct({ file: text }), ({ file }) =>
    struct({
      unknown: onlyIf(file.toLowerCase() === 'wrongway.ani', bytes(8)),
      flatCount: countOf('flatParts', i32),
      solidCount: countOf('solidParts', i32),
      frameCount: i32,
      solidParts: array(solidPart(dialect)),
      flatParts: array(flatPart(dialect)),
    }),
  );

const placedGroup = withTotals(
  struct({
    count: countOf('placed', i32),
    eventCount: i32,
    placed: array(
      struct({
        animation: i32,
        trigger: i32,
        frozen: i32,
        fixed: i32,
        speed: i32,
        events: list(pair),
        position: vector,
        matrix,
      }),
    ),
  }),
  { eventCount: ({ placed }) => sumBy(placed, (each) => each.events.length) },
);

export const animations = (dialect: Dialect, sectorCount: number) =>
  withTotals(
    struct({
      events,
      list: list(animation(dialect)),
      totalPlaced: i32,
      groups: array(placedGroup, sectorCount + 1),
    }),
    { totalPlaced: ({ groups }) => sumBy(groups, ({ placed }) => placed.length) },
  );

export const loudspeakers = optional(
  struct({ list: list(struct({ on: i32, position: vector, matrix, sound: i32 })) }),
);

export const fog = struct({
  distance: i32,
  intensity: i32,
  mistHeight: i32,
  mistIntensity: i32,
  backgroundOn: i32,
  backgroundColour: u32,
});

export const background = ({ variant }: Dialect) =>
  struct({ set: textureSet(variant, 'large'), startY: i32, endY: i32 });

export const sky = ({ variant }: Dialect, isArcade: boolean) =>
  struct({
    type: i32,
    height: i32,
    zoom: i32,
    shading: pair,
    speed: i32,
    set: textureSet(variant, 'small'),
    lensFlare: onlyIf(!hasPalette(variant), bytes(2 * 128 * 128)),
    sunColour: u32,
    unknown: onlyIf(isArcade, i32),
  });

const textureAnimations = withTotals(
  struct({
    animations: list(
      struct({
        name: text,
        keys: list(struct({ page: i32, uvs: array(i32, 8) })),
        duration: fixed,
        frames: list(struct({ time: fixed, key: i32 })),
      }),
    ),
    totalFaces: i32,
    uses: list(
      struct({
        animation: i32,
        sectors: list(struct({ sector: i32, faces: list(struct({ loop: i32, corners: i32, face: i32 })) })),
      }),
    ),
  }),
  {
    totalFaces: ({ uses }) =>
      sumBy(
        uses.flatMap((use) => use.sectors),
        ({ faces }) => faces.length,
      ),
  },
);

const sectorAnimations = (dialect: Dialect) =>
  struct({
    sectors: list(
      dependent(struct({ sector: i32, named: i32 }), ({ named }) =>
        struct({
          meshes: list(mesh(dialect, named)),
          count: countOf('steps', i32),
          unknown: i32,
          steps: array(pair),
        }),
      ),
    ),
  });

export function animatedSurfaces(dialect: Dialect) {
  const entry = dependent(struct({ name: text }), ({ name }): Layout<object> =>
    name.toUpperCase() === 'ANIME SECTEUR' ? sectorAnimations(dialect) : textureAnimations,
  );
  return dependent(struct({ twiceTheCount: u32 }), ({ twiceTheCount }) =>
    struct({ entries: array(entry, Math.ceil(twiceTheCount / 2)) }),
  );
}
