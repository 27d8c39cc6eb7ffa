import { type Vec3, add, dot, length, normalised } from '../../geometry/vector.ts';
import { type Mesh, faceCount, normalOfFace, vertexCount } from '../../mesh/mesh.ts';
import { selected, withVertices } from '../../mesh/select.ts';
import { positionRemap } from '../../mesh/weld.ts';

/** The cosine of the angle between two faces beyond which their edge is a crease. Each crease costs vertices. */
export const creases = { crisp: 0.7, soft: 0.35, foldsOnly: -0.3 };

/** The fewer the vertices, the more of them go on the shape and not on its shading. */
export const creaseFor = (mostVertices: number): number =>
  mostVertices > 1600 ? creases.crisp : mostVertices > 900 ? creases.soft : creases.foldsOnly;

/** Faces at one place that are shaded together. `sum` is of their normals, by area. */
interface Fan {
  sum: Vec3;
  /** The new vertex for each old one. */
  vertices: Map<number, number>;
}

export const withoutSlivers = <M extends Mesh>(mesh: M): M =>
  selected(mesh, (face) => length(normalOfFace(mesh, face)) > 1e-10);

/** With new unit normals: smooth, also across texture seams, except at edges sharper than `crease`. */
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
