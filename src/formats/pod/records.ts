// The records that circuits and cars share: textures, meshes, bodies and lights (docs/formats/pod.md).
import { memoise } from '../../base/memoise.ts';
import {
  type Infer,
  type Layout,
  array,
  bytes,
  countOf,
  fixedString,
  i32,
  mapped,
  struct,
  u32,
} from '../../binary/index.ts';
import { isChained } from './blocks.ts';
import { dependent, fixed, list, matrix, onlyIf, text, vector } from './fields.ts';
import { withTotals } from './totals.ts';

/** The digit that ends a circuit's or a car's extension. It names the build of the game that reads it. */
export const VARIANTS = [4, 3, 7, 6, 9, 8] as const;
export type Variant = (typeof VARIANTS)[number];

export const hasPalette = (variant: Variant): boolean => [3, 6, 8].includes(variant);

/** What decides how records are laid out in one file. */
export interface Dialect {
  variant: Variant;
  key: number;
}

export const PALETTE_BYTES = 3 * 256;

const region = struct({ name: fixedString(32), left: i32, top: i32, right: i32, bottom: i32, index: i32 });

/** A set of square pages: a palette index or an RGB565 word for each pixel, from the top row down. */
export function textures(variant: Variant, size: 'large' | 'small') {
  const side = size === 'small' && !hasPalette(variant) ? 128 : 256;
  const page = bytes(side * side * (hasPalette(variant) ? 1 : 2));
  const head = struct({ pageCount: countOf('regions', i32), spare: i32, regions: array(list(region)) });
  return dependent(head, ({ regions }) =>
    struct({
      palette: onlyIf(hasPalette(variant), bytes(PALETTE_BYTES)),
      pages: array(page, regions.length),
    }),
  );
}
export type Textures = Infer<ReturnType<typeof textures>>;

export const textureSet = (variant: Variant, size: 'large' | 'small') =>
  struct({ name: text, textures: textures(variant, size) });
export type TextureSet = { name: string; textures?: Textures };

/** Which of a face's five words are its corner count and its corners a, b, c and d. */
const PLAIN_ORDER = [0, 1, 2, 3, 4];
const SHUFFLED_ORDER = [2, 1, 4, 3, 0];

/** The count and then the four corners, whatever order the file has them in. */
function corners(key: number): Layout<number[]> {
  const words = array(i32, 5);
  const order = isChained(key) ? SHUFFLED_ORDER : PLAIN_ORDER;
  return mapped(
    words,
    (stored, reader) => {
      const count = stored[order[0]];
      if (count === 3 || count === 4) return order.map((at) => stored[at]);
      return reader.fail(`A face has 3 or 4 corners, not ${count}.`, reader.offset - words.leastSize);
    },
    (value, writer) => {
      if (!Array.isArray(value) || value.length !== 5 || ![3, 4].includes(value[0]))
        writer.refuse(value, 'a count of 3 or 4, and then four vertex numbers');
      return PLAIN_ORDER.map((at) => value[order.indexOf(at)]);
    },
  );
}

export const FaceBit = {
  drawn: 1,
  road: 1 << 3,
  wall: 1 << 5,
  blackIsClear: 1 << 8,
  twoSided: 1 << 10,
} as const;

function face({ variant, key }: Dialect, isNamed: boolean, isSector: boolean) {
  const head = struct({
    name: onlyIf(isNamed, text),
    corners: corners(key),
    normal: vector,
    shading: text,
    colourOrPage: u32,
    uvs: array(i32, 8),
  });
  const tail = (spareWords: number) =>
    [false, true].map((hasMirror) =>
      struct({
        spare: array(i32, spareWords),
        mirror: onlyIf(hasMirror, u32),
        properties: onlyIf(!isSector || variant !== 7, u32),
      }),
    );
  const [triangle, quad] = [tail(1), tail(4)];
  const mayMirror = isSector && (variant === 4 || variant === 7);
  return dependent(
    head,
    ({ corners: [count], normal }) =>
      (count === 4 ? quad : triangle)[Number(mayMirror && normal.some(Boolean))],
  );
}
export type Face = Infer<ReturnType<typeof face>>;

export const isTextured = ({ shading }: Face): boolean => /^TEX/i.test(shading);

export const countWithCorners = (faces: readonly Face[], count: 3 | 4): number =>
  faces.filter((each) => each.corners[0] === count).length;

export function mesh(dialect: Dialect, named: number, isSector = false) {
  const stored = struct({
    positions: list(vector),
    faceCount: countOf('faces', i32),
    triangleCount: i32,
    quadCount: i32,
    faces: array(face(dialect, named !== 0, isSector)),
  });
  const head = withTotals(stored, {
    triangleCount: ({ faces }) => countWithCorners(faces, 3),
    quadCount: ({ faces }) => countWithCorners(faces, 4),
  });
  const tail = memoise((vertices: number) => struct({ normals: array(vector, vertices), radius: fixed }));
  return dependent(head, ({ positions }) => tail(positions.length));
}
export type PodMesh = Infer<ReturnType<typeof mesh>>;

export const prism = struct({ halfExtents: vector, diagonal: fixed, centre: vector });

const contact = struct({
  radius: fixed,
  centre: vector,
  unknown: bytes(12),
  mass: i32,
  unknownTail: bytes(32),
});

/** A mesh that can be hit. */
export const body = (dialect: Dialect) =>
  dependent(struct({ named: i32 }), ({ named }) =>
    struct({
      mesh: mesh(dialect, named),
      prism,
      mass: i32,
      inertia: vector,
      resistance: i32,
      friction: i32,
      contacts: list(contact),
    }),
  );

export const light = struct({
  type: i32,
  position: vector,
  matrix,
  radius: fixed,
  intensity: fixed,
  fallOff: i32,
  angle: fixed,
});

export const events = list(struct({ type: i32, parameter: i32, link: i32 }));

/** Whether each corner of the face is one of the mesh's vertices. */
export const isWhole = ({ corners: [count, ...vertices] }: Face, { positions }: PodMesh): boolean =>
  vertices.slice(0, count).every((vertex) => vertex >= 0 && vertex < positions.length);
