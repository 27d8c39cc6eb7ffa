// A car's physics. The names are another tool's, and the units are not known (docs/formats/pod.md).
import { type Infer, array, bytes, described, i8, i32, struct } from '../../binary/index.ts';
import { decimal, onlyIf } from './fields.ts';

const triple = array(decimal, 3);

/** A wheel or the chassis, 0xD8 bytes. Unknown stretches are named by their offsets. */
const part = struct({
  unknown00: bytes(0x3c),
  damper: decimal,
  mass: decimal,
  unknown44: bytes(4),
  position: described(triple, 'forward, left, up'),
  radius: decimal,
  unknown58: bytes(0x38),
  friction: decimal,
  grip: triple,
  unknownA0: bytes(0xc),
  stiffness: decimal,
  viscosity: decimal,
  unloadedZ: decimal,
  maximumZ: decimal,
  minimumZ: decimal,
  unknownC0: bytes(0x18),
});

/** In the order in which a car stores its wheels. */
export const WHEELS = ['frontRight', 'rearRight', 'frontLeft', 'rearLeft'] as const;

export const physics = (isFirstEdition: boolean) =>
  struct({
    frontRight: part,
    rearRight: part,
    frontLeft: part,
    rearLeft: part,
    chassis: part,
    unknown438: bytes(0x13),
    speedFactorCount: described(i8, 'how many of the speed factors are in use'),
    speedFactors: array(decimal, 9),
    unknown470: bytes(0x14),
    steeringMaximum: decimal,
    steeringRate: decimal,
    steeringReturn: decimal,
    unknownFirstEdition: onlyIf(isFirstEdition, bytes(4)),
    unknown490: bytes(0x78),
    inertia: described(triple, 'moments of inertia'),
    unknown514: bytes(4),
    changeUpSpeed: decimal,
    changeDownSpeed: decimal,
    chassisMass: decimal,
    unknown524: bytes(4),
    gravityFactor: decimal,
    unknown52c: bytes(4),
    finFactors: array(decimal, 2),
    brakeBalance: decimal,
    zoomFactor: decimal,
    viscousFriction: decimal,
    brakeSlope: decimal,
    brakeMaximum: decimal,
    drive: described(i32, '1 four-wheel, 2 front, 3 rear'),
    unknown550: bytes(8),
  });

export type CarPhysics = Infer<ReturnType<typeof physics>>;
