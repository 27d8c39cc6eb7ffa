import type { MeshoptSimplifier } from 'meshoptimizer/simplifier';

export type Simplifier = typeof MeshoptSimplifier;

/** Only faces at a vertex that is used more often than this are compared, which in most models is none. */
const USUAL_USES = 32;

function distinctFaces(indices: Uint32Array, vertexCount: number): Uint32Array {
  const uses = new Uint32Array(vertexCount);
  let isCrowded = false;
  for (let at = 0; at < indices.length; at += 3) if (++uses[indices[at]] > USUAL_USES) isCrowded = true;
  if (!isCrowded) return indices;

  const seen = new Set<string>();
  const kept = new Uint32Array(indices.length);
  let end = 0;
  for (let at = 0; at < indices.length; at += 3) {
    if (uses[indices[at]] > USUAL_USES) {
      const key = `${indices[at]} ${indices[at + 1]} ${indices[at + 2]}`;
      if (seen.has(key)) continue;
      seen.add(key);
    }
    for (let corner = 0; corner < 3; corner++) kept[end++] = indices[at + corner];
  }
  return kept.slice(0, end);
}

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
