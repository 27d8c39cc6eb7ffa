// A car, `.BV3` to `.BV9` (docs/formats/pod.md).
import { type Infer, array, bytes, i16, i32, struct } from '../../binary/index.ts';
import type { WritableFormat } from '../format.ts';
import { KEYS } from './blocks.ts';
import { type CarPhysics, physics } from './car-physics.ts';
import { EDITIONS, type Edition } from './edition.ts';
import { dependent, list, onlyIf, text } from './fields.ts';
import { CAR_EXTENSIONS } from './kinds.ts';
import { type Form, likelyVariants, modelFormat } from './model-file.ts';
import { type PodMesh, type TextureSet, body, light, mesh, prism, textures } from './records.ts';
import type { Section, Sectioned } from './sections.ts';
import { type SetupValues, setupValues } from './setups.ts';

/** The pieces of each state of damage: intact, damaged and ruined. */
export const BODY_PIECES = [
  'rearRight',
  'rearLeft',
  'sideRight',
  'sideLeft',
  'frontRight',
  'frontLeft',
] as const;

const setup = struct({ acceleration: i32, brakes: i32, grip: i32, steering: i32, speed: i32 });

/** Variants 8 and 9 store each value twice, in two other orders. */
const doubledSetup = struct({
  speed: i32,
  steering: i32,
  grip: i32,
  brakes: i32,
  acceleration: i32,
  again: struct({ brakes: i32, steering: i32, speed: i32, grip: i32, acceleration: i32 }),
});

const sounds = struct({ unknown: bytes(4), ids: array(i16, 15), unknownTail: bytes(2) });

export interface CarContent {
  name: string;
  physics: CarPhysics;
  engineCurve: number[];
  textures: TextureSet;
  named: number;
  bodywork: { mesh: PodMesh }[];
  wheels: { mesh: PodMesh }[];
  shadows: PodMesh[];
  simpleBodies: { name: string; body: Infer<ReturnType<typeof body>> }[];
  sounds: Infer<typeof sounds>;
  setup: SetupValues & { again?: SetupValues };
  light: Infer<typeof light>;
}

export type Car = Form<Edition> & Sectioned<CarContent>;

function sectionsOf({ edition, variant }: Form<Edition>, key: number): Section<CarContent>[] {
  const dialect = { variant, key };
  const pieces =
    (count: number) =>
    ({ named = 0 }) =>
      array(struct({ mesh: mesh(dialect, named), prism }), count);
  const pages = dependent(struct({ name: text }), ({ name }) =>
    struct({ textures: onlyIf(name.toUpperCase() !== 'GOURAUD', textures(variant, 'small')) }),
  );
  const name: Section<CarContent> = { name: 'name', layout: text };
  const handling: Section<CarContent>[] = [
    { name: 'physics', layout: physics(edition === 'first') },
    { name: 'engineCurve', layout: list(i32) },
  ];
  const looks: Section<CarContent>[] = [
    { name: 'textures', layout: pages },
    { name: 'named', layout: i32 },
    { name: 'bodywork', layout: pieces(3 * BODY_PIECES.length) },
    { name: 'wheels', layout: pieces(4) },
    { name: 'shadows', layout: ({ named = 0 }) => array(mesh(dialect, named), edition === 'first' ? 1 : 4) },
    { name: 'simpleBodies', layout: array(struct({ name: text, body: body(dialect) }), 2) },
  ];
  const main: Section<CarContent>[] = [
    ...(variant >= 8 ? [...looks, ...handling] : [...handling, ...looks]),
    { name: 'sounds', layout: sounds },
    { name: 'setup', layout: variant >= 8 ? doubledSetup : setup },
    { name: 'light', layout: light },
  ];
  const [first, ...others] = variant >= 6 ? [...main, name] : [name, ...main];
  return [{ ...first, entry: 0 }, ...others];
}

export const carFormat: WritableFormat<Car> = modelFormat({
  id: 'pod/car',
  name: 'POD car',
  extensions: CAR_EXTENSIONS,
  fileName: /\.bv[346-9]$/i,
  kind: 'car',
  releases: EDITIONS,
  formsOf({ blocks }, chosen) {
    const editions = chosen ? [chosen] : EDITIONS.toReversed();
    const variants = likelyVariants(blocks.key === KEYS.lateCar);
    return variants.flatMap((variant) => editions.map((edition) => ({ edition, variant })));
  },
  sectionsOf,
  hasFaces: ({ content }) => Boolean(content.bodywork?.[0].mesh.faces.length),
  facts: ({ content: { textures: set, physics: values, setup: standard } }) => ({
    ...(set && { pages: set.textures?.pages.length ?? 0 }),
    ...(values && { chassisMass: values.chassisMass, drive: values.drive }),
    ...(standard && { defaultSetup: setupValues((name) => standard[name]) }),
  }),
});
