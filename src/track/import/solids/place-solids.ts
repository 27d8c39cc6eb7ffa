import type { Reporter } from '../../../base/reporter.ts';
import { counted } from '../../../base/words.ts';
import { resampledLoop } from '../../../geometry/polyline.ts';
import { between, distance } from '../../../geometry/vector.ts';
import type { SolidShape } from '../../track-scene.ts';
import { Tally } from '../changes.ts';
import type { Collision } from '../collision.ts';
import type { Loop } from '../lap/loop.ts';
import { boxOfPanel } from './boxes.ts';
import type { Panel } from './panels.ts';
import { SolidIndex } from './solid-index.ts';

/** Room for a car on each side of the line. */
const PASSAGE_METRES = 2.4;
/** A wall across the lap is opened this far to each side, a piece at a time. */
const OPENING_METRES = 6;
const PIECE_METRES = 2;

function piecesOf(panel: Panel): Panel[] {
  const count = Math.ceil(distance(panel.from, panel.to) / PIECE_METRES);
  const at = (step: number) => between(panel.from, panel.to, step / count);
  return Array.from({ length: count }, (_, step) => ({ ...panel, from: at(step), to: at(step + 1) }));
}

/** The scene's walls as boxes, and its other solids, but for any that would block the lap. */
export function solidsOf({ walls, shapes }: Collision, lap: Loop, reporter: Reporter): SolidShape[] {
  const all: { solid: SolidShape; owner: string; panel?: Panel }[] = [
    ...walls.map((panel) => ({ solid: boxOfPanel(panel), owner: panel.owner, panel })),
    ...shapes,
  ];
  const index = new SolidIndex(all.map(({ solid }) => solid));
  const path = resampledLoop(lap, 1);
  const blockedAt = new Map(
    path.flatMap((point) => index.touching(point, PASSAGE_METRES).map((solid) => [solid, point] as const)),
  );

  const blocking = new Tally();
  const solids = all.flatMap((entry) => {
    const point = blockedAt.get(entry.solid);
    if (!point) return entry.solid;
    blocking.add(entry.owner, point);
    const pieces = entry.panel ? piecesOf(entry.panel).map(boxOfPanel) : [];
    const nearby = new SolidIndex(pieces);
    const opened = new Set(path.flatMap((place) => nearby.touching(place, OPENING_METRES)));
    return pieces.filter((piece) => !opened.has(piece));
  });
  if (walls.length > 0)
    reporter.note(`Turned the walls into ${counted(walls.length, 'solid box', 'solid boxes')}.`);
  if (blocking.count > 0)
    reporter.warn(`Where it stands across the lap, this is drawn but not solid: ${blocking.places}.`);
  return solids;
}
