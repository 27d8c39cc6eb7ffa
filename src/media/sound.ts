import { clamp } from '../geometry/scalar.ts';

/** Mono sound, with samples from -1 to 1. */
export interface Sound {
  sampleRate: number;
  samples: Float32Array;
}

/** Rounded, and held to the range of 16 bits. */
export function toPcm16(samples: Float32Array): Int16Array {
  return new Int16Array(samples.length).map((_, at) =>
    clamp(Math.round(samples[at] * 0x8000), -0x8000, 0x7fff),
  );
}

export function fromPcm16(pcm: Int16Array): Float32Array {
  return new Float32Array(pcm).map((sample) => sample / 0x8000);
}
