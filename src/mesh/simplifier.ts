import type { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { distinctFaces } from './select.ts';

export type Simplifier = typeof MeshoptSimplifier;

/** meshoptimizer's simplifier. It takes quadratic time over a face that is there again and again, so it is given each once. */
export async function loadSimplifier(): Promise<Simplifier> {
  const { MeshoptSimplifier: plain } = await import('meshoptimizer/simplifier');
  await plain.ready;
  return {
    ...plain,
    simplifyWithAttributes(indices, positions, stride, looks, lookStride, weights, locks, target, ...rest) {
      const faces = distinctFaces(indices, positions.length / stride);
      const corners = Math.min(target, faces.length);
      return plain.simplifyWithAttributes(
        faces,
        positions,
        stride,
        looks,
        lookStride,
        weights,
        locks,
        corners,
        ...rest,
      );
    },
  };
}
