/** Mono sound, with samples from -1 to 1. */
export interface Sound {
  sampleRate: number;
  samples: Float32Array;
}
