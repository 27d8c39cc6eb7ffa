import { type Vec3, add, dot, length, normalised, pointAt } from '../geometry/vector.ts';
import { type Mesh, faceCount, normalOfFace, vertexCount } from './mesh.ts';
import { unitNormals } from './normals.ts';
import { selected, withVertices } from './select.ts';
import { positionRemap, unwelded, welded } from './weld.ts';

/** Faces at one place that are shaded together. `sum` is of their normals, by area. */
interface Fan {
  sum: Vec3;
  /** The new vertex for each old one. */
  vertices: Map<number, number>;
}

const withoutSlivers = <M extends Mesh>(mesh: M): M =>
  selected(mesh, (face) => length(normalOfFace(mesh, face)) > 1e-10);

/** With new unit normals: smooth, also across texture seams, except at edges whose cosine is below `crease`. */
export function withCreasedNormals<M extends Mesh>(rough: M, crease: number): M {
  const mesh = withoutSlivers(rough);
  const places = positionRemap(mesh);
  const fansAt = Array.from({ length: vertexCount(mesh) }, (): Fan[] => []);
  const made: { source: number; fan: Fan }[] = [];
  const indices = new Uint32Array(mesh.indices.length);

  // Large faces first, so that they set each fan's direction.
  const faces = Array.from({ length: faceCount(mesh) }, (_, face) => ({
    face,
    normal: normalOfFace(mesh, face),
  }));
  for (const { face, normal } of faces.sort((a, b) => dot(b.normal, b.normal) - dot(a.normal, a.normal))) {
    const direction = normalised(normal);
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      const source = mesh.indices[corner];
      const fans = fansAt[places[source]];
      let fan = fans.find(({ sum }) => dot(sum, direction) > crease * length(sum));
      if (!fan) fans.push((fan = { sum: [0, 0, 0], vertices: new Map() }));
      fan.sum = add(fan.sum, normal);
      indices[corner] = fan.vertices.get(source) ?? made.push({ source, fan }) - 1;
      fan.vertices.set(source, indices[corner]);
    }
  }
  const result = withVertices(
    mesh,
    made.map(({ source }) => source),
    indices,
  );
  return { ...result, normals: new Float32Array(made.flatMap(({ fan }) => normalised(fan.sum))) };
}

/** With more faces against their normals, the rest are not to be trusted either. */
const MOST_AGAINST = 0.15;

/** Welded, with its own normals where they lie on the side that a face shows, and elsewhere with creased ones. */
export function withAgreeingNormals<M extends Mesh & { normals: Float32Array }>(rough: M, crease: number): M {
  const mesh = withoutSlivers(rough);
  const against = [...Array(faceCount(mesh)).keys()].filter((face) => {
    const corners = pointAt(mesh.indices, face).map((vertex) => normalised(pointAt(mesh.normals, vertex)));
    return !(
      dot(normalOfFace(mesh, face), corners.reduce(add)) > 0 && corners.every((each) => length(each) > 0)
    );
  });
  if (against.length > MOST_AGAINST * faceCount(mesh)) return welded(withCreasedNormals(mesh, crease));
  const own = { ...mesh, normals: unitNormals(mesh) };
  if (against.length === 0) return welded(own);
  const [mended, creased] = [own, withCreasedNormals(mesh, crease)].map(unwelded);
  for (const face of against) mended.normals.set(creased.normals.subarray(9 * face, 9 * face + 9), 9 * face);
  return welded(mended);
}
