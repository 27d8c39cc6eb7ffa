import { type Vec3, addScaled } from '../../../geometry/vector.ts';
import { aroundCircle } from '../../../assets/shapes.ts';
import type { Batch, Rgb, Layer } from './display.ts';

const CIRCLE_SIDES = 12;

/** A layer being drawn. */
export class Sketch {
  readonly sheets: Batch[] = [];
  readonly labels: Layer['labels'] = [];
  readonly legend: Layer['legend'] = [];
  readonly positions: number[] = [];
  readonly colours: number[] = [];

  stroke(from: Vec3, to: Vec3, colour: Rgb): void {
    // A damaged file may put a point nowhere.
    if (![...from, ...to].every(Number.isFinite)) return;
    this.positions.push(...from, ...to);
    this.colours.push(...colour, ...colour);
  }

  loop(points: readonly Vec3[], colourAt: (index: number) => Rgb): void {
    points.forEach((point, i) => this.stroke(point, points[(i + 1) % points.length], colourAt(i)));
  }

  /** In the plane of two unit directions. */
  circle(centre: Vec3, [one, other]: [Vec3, Vec3], radius: number, colour: Rgb): void {
    const points = Array.from({ length: CIRCLE_SIDES }, (_, side) => {
      const [cos, sin] = aroundCircle(side / CIRCLE_SIDES);
      return addScaled(addScaled(centre, one, radius * cos), other, radius * sin);
    });
    this.loop(points, () => colour);
  }

  box(centre: Vec3, axes: readonly Vec3[], halfExtents: Vec3, colour: Rgb): void {
    // Each bit of a corner's number says which end of an axis it is at.
    const corner = (number: number) =>
      axes.reduce(
        (point, axis, i) => addScaled(point, axis, halfExtents[i] * ((number >> i) & 1 ? 1 : -1)),
        centre,
      );
    for (let number = 0; number < 8; number++)
      for (const bit of [1, 2, 4])
        if (!(number & bit)) this.stroke(corner(number), corner(number | bit), colour);
  }

  label(text: string, position: Vec3): void {
    this.labels.push({ text, position });
  }

  key(text: string, colour: Rgb): void {
    this.legend.push({ text, colour });
  }
}

export function sketched(name: string, draw: (sketch: Sketch) => void): Layer {
  const sketch = new Sketch();
  draw(sketch);
  const { sheets, labels, legend, positions, colours } = sketch;
  const strokes = { positions: Float32Array.from(positions), colours: Float32Array.from(colours) };
  return { name, strokes, sheets, labels, legend };
}
