// A circuit, `.BL3` to `.BL9`: which sections each release and variant has (docs/formats/pod.md).
import { sumBy } from '../../base/collections.ts';
import { type Infer, type Layout, array, constant, i32, struct } from '../../binary/index.ts';
import type { WritableFormat } from '../format.ts';
import { KEYS } from './blocks.ts';
import * as race from './circuit-race.ts';
import * as world from './circuit-world.ts';
import { EDITIONS } from './edition.ts';
import { optional, text } from './fields.ts';
import { CIRCUIT_EXTENSIONS } from './kinds.ts';
import { type Form, likelyVariants, modelFormat } from './model-file.ts';
import { type Dialect, type TextureSet, hasPalette, textureSet } from './records.ts';
import type { Section, Sectioned } from './sections.ts';

const RELEASES = [...EDITIONS, 'arcade'] as const;
type Release = (typeof RELEASES)[number];

type Made<Maker extends (...args: never[]) => Layout<unknown>> = Infer<ReturnType<Maker>>;

/** The sections that Paddock looks into. The others are only read and written. */
export interface CircuitContent {
  name: string;
  textures: TextureSet;
  sectors: Made<typeof world.sectors>;
  scenery: Made<typeof world.scenery>;
  animations: Partial<Made<typeof world.animations>>;
  background: Made<typeof world.background>;
  sky: Made<typeof world.sky>;
  reverse: Infer<typeof race.direction>;
  easy: Made<typeof race.level>;
  [section: string]: unknown;
}

export type Circuit = Form<Release> & Sectioned<CircuitContent>;

type Sections = Section<CircuitContent>[];

const section = (name: string, layout: Sections[0]['layout'], entry?: number) => ({ name, layout, entry });
const sectorCountIn = ({ sectors }: Partial<CircuitContent>) => sectors?.list.length ?? 0;

/** From the macros' end to the animations. */
function groundSections(dialect: Dialect, isFirst: boolean): Sections {
  const { variant } = dialect;
  const isLate = variant >= 8;
  const unlessLate = (layout: Layout<object>) => (isLate ? layout : optional(layout));
  const lighting = section('lighting', unlessLate(world.lighting(!isFirst)));
  const animations = section('animations', (earlier) =>
    unlessLate(world.animations(dialect, sectorCountIn(earlier))),
  );
  return [
    ...(isLate ? [] : [section('name', text)]),
    ...(hasPalette(variant) ? [] : [section('detail', array(i32, 16))]),
    section('textures', textureSet(variant, 'large')),
    section('sectors', world.sectors(dialect)),
    section('visibility', world.visibility),
    section('scenery', (earlier) => world.scenery(dialect, sectorCountIn(earlier))),
    ...(isLate ? [animations, lighting] : [lighting, animations]),
  ];
}

function airSections(dialect: Dialect, isArcade: boolean): Sections {
  const [loudspeakers, fog] = [section('loudspeakers', world.loudspeakers), section('fog', world.fog)];
  return [
    ...(dialect.variant >= 6 ? [fog, loudspeakers] : [loudspeakers, fog]),
    section('background', world.background(dialect)),
    section('sky', world.sky(dialect, isArcade)),
    section('animatedSurfaces', world.animatedSurfaces(dialect)),
  ];
}

function firstSections(dialect: Dialect): Sections {
  return [
    section('eventTypes', world.firstEventTypes, 0),
    section('macros', world.macros),
    section('times', race.times),
    ...groundSections(dialect, true),
    section('timing', race.timing(true)),
    ...airSections(dialect, false),
    section('starts', optional(struct({ list: race.starts }))),
    section('pits', race.pits),
    ...['easy', 'normal', 'hard'].map((name, index) => section(name, race.level(true), 1 + index)),
  ];
}

function laterSections(dialect: Dialect, isArcade: boolean): Sections {
  const level = race.level(false);
  const sections = [
    section('leadIn', struct({ version: constant(i32, 3), spare: i32 }), 0),
    section('eventTypes', world.eventTypes),
    section('macros', world.macros),
    ...groundSections(dialect, false),
    ...airSections(dialect, isArcade),
    section('repairZones', race.repairZones),
    section('forward', race.direction),
    section('easy', level),
    section('normal', level, 1),
    section('hard', level, 2),
    section('reverse', race.direction, 3),
    section('reverseEasy', level),
    section('reverseNormal', level, 4),
    section('reverseHard', level, 5),
    ...['easy', 'normal', 'hard'].map((name, index) =>
      section(`${name}Opponents`, race.opponents, 6 + index),
    ),
  ];
  return isArcade ? sections.map(({ name, layout }) => ({ name, layout })) : sections;
}

function sectionsOf({ edition, variant }: Form<Release>, key: number): Sections {
  return edition === 'first'
    ? firstSections({ variant, key })
    : laterSections({ variant, key }, edition === 'arcade');
}

/** Every sector or, if reading stopped among them, those before that place. */
export function sectorsIn({ content, stopped, variant, blocks, rest }: Circuit): world.Sector[] {
  if (stopped?.section === 'sectors') return world.leadingSectors({ variant, key: blocks.key }, rest);
  return content.sectors?.list ?? [];
}

export const circuitFormat: WritableFormat<Circuit> = modelFormat({
  id: 'pod/circuit',
  name: 'POD circuit',
  extensions: CIRCUIT_EXTENSIONS,
  fileName: /\.bl[346-9]$/i,
  kind: 'circuit',
  releases: RELEASES,
  formsOf({ blocks, offsets }, chosen) {
    const likely = offsets.length === 4 ? RELEASES : (['retail', 'arcade', 'first'] as const);
    const variants = likelyVariants(blocks.key === KEYS.lateCircuit);
    return (chosen ? [chosen] : likely).flatMap((edition) =>
      variants.map((variant) => ({ edition, variant })),
    );
  },
  sectionsOf,
  hasFaces: (circuit) => Boolean(sectorsIn(circuit).at(0)?.faces.length),
  facts(circuit) {
    const { textures, scenery } = circuit.content;
    const sectors = sectorsIn(circuit);
    return {
      ...(textures && {
        mainPages: textures.textures?.pages.length,
        sectors: sectors.length,
        faces: sumBy(sectors, ({ faces }) => faces.length),
      }),
      ...(scenery && { sceneryObjects: scenery.objects?.length ?? 0 }),
    };
  },
});
