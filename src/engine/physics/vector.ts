import type { Vec3 } from '../../geometry/vector.ts';

/** A vector that is changed in place, so that a tick allocates nothing. */
export class Vector {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(other: Vector): this {
    return this.set(other.x, other.y, other.z);
  }

  add(other: Vector): this {
    return this.set(this.x + other.x, this.y + other.y, this.z + other.z);
  }

  subtract(other: Vector): this {
    return this.set(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  addScaled(other: Vector, factor: number): this {
    return this.set(this.x + other.x * factor, this.y + other.y * factor, this.z + other.z * factor);
  }

  setScaled(other: Vector, factor: number): this {
    return this.set(other.x * factor, other.y * factor, other.z * factor);
  }

  scale(factor: number): this {
    return this.setScaled(this, factor);
  }

  setCross(a: Vector, b: Vector): this {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  /** Removes the part that lies along a unit vector. */
  flatten(normal: Vector): this {
    return this.addScaled(normal, -this.dot(normal));
  }

  /** A zero vector stays zero. */
  normalise(): this {
    return this.scale(1 / (this.length() || 1));
  }

  limit(longest: number): this {
    const squared = this.dot(this);
    return squared > longest * longest ? this.scale(longest / Math.sqrt(squared)) : this;
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  distanceTo(other: Vector): number {
    const x = this.x - other.x;
    const y = this.y - other.y;
    const z = this.z - other.z;
    return Math.sqrt(x * x + y * y + z * z);
  }

  toArray(): Vec3 {
    return [this.x, this.y, this.z];
  }
}

export const vectorOf = ([x, y, z]: Readonly<Vec3>): Vector => new Vector().set(x, y, z);
