import type { CarModel } from './car-model.ts';
import type { Aids, Controls, Realism } from './controls.ts';
import type { RigidBody } from './rigid-body.ts';
import type { Vector } from './vector.ts';

/** What the laws of a car's parts read of the whole car. */
export interface CarState {
  readonly model: CarModel;
  readonly realism: Realism;
  readonly body: RigidBody;
  readonly controls: Controls;
  readonly aids: Aids;
  /** The velocity of the air that the car is in. */
  readonly draft: Vector;
  /** From -1 to 1. */
  readonly steering: number;
  readonly speed: number;
  readonly forwardSpeed: number;
  readonly wheelsDown: number;
  /** False for a while after a reset. */
  readonly isSolid: boolean;
}
