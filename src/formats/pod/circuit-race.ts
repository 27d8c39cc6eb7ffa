// The sections of a circuit that say how it is raced (docs/formats/pod.md).
import { sumBy } from '../../base/collections.ts';
import { array, countOf, i16, i32, struct, u32 } from '../../binary/index.ts';
import { dependent, fixed, list, onlyIf, optional, text, vector } from './fields.ts';
import { events } from './records.ts';
import { withTotals } from './totals.ts';

export const times = struct({
  hasLaps: i32,
  minimumLap: fixed,
  averageLap: fixed,
  hasSplits: i32,
  minimumSplits: array(fixed, 5),
  averageSplits: array(fixed, 5),
});

const beacon = struct({ corners: array(vector, 4), normal: vector, forwardEvent: i32, backwardEvent: i32 });
const checkpoint = struct({ beacon: i32, sense: i16, distanceToNext: i16, mapLine: array(vector, 2) });

export const timing = (isFirstEdition: boolean) =>
  optional(
    struct({
      events,
      beacons: list(beacon),
      checkpoints: onlyIf(!isFirstEdition, list(checkpoint)),
      phaseEvents: events,
      phases: list(struct({ name: text, event: i32 })),
    }),
  );

export const starts = list(struct({ position: vector, forward: vector, left: vector }));

export const direction = struct({ times, timing: timing(false), starts });

export const repairZones = optional(
  struct({
    zones: list(struct({ corners: array(vector, 4), centre: vector, height: fixed, size: fixed })),
    repairTime: fixed,
  }),
);

export const pits = optional(struct({ positions: list(vector), repairTime: i32 }));

const map = (isFirstEdition: boolean) =>
  dependent(
    struct({
      unknown: onlyIf(isFirstEdition, list(i32)),
      points: list(vector),
      stretches: list(list(struct({ level: i32, pointCount: i32, firstPoint: i32, constraint: u32 }))),
      planName: text,
    }),
    ({ planName }) =>
      struct({
        plans: onlyIf(
          planName.toUpperCase() === 'PLANS CONTRAINTES',
          list(struct({ beacon: i32, guide: i32, constraint: u32 })),
        ),
      }),
  );

function graph(isFirstEdition: boolean) {
  const node = struct({
    position: vector,
    distance: fixed,
    neighbour: onlyIf(!isFirstEdition, i32),
    arcsOut: list(i32),
    arcsIn: list(i32),
  });
  const arc = struct({ from: i32, to: i32, trails: list(i32), unknown: i32, distances: list(fixed) });
  const counts = { length: fixed, nodeCount: countOf('nodes', i32), arcCount: countOf('arcs', i32) };
  const lists = { nodes: array(node), arcs: array(arc) };
  if (isFirstEdition) return struct({ ...counts, ...lists });
  const stored = struct({
    ...counts,
    neighbourCount: countOf('neighbours', i32),
    totalItems: i32,
    ...lists,
    neighbours: array(struct({ firstNode: i32, lastNode: i32, parent: i32 })),
  });
  return withTotals(stored, {
    totalItems: ({ nodes, arcs }) =>
      sumBy(nodes, ({ arcsOut, arcsIn }) => arcsOut.length + arcsIn.length) +
      sumBy(arcs, ({ trails, distances }) => trails.length + distances.length),
  });
}

const opponentList = optional(
  struct({
    list: list(
      struct({
        name: text,
        level: i32,
        behaviour: i32,
        car: text,
        attacks: list(struct({ type: i32, sides: i32, percentage: i32 })),
      }),
    ),
  }),
);

/** How opponents drive at one difficulty. The first edition lists them here too. */
export const level = (isFirstEdition: boolean) =>
  struct({
    difficulty: text,
    map: optional(map(isFirstEdition)),
    graph: optional(graph(isFirstEdition)),
    opponents: onlyIf(isFirstEdition, opponentList),
  });

export const opponents = struct({ difficulty: text, opponents: opponentList });
