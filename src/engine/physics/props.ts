// The things on a track that can be knocked about (docs/formats/viper-physics.md).
import type { Solid } from '../../formats/viper/solids.ts';
import { radians } from '../../geometry/scalar.ts';
import { type Bounds, type Vec3, subtract } from '../../geometry/vector.ts';
import type { TrackObject } from '../objects.ts';
import { TICK, toSi } from './constants.ts';
import { Hull, Sphere } from './hull.ts';
import { RigidBody } from './rigid-body.ts';
import { cos, sin } from './trig.ts';
import { Vector, vectorOf } from './vector.ts';

const WOBBLE_TICKS = 20;
const FALLEN_COSINE = cos(radians(85));

/** A post that turns about the centre of its tube, and never moves from there. */
export class Wobble {
  readonly body = new RigidBody(
    10_000 * toSi.poundsMass,
    vectorOf([1, 1, 1]).scale(12_500 * toSi.poundSquareFeet),
  );
  /** The tube as it now leans. */
  readonly solid: Solid;
  private readonly upright: Solid;
  private ticksLeft = 0;

  constructor(tube: Solid) {
    this.upright = tube;
    this.solid = { ...tube };
    this.body.position.set(...tube.centre);
  }

  wake(): void {
    this.ticksLeft = WOBBLE_TICKS;
  }

  update(): void {
    const { body } = this;
    if (this.ticksLeft === 0 || body.up.y <= FALLEN_COSINE) return body.stop();
    this.ticksLeft--;
    body.spin.scale(0.95);
    body.advance();
    body.position.set(...this.upright.centre);
    body.velocity.set(0, 0, 0);
    this.solid.axes = this.upright.axes.map((axis) =>
      body.directionToWorld(vectorOf(axis), new Vector()).toArray(),
    );
  }
}

const DROP_METRES = 4;
const AWAKE_TICKS = Math.ceil(1 / TICK);

/** Those of the mesh's box, or for a prism those of its base and of a ridge along the top. */
function cornersOf(shape: string, { min, max }: Bounds): Vec3[] {
  const topXs = shape === 'prism' ? [(min[0] + max[0]) / 2] : [min[0], max[0]];
  return [min[2], max[2]].flatMap((z) => [
    ...[min[0], max[0]].map((x): Vec3 => [x, min[1], z]),
    ...topXs.map((x): Vec3 => [x, max[1], z]),
  ]);
}

/** A free body that is dropped onto the track at the start, and sleeps once it has come to rest. */
export class Obstacle {
  readonly body: RigidBody;
  /** To other bodies it is one sphere, whatever its shape. */
  readonly hull: Hull;
  /** What meets the ground. */
  readonly base: Hull;
  private ticksLeft = AWAKE_TICKS;

  constructor(row: TrackObject & { kind: 'obstacle' }, bounds: Bounds, groundHeight: number) {
    const size = vectorOf(subtract(bounds.max, bounds.min));
    const mass = row.massPounds * toSi.poundsMass;
    const stiffness = 16.35 * row.massPounds;
    const body = new RigidBody(mass, new Vector().set(size.x ** 2, size.y ** 2, size.z ** 2).scale(mass));
    const [x, z] = row.position;
    const yaw = radians(row.yawDegrees);
    body.place(vectorOf([x, groundHeight - bounds.min[1] + DROP_METRES, z]), [sin(yaw), cos(yaw)]);
    const corners = cornersOf(row.shape, bounds).map((corner) => new Sphere(vectorOf(corner), 0));
    this.body = body;
    this.hull = new Hull(body, [new Sphere(new Vector(), size.y / 2)], stiffness);
    this.base = row.shape === 'ball' ? this.hull : new Hull(body, corners, stiffness);
    this.follow();
  }

  get isAwake(): boolean {
    return this.ticksLeft > 0;
  }

  wake(): void {
    this.ticksLeft = AWAKE_TICKS;
  }

  advance(): void {
    const { body } = this;
    body.addWeight();
    body.advance();
    if (body.velocity.length() > 0.5) this.wake();
    else if (--this.ticksLeft === 0) body.stop();
    this.follow();
  }

  private follow(): void {
    this.hull.follow();
    this.base.follow();
  }
}
