import { Euler, Matrix4, Vector3 } from 'three';
import { cross, dot } from '../../geometry/vector.ts';
import type { BatchMeshes } from '../viewer/gl/batch-meshes.ts';
import { type Body, forwardOf } from './body.ts';
import { noseOf } from './cameras.ts';

/** Keeps the shadow out of the road. */
const LIFT_METRES = 0.04;

/** Poses a car's meshes as the body is, with its wheels steered and turning. */
export class CarObject {
  readonly meshes: BatchMeshes;
  #metres = 0;

  constructor(meshes: BatchMeshes) {
    this.meshes = meshes;
    meshes.matrixAutoUpdate = false;
  }

  pose(body: Body, seconds: number): void {
    const nose = noseOf(body);
    const [right, up, forward] = [cross(body.up, nose), body.up, nose].map((axis) => new Vector3(...axis));
    this.meshes.matrix
      .makeBasis(right, up, forward)
      .setPosition(new Vector3(...body.position).addScaledVector(up, LIFT_METRES));
    this.#metres += dot(body.velocity, forwardOf(body)) * seconds;
    for (const [{ hub }, mesh] of this.meshes.meshes) {
      if (!hub) continue;
      const [x, radius, z] = hub;
      const turn = new Euler(this.#metres / radius, z > 0 ? body.wheelAngle : 0, 0, 'YXZ');
      mesh.matrixAutoUpdate = false;
      mesh.matrix
        .makeRotationFromEuler(turn)
        .setPosition(x, radius, z)
        .multiply(new Matrix4().makeTranslation(-x, -radius, -z));
    }
  }
}
