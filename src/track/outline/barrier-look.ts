// Barriers as they are drawn: upright strips along a run.
import { loopDistances, pathLength, resampledPath } from '../../geometry/polyline.ts';
import { clamp } from '../../geometry/scalar.ts';
import { UP, addScaled } from '../../geometry/vector.ts';
import { type Visuals, WHITE } from '../scenery/visuals.ts';
import type { WallRun } from '../scenery/wall-run.ts';
import { type TextureRole, memberOf } from '../themes/textures.ts';
import { BARRIERS, type Roadside } from './roadside.ts';
import type { Site } from './site.ts';

interface Sheet {
  texture: TextureRole;
  /** Above the ground. */
  top: number;
  bottom?: number;
  repeatMetres: number;
}

export type BarrierLook = Pick<Roadside, 'barrier' | 'catchFence' | 'adverts'>;

const ADVERT_HEIGHT_METRES = 1.6;
/** Too little of such a fence would show above adverts. */
const HIDDEN_FENCE_METRES = 2;

export const advertMember = ({ settings }: Site, path: string): string =>
  `pdadvert${[...settings.adverts.keys()].indexOf(path)}.tex`;

/** A strip that shows on the right of the run. It is lit from above, since a side in shade is too dark to read. */
export function drawSheet(visuals: Visuals, run: WallRun, sheet: Sheet, showsBack: boolean): void {
  const { texture, bottom = -0.2, top, repeatMetres } = sheet;
  const mesh = visuals.of(memberOf(texture));
  const distances = loopDistances(run);
  run.forEach((foot, i) => {
    const u = distances[i] / repeatMetres;
    const upper = mesh.addVertex({
      position: addScaled(foot, UP, top),
      uv: [u, 0],
      colour: WHITE,
      normal: UP,
    });
    mesh.addVertex({ position: addScaled(foot, UP, bottom), uv: [u, 1], colour: WHITE, normal: UP });
    if (i === 0) return;
    mesh.addFace(upper - 2, upper, upper + 1, upper - 1);
    if (showsBack) mesh.addFace(upper - 2, upper - 1, upper + 1, upper);
  });
}

/** Boards side by side, in about the proportions of their pictures. */
function drawAdverts(site: Site, run: WallRun, paths: readonly string[], bottom: number): void {
  const steps = resampledPath(run, 0.25);
  const stepMetres = pathLength(run) / (steps.length - 1);
  for (let first = 0, k = 0; ; k++) {
    const path = paths[k % paths.length];
    const { width = 4, height = 1 } = site.settings.adverts.get(path) ?? {};
    const last = first + Math.round((ADVERT_HEIGHT_METRES * clamp(width / height, 0.5, 8)) / stepMetres);
    if (last >= steps.length && k > 0) return;
    const [left, right] = [first, Math.min(last, steps.length - 1)].map((i) =>
      addScaled(steps[i], UP, bottom),
    );
    const [upperLeft, upperRight] = [left, right].map((foot) => addScaled(foot, UP, ADVERT_HEIGHT_METRES));
    site.visuals.addSheet([upperLeft, upperRight, right, left], {
      texture: advertMember(site, path),
      normal: UP,
    });
    first = last;
  }
}

export function drawBarrier(
  site: Site,
  run: WallRun,
  { barrier, catchFence, adverts }: BarrierLook,
  showsBack: boolean,
): void {
  const { visuals } = site;
  const sheet = barrier === 'none' ? undefined : BARRIERS[barrier];
  if (adverts) drawAdverts(site, run, adverts, sheet?.top ?? 0);
  if (!sheet) return;
  const isLettered = barrier === 'boards';
  drawSheet(visuals, run, sheet, showsBack && !isLettered);
  if (isLettered) drawSheet(visuals, run.toReversed(), sheet, false);
  if (catchFence <= (adverts ? HIDDEN_FENCE_METRES : 0)) return;
  const bottom = sheet.top + (adverts ? ADVERT_HEIGHT_METRES : 0);
  const texture = catchFence > 2 ? 'catchFence' : 'fence';
  drawSheet(visuals, run, { texture, bottom, top: sheet.top + catchFence, repeatMetres: 5 }, showsBack);
}
