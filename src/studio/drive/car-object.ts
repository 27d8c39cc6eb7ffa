import { Euler, Matrix4, Vector3 } from 'three';
import { groundAt, onGround } from '../../engine/ground-query.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Vec3, cross, addScaled, normalised } from '../../geometry/vector.ts';
import { type BatchMeshes, matrixOf } from '../viewer/gl/batch-meshes.ts';
import type { ShownCar } from './drive.worker.ts';
import type { CarPose } from './run.ts';

/** Keeps the shadow out of the road. */
const LIFT_METRES = 0.04;
/** How far a wheel is drawn from its place, to meet the ground. */
const TRAVEL_METRES = 0.12;

function placement(position: Vec3, up: Vec3, forward: Vec3): Matrix4 {
  const right = normalised(cross(up, forward));
  return matrixOf({ position, axes: [right, up, cross(right, up)] });
}

/** Poses a car's meshes, with its wheels steered and turning, and its shadow on the ground. */
export class CarObject {
  readonly meshes: BatchMeshes;
  readonly #car: ShownCar;
  readonly #ground: Ground;
  #metres = 0;

  constructor(meshes: BatchMeshes, car: ShownCar, ground: Ground) {
    this.meshes = meshes;
    this.#car = car;
    this.#ground = ground;
    meshes.traverse((object) => (object.matrixAutoUpdate = false));
  }

  pose({ position, up, forward, speed, steering, gear }: CarPose, seconds: number): void {
    const { rideHeight, lock } = this.#car;
    const { matrix, meshes } = this.meshes;
    matrix.copy(placement(addScaled(position, up, -rideHeight), up, forward));
    this.#metres += (gear < 0 ? -speed : speed) * seconds;

    const [shadow] = meshes.values();
    const under = groundAt(this.#ground, position[0], position[2]);
    shadow.visible = !!under;
    if (under) {
      const middle = onGround(this.#ground, [position[0], position[2]], LIFT_METRES);
      shadow.matrix
        .copy(matrix)
        .invert()
        .multiply(placement(middle, under.normal, forward));
    }

    for (const [{ hub }, mesh] of meshes) {
      if (!hub) continue;
      const [x, radius, z] = hub;
      const foot = new Vector3(x, 0, z).applyMatrix4(matrix);
      const rise = clamp(onGround(this.#ground, [foot.x, foot.z])[1] - foot.y, -TRAVEL_METRES, TRAVEL_METRES);
      mesh.matrix
        .makeRotationFromEuler(new Euler(this.#metres / radius, z > 0 ? steering * lock : 0, 0, 'YXZ'))
        .setPosition(x, radius + rise, z)
        .multiply(new Matrix4().makeTranslation(-x, -radius, -z));
    }
  }
}
