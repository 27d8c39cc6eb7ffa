// The pieces of a plain cockpit, for a car whose author has modelled none.
import { type Gauge, needleRoll } from '../../engine/car-tables.ts';
import { mix } from '../../geometry/scalar.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { type Point, drawLine, fillCircle, filledImage } from '../../media/draw.ts';
import { drawText } from '../../media/lettering.ts';
import { newMaterial } from '../../media/parts.ts';
import type { MeshPart } from '../../media/scene.ts';
import { aroundCircle, gridMesh } from '../../assets/shapes.ts';

export const DIAL_RADIUS = 0.075;
export const DIAL_VERTICES = 42;
const WHEEL_RADIUS = 0.19;
const DIAL_PIXELS = 128;

const trim = (shade: number) => newMaterial('trim', { colour: [shade, shade, 1.08 * shade, 1] });

/** A dial just behind the gauge's needle. `marks` are the numbers round it, from zero to full scale. */
export function dial(gauge: Gauge, marks: readonly number[], caption: string, size: number): MeshPart {
  const radius = size * DIAL_RADIUS;
  const middle = DIAL_PIXELS / 2;
  const image = filledImage(DIAL_PIXELS, DIAL_PIXELS, [150, 152, 158]);
  fillCircle(image, [middle, middle], 0.94 * middle, [16, 16, 20]);
  marks.forEach((mark, index) => {
    const [cos, sin] = aroundCircle(needleRoll(gauge, (gauge.fullScale * index) / (marks.length - 1)) / 360);
    const at = (reach: number): Point => [middle * (1 - reach * sin), middle * (1 - reach * cos)];
    drawLine(image, [at(0.8), at(0.9)], 2, [240, 240, 240]);
    drawText(image, String(mark), at(0.6), { size: 10, align: 'centre' });
  });
  drawText(image, caption, [middle, 1.68 * middle], { size: 8, align: 'centre', colour: [170, 170, 170] });

  const material = newMaterial(caption, { texture: { name: caption, image }, finish: 'luminous' });
  const [x, y, z] = gauge.pivot;
  const disc = gridMesh([DIAL_VERTICES / 2 - 1, 1], material, (around, inwards) => {
    const [cos, sin] = aroundCircle(around).map((share) => share * radius * (1 - inwards));
    return [x + sin, y + cos, z + 0.01 * size];
  });
  const across = (vertex: number) => (disc.positions[3 * vertex] - x) / radius;
  const down = (vertex: number) => (y - disc.positions[3 * vertex + 1]) / radius;
  return { ...disc, uvs: disc.uvs?.map((_, at) => 0.5 + (at % 2 === 0 ? across : down)(at >> 1) / 2) };
}

/** It points up from its pivot. */
export function needle(size: number): MeshPart {
  const material = newMaterial('needle', { colour: [1, 0.3, 0.1, 1], finish: 'luminous' });
  return gridMesh([1, 1], material, (u, v) => [
    size * (u - 0.5) * mix(0.002, 0.008, v),
    size * DIAL_RADIUS * mix(0.85, -0.2, v),
    0,
  ]);
}

/** Round its own origin, facing the driver. */
export function steeringWheel(): MeshPart[] {
  const rim = gridMesh([20, 4], trim(0.12), (around, through) => {
    const [[cos, sin], [outwards, towards]] = [aroundCircle(around), aroundCircle(through)];
    const radius = WHEEL_RADIUS + 0.016 * outwards;
    return [radius * sin, radius * cos, -0.016 * towards];
  });
  const spoke = (left: number, right: number, top: number, bottom: number) =>
    gridMesh([1, 1], trim(0.5), (u, v) => [mix(left, right, u), mix(top, bottom, v), 0]);
  return [rim, spoke(-WHEEL_RADIUS, WHEEL_RADIUS, 0.02, -0.025), spoke(-0.022, 0.022, -0.025, -WHEEL_RADIUS)];
}

/** Across the cabin: a shelf under the windscreen, and a face that reaches down from `edge` to the floor. */
export function dashboard(halfWidth: number, [, y, z]: Vec3): MeshPart[] {
  const across = (u: number) => mix(-halfWidth, halfWidth, u);
  return [
    gridMesh([1, 1], trim(0.16), (u, v) => [across(u), mix(y - 0.02, y, v), mix(z + 0.5, z, v)]),
    gridMesh([1, 1], trim(0.26), (u, v) => [across(u), mix(y, Math.min(0, y - 0.5), v), z]),
  ];
}
