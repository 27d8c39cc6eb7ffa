// Where an AI driver aims, and how fast it means to be going there (docs/formats/viper-racing-ai.md).
import { clamp, mix } from '../../geometry/scalar.ts';
import { planLength } from '../../geometry/vector.ts';
import { FLOAT_ZERO } from '../physics/constants.ts';
import { LineCursor } from './line-cursor.ts';

export const RECOVERY_SECONDS = 12;
const RECOVERY_SPEED = 26.667;

/** A curvature that is not a number counts as the tightest bend. */
export const lookAheadSeconds = (curvature: number): number =>
  0.3 + 0.4 * (clamp(1 - 20 * curvature, 0, 1) || 0);

export const lookAheadMetres = (speed: number, seconds: number): number => Math.max(20, speed * seconds);

export class Target {
  x = 0;
  z = 0;
  velocityX = 0;
  velocityZ = 0;
  /** The look-ahead time. */
  seconds = FLOAT_ZERO;
  readonly #onRacing: LineCursor;
  readonly #onCentre: LineCursor;

  constructor(racing: LineCursor, centre: LineCursor) {
    this.#onRacing = new LineCursor(racing);
    this.#onCentre = new LineCursor(centre);
  }

  get speed(): number {
    return planLength(this.velocityX, this.velocityZ);
  }

  /** Aims along the racing line, from a car's places on the two lines. The other methods then adjust that. */
  aim(racing: LineCursor, centre: LineCursor, speed: number): void {
    const ahead = this.#onRacing;
    const { start, end } = racing;
    this.seconds = racing.blend(lookAheadSeconds(start.curvature), lookAheadSeconds(end.curvature));
    ahead.moveAhead(racing, lookAheadMetres(speed, this.seconds));
    this.#onCentre.moveAhead(centre, Math.max(25, 0.7 * speed));
    const wanted = ahead.blend(ahead.start.speed, ahead.end.speed);
    this.x = ahead.x;
    this.z = ahead.z;
    this.velocityX = wanted * ahead.headingX;
    this.velocityZ = wanted * ahead.headingZ;
  }

  /** Moves the point a share of the way to one that is `metresRight` of the centre line. */
  drawToCentre(metresRight: number, share: number): void {
    const { x, z, headingX, headingZ } = this.#onCentre;
    this.x = mix(this.x, x + metresRight * headingZ, share);
    this.z = mix(this.z, z - metresRight * headingX, share);
  }

  /** `share` falls from 1 to 0 as the recovery goes on. */
  recover(metresRight: number, share: number): void {
    this.drawToCentre(metresRight, share);
    this.velocityX = mix(this.velocityX, RECOVERY_SPEED * this.#onCentre.headingX, share);
    this.velocityZ = mix(this.velocityZ, RECOVERY_SPEED * this.#onCentre.headingZ, share);
  }

  scaleSpeed(factor: number): void {
    this.velocityX *= factor;
    this.velocityZ *= factor;
  }

  /** Across the centre line. */
  shift(metresRight: number): void {
    this.x += metresRight * this.#onCentre.headingZ;
    this.z -= metresRight * this.#onCentre.headingX;
  }
}
