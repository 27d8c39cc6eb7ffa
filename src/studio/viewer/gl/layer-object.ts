import { DoubleSide, Group } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { CSS2DObject } from 'three/addons/renderers/CSS2DRenderer.js';
import type { Layer } from '../display/display.ts';
import { BatchMeshes, type ViewUniforms } from './batch-meshes.ts';

const STROKE_PIXELS = 2.5;

/** Wins against the ground that it lies on, even from far away. */
const IN_FRONT = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -8 };

function labelOf({ text, position }: Layer['labels'][number]): CSS2DObject {
  const label = new CSS2DObject(
    Object.assign(document.createElement('span'), { className: 'pin', textContent: text }),
  );
  label.position.set(...position);
  label.center.set(0.5, 1);
  return label;
}

export class LayerObject extends Group {
  readonly #sheets: BatchMeshes;
  readonly #strokes = new LineSegments2(
    new LineSegmentsGeometry(),
    // The world is mirrored, which would turn the strokes' quads away.
    new LineMaterial({
      vertexColors: true,
      linewidth: STROKE_PIXELS,
      side: DoubleSide,
      transparent: true,
      ...IN_FRONT,
    }),
  );

  constructor({ sheets, strokes, labels }: Layer, view: ViewUniforms) {
    super();
    this.#sheets = new BatchMeshes(sheets, view);
    for (const { material } of this.#sheets.meshes.values())
      material.setValues({ ...IN_FRONT, depthWrite: false });
    this.add(this.#sheets);
    if (strokes.positions.length > 0) {
      this.#strokes.geometry.setPositions(strokes.positions).setColors(strokes.colours);
      this.add(this.#strokes);
    }
    for (const label of labels) this.add(labelOf(label));
  }

  override dispose(): void {
    this.#sheets.dispose();
    this.#strokes.geometry.dispose();
    this.#strokes.material.dispose();
    // A label takes its element out of the page only when it is removed itself.
    this.clear().removeFromParent();
  }
}
