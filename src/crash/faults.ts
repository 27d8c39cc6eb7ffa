import { action, advice } from '../base/advice.ts';
import type { Build } from '../engine/executable.ts';
import type { Frame } from './frames.ts';
import type { Log } from './log.ts';
import type { Explanation } from './messages.ts';

export interface Fault extends NonNullable<Log['fault']> {
  frames: readonly Frame[];
  /** Absent when there is no engine to look at. */
  build?: Build;
  /** Whether its video menu has a mode of over 1,024 rows. */
  hasTallMode?: boolean;
}

interface KnownFault extends Explanation {
  fits(fault: Fault): boolean;
}

/** Nothing is ever loaded this low, so the game got there through an overwritten return address. */
const TINY_ADDRESS = 0x10000;

const MAKE_ROOM = advice`Reduce the mesh, or use ${action('patch', { options: { keep: true, maxVerts: 32768 } })}.`;

const isIn = ({ frames }: Fault, name: RegExp) => name.test(frames[0]?.name ?? '');
/** An address means something only in its own build. With no engine at hand, an exact hit is still telling. */
const isAt = (fault: Fault, build: Build, address: number) =>
  fault.address === address && (fault.build ?? build) === build;

const knownFaults: readonly KnownFault[] = [
  {
    code: 'panic-elsewhere',
    fits: (fault) => isIn(fault, /^abend$/) || isAt(fault, 'exe-1.0', 0x416049),
    cause: 'This fault is only how the game ends after a panic. The reason is in log.log.',
    remedy: advice`Use ${action('crash')} on log.log.`,
  },
  {
    code: 'edge-tables',
    repair: 'raster-bounds',
    // The return address becomes a needle's column, which is not 0: that is a call through a null pointer.
    fits: ({ address, task = '<main>', hasTallMode = true }) =>
      address > 0 && address < TINY_ADDRESS && task === '<main>' && hasTallMode,
    cause: 'In a screen mode over 1,024 rows, drawing the tachometer needle overwrote the stack.',
    remedy: advice`Use ${action('patch', { options: { keep: true } })}.`,
  },
  {
    code: 'bead-lost',
    repair: 'bead-guard',
    fits: (fault) => isIn(fault, /advance_bead/) || isAt(fault, 'exe-1.0', 0x421883),
    cause: 'An AI car lost its place on its racing line.',
    remedy: advice`Use ${action('patch', { options: { keep: true } })}, or race without opponents.`,
    blame: { rules: /^line\//, inTracks: true },
  },
  {
    code: 'origin-unclaimed',
    fits: (fault) => isIn(fault, /^CenterLine::update$/) || isAt(fault, 'exe-1.0', 0x422550),
    cause:
      "No segment of the track's centre line claims the world's origin, where cars are before the start.",
    remedy: advice`Use ${action('check')} on the track. Shifting it by a few metres fixes this.`,
    blame: { rules: /^line\/origin/, inTracks: true },
  },
  {
    code: 'vertex-buffer',
    fits: (fault) => isAt(fault, 'bin-1.2', 0x4576be),
    cause: "A mesh has more vertices than the engine's buffer holds.",
    remedy: MAKE_ROOM,
    blame: 'large-meshes',
  },
  {
    code: 'ball-at-rest',
    fits: (fault) => /FLT_DIVIDE_BY_ZERO/.test(fault.exception) && isIn(fault, /SphereVolume::CollideGround/),
    cause: 'A ball came to rest on the ground, and the physics divided by zero.',
    remedy: 'There is no patch for it. Race without the horn ball, or on a track without balls.',
  },
  {
    code: 'divide-by-zero',
    fits: ({ exception, task = 'BGTask' }) => /FLT_DIVIDE_BY_ZERO/.test(exception) && task === 'BGTask',
    cause:
      "Known causes are a car's engine sound with a band at 0 RPM or two equal volume corners, and a ball at rest.",
    remedy: advice`Use ${action('check')} on the cars in the race, and correct the .ens. The ball has no fix.`,
    blame: { rules: /^bands\// },
  },
];

export function explainFault(fault: Fault): Explanation | undefined {
  return knownFaults.find((known) => known.fits(fault));
}

export const oversizedMesh: Explanation = {
  code: 'vertex-buffer',
  cause: "This fault is not a known one, but an installed mesh is too large for the engine's vertex buffer.",
  remedy: MAKE_ROOM,
  blame: 'large-meshes',
};

export const unknownCrash: Explanation = {
  code: 'unknown',
  cause:
    'This crash is not a known one. As a race starts on an add-on track, the usual causes are a missing ' +
    "default.ili, the stock track's AI lines, over 512 objects and too many textures.",
  remedy: advice`Use ${action('doctor')}, and ${action('check')} on the add-ons in the race. For a crash in the intro film, start with -nointro.`,
  blame: { rules: /./ },
};
