// The parts of a track that the game uses but never draws.
import { formatCount, formatNumber } from '../../../base/words.ts';
import { type TvCamera, fixedDirection } from '../../../engine/cameras.ts';
import { gridSlots } from '../../../engine/grid.ts';
import { type LinePoint, besideLine, pointOnLine } from '../../../engine/line-query.ts';
import { Surface, surfaceEffect, surfaceName } from '../../../engine/surfaces.ts';
import { KMH_PER_METRE_PER_SECOND } from '../../../engine/units.ts';
import type { Ground } from '../../../formats/viper/ground.ts';
import type { Line } from '../../../formats/viper/line.ts';
import type { Solid, Solids } from '../../../formats/viper/solids.ts';
import { clamp } from '../../../geometry/scalar.ts';
import { largest, smallest } from '../../../geometry/series.ts';
import { type Vec2, type Vec3, add, lerp, addScaled } from '../../../geometry/vector.ts';
import { groundToScene, surfaceCodeIn } from '../../../assets/ground.ts';
import { axesToward } from '../../../geometry/camera.ts';
import { plainPaint } from '../../../render/paint.ts';
import type { Rgb, Layer } from './display.ts';
import { type Sketch, sketched } from './sketch.ts';

/** Brings a place of the plan to just above the ground. */
export type Lift = (place: Vec2) => Vec3;

const RED: Vec3 = [1, 0.22, 0.2];
const AMBER: Vec3 = [1, 0.8, 0.1];
const GREEN: Vec3 = [0.1, 0.95, 0.55];
const BLUE: Rgb = [0.2, 0.7, 1];
const PINK: Rgb = [1, 0.35, 0.85];
const WHITE: Rgb = [1, 1, 1];
const SECTOR_INKS = [AMBER, BLUE, PINK, GREEN];
const HALF_CAR: Vec3 = [0.95, 0.55, 2.25];

function surfaceCaption(code: number): string {
  const name = surfaceName(code);
  return `${code}: ${name ? `${name}, ` : ''}grip ${surfaceEffect(code).grip}`;
}

export const surfaceLayer = (ground: Ground): Layer =>
  sketched('Surface codes', (sketch) => {
    const paint = plainPaint([255, 255, 255], 'alpha');
    for (const { name, parts } of groundToScene(ground).objects) {
      const [{ positions, indices, material }] = parts;
      const [red, green, blue] = material.colour;
      sketch.sheets.push({ positions, indices, paint, colour: [red, green, blue, 0.85] });
      sketch.key(surfaceCaption(surfaceCodeIn(name) ?? Surface.road), [red, green, blue]);
    }
  });

function drawSolid(sketch: Sketch, solid: Solid, colour: Rgb): void {
  const { centre, axes } = solid;
  const [x, y, z] = axes;
  if (solid.kind === 'box') return sketch.box(centre, axes, solid.halfExtents, colour);
  if (solid.kind === 'unknown') return;
  const { radius } = solid;
  const ends =
    solid.kind === 'tube' ? [-1, 1].map((way) => addScaled(centre, z, way * solid.halfLength)) : [centre];
  for (const end of ends) {
    sketch.circle(end, [x, y], radius, colour);
    sketch.circle(end, [x, z], radius, colour);
    sketch.circle(end, [y, z], radius, colour);
  }
  if (ends.length === 1) return;
  for (const axis of [x, y])
    for (const out of [-radius, radius])
      sketch.stroke(addScaled(ends[0], axis, out), addScaled(ends[1], axis, out), colour);
}

export const solidLayer = ({ solids }: Solids): Layer =>
  sketched('Solids', (sketch) => {
    const wobbles = solids.filter(({ wobbleId }) => wobbleId >= 0).length;
    for (const solid of solids) drawSolid(sketch, solid, solid.wobbleId >= 0 ? AMBER : PINK);
    sketch.key(`${formatNumber(solids.length - wobbles)} fixed`, PINK);
    if (wobbles > 0) sketch.key(`${formatNumber(wobbles)} to knock down`, AMBER);
  });

const speedColour = (share: number): Rgb =>
  share < 0.5 ? lerp(RED, AMBER, 2 * share) : lerp(AMBER, GREEN, 2 * share - 1);

export const speedLayer = (name: string, { nodes }: Line, lift: Lift): Layer =>
  sketched(name, (sketch) => {
    const speeds = nodes.map(({ speed }) => speed);
    const [slowest, fastest] = [smallest(speeds), largest(speeds)];
    sketch.loop(
      nodes.map(({ x, z }) => lift([x, z])),
      (i) => speedColour(clamp((speeds[i] - slowest) / (fastest - slowest || 1), 0, 1)),
    );
    for (const share of [0, 0.5, 1])
      sketch.key(
        `${formatNumber(KMH_PER_METRE_PER_SECOND * (slowest + share * (fastest - slowest)))} km/h`,
        speedColour(share),
      );
  });

function edgeAt(centre: Line, node: number, side: number): Vec2 {
  return besideLine(pointOnLine(centre, { segment: node, t: 0 }), (side * centre.nodes[node].width) / 2);
}

export const corridorLayer = (centre: Line, lift: Lift): Layer =>
  sketched('Corridor', (sketch) => {
    for (const side of [-1, 1])
      sketch.loop(
        centre.nodes.map((_, node) => lift(edgeAt(centre, node, side))),
        () => BLUE,
      );
    sketch.key('A car outside may be reset', BLUE);
  });

export const gridLayer = (centre: Line, lift: Lift): Layer =>
  sketched('Grid', (sketch) => {
    gridSlots(centre).forEach(({ position, heading }: LinePoint, car) => {
      const middle = add(lift(position), [0, HALF_CAR[1], 0]);
      sketch.box(middle, axesToward([heading[0], 0, heading[1]]), HALF_CAR, WHITE);
      sketch.label(String(car + 1), add(middle, [0, 1, 0]));
    });
  });

export const sectorLayer = (centre: Line, lift: Lift): Layer =>
  sketched('Sectors', (sketch) => {
    const { nodes } = centre;
    const colourAt = (node: number) => SECTOR_INKS.at((nodes[node].sector - 1) % SECTOR_INKS.length) ?? WHITE;
    const points = nodes.map(({ x, z }) => lift([x, z]));
    sketch.loop(points, colourAt);
    nodes.forEach(({ sector }, node) => {
      if (node > 0 && sector === nodes[node - 1].sector) return;
      sketch.stroke(lift(edgeAt(centre, node, -1)), lift(edgeAt(centre, node, 1)), colourAt(node));
      sketch.label(`Sector ${sector}`, add(points[node], [0, 2, 0]));
    });
  });

export const cameraLayer = (cameras: readonly TvCamera[], lift: Lift): Layer =>
  sketched('Cameras', (sketch) => {
    cameras.forEach((camera, row) => {
      const { type, position } = camera;
      const direction: Vec3 = type === 'fixed' ? fixedDirection(camera) : [0, 0, 1];
      sketch.box(position, axesToward(direction), [0.4, 0.4, 0.7], AMBER);
      sketch.stroke(position, lift([position[0], position[2]]), AMBER);
      if (type === 'fixed') sketch.stroke(position, addScaled(position, direction, 10), AMBER);
      sketch.label(`${row} ${type}`, add(position, [0, 1, 0]));
    });
    sketch.key(formatCount(cameras.length, 'camera'), AMBER);
  });
