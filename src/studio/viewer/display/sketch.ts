import { type Vec3, moved } from '../../../geometry/vector.ts';
import { aroundCircle } from '../../../assets/shapes.ts';
import type { Batch, Ink, Layer } from './display.ts';

const CIRCLE_SIDES = 12;

/** A layer being drawn. */
export class Sketch {
  readonly sheets: Batch[] = [];
  readonly #positions: number[] = [];
  readonly #inks: number[] = [];
  readonly #labels: Layer['labels'] = [];
  readonly #legend: Layer['legend'] = [];

  stroke(from: Vec3, to: Vec3, ink: Ink): void {
    // A damaged file may put a point nowhere.
    if (![...from, ...to].every(Number.isFinite)) return;
    this.#positions.push(...from, ...to);
    this.#inks.push(...ink, ...ink);
  }

  loop(points: readonly Vec3[], inkAt: (index: number) => Ink): void {
    points.forEach((point, i) => this.stroke(point, points[(i + 1) % points.length], inkAt(i)));
  }

  /** In the plane of two unit directions. */
  circle(centre: Vec3, [one, other]: [Vec3, Vec3], radius: number, ink: Ink): void {
    const points = Array.from({ length: CIRCLE_SIDES }, (_, side) => {
      const [cos, sin] = aroundCircle(side / CIRCLE_SIDES);
      return moved(moved(centre, one, radius * cos), other, radius * sin);
    });
    this.loop(points, () => ink);
  }

  box(centre: Vec3, axes: readonly Vec3[], halfExtents: Vec3, ink: Ink): void {
    // Each bit of a corner's number says which end of an axis it is at.
    const corner = (number: number) =>
      axes.reduce(
        (point, axis, i) => moved(point, axis, halfExtents[i] * ((number >> i) & 1 ? 1 : -1)),
        centre,
      );
    for (let number = 0; number < 8; number++)
      for (const bit of [1, 2, 4])
        if (!(number & bit)) this.stroke(corner(number), corner(number | bit), ink);
  }

  label(text: string, position: Vec3): void {
    this.#labels.push({ text, position });
  }

  key(text: string, ink: Ink): void {
    this.#legend.push({ text, ink });
  }

  toLayer(name: string): Layer {
    const strokes = { positions: Float32Array.from(this.#positions), inks: Float32Array.from(this.#inks) };
    return { name, strokes, sheets: this.sheets, labels: this.#labels, legend: this.#legend };
  }
}

export function sketched(name: string, draw: (sketch: Sketch) => void): Layer {
  const sketch = new Sketch();
  draw(sketch);
  return sketch.toLayer(name);
}
