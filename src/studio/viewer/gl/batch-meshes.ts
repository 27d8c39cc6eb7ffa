import {
  BufferAttribute,
  BufferGeometry,
  ClampToEdgeWrapping,
  DataTexture,
  DoubleSide,
  FrontSide,
  Group,
  LinearFilter,
  LinearMipmapLinearFilter,
  Matrix3,
  Matrix4,
  Mesh,
  RepeatWrapping,
  ShaderMaterial,
  Vector3,
} from 'three';
import type { MeshNode } from '../../../formats/viper/graphics.ts';
import type { Transform } from '../../../mesh/transform.ts';
import type { Paint } from '../../../render/paint.ts';
import type { Batch } from '../display/display.ts';
import { fragmentShader, vertexShader } from './shader.ts';

type BatchMesh = Mesh<BufferGeometry, ShaderMaterial>;

/** What all the materials of one screen share. Directions and places are in the game's frame. */
export const newViewUniforms = () => ({
  eye: { value: new Vector3() },
  facingEye: { value: new Matrix3() },
  isPicking: { value: false },
});
export type ViewUniforms = ReturnType<typeof newViewUniforms>;

const DEFINES = {
  opaque: {},
  keyed: { LEAST_ALPHA: '0.5' },
  alpha: { LEAST_ALPHA: '0.004', BLENDED: true },
};

function textureOf({ levels, sideBits, clampU, clampV }: Paint, anisotropy: number): DataTexture {
  const images = levels.map(({ buffer, byteOffset, byteLength }, step) => {
    const side = 1 << (sideBits - step);
    return { data: new Uint8Array(buffer, byteOffset, byteLength), width: side, height: side };
  });
  const wrapping = (isClamped?: boolean) => (isClamped ? ClampToEdgeWrapping : RepeatWrapping);
  return Object.assign(new DataTexture(images[0].data, images[0].width, images[0].height), {
    mipmaps: images,
    minFilter: images.length > 1 ? LinearMipmapLinearFilter : LinearFilter,
    magFilter: LinearFilter,
    wrapS: wrapping(clampU),
    wrapT: wrapping(clampV),
    anisotropy,
    needsUpdate: true,
  });
}

function geometryOf({ positions, indices, uvs, colours, normals, pivots, runs }: Batch): BufferGeometry {
  const geometry = new BufferGeometry();
  const count = positions.length / 3;
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setAttribute('uv', new BufferAttribute(uvs ?? new Float32Array(2 * count), 2));
  geometry.setAttribute(
    'shade',
    new BufferAttribute(colours ?? new Uint8Array(4 * count).fill(255), 4, true),
  );
  geometry.setAttribute('pivot', new BufferAttribute(pivots ?? new Float32Array(4 * count), 4));
  if (normals) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  return geometry.setIndex(new BufferAttribute(runs ? indices.slice() : indices, 1));
}

export function matrixOf({ position, axes }: Transform): Matrix4 {
  const [x, y, z] = axes.map((axis) => new Vector3(...axis));
  return new Matrix4().makeBasis(x, y, z).setPosition(...position);
}

/** Batches on the graphics card, until `dispose`. */
export class BatchMeshes extends Group {
  readonly meshes = new Map<Batch, BatchMesh>();
  readonly #textures = new Map<Paint, DataTexture>();

  constructor(batches: readonly Batch[], view: ViewUniforms, anisotropy = 1) {
    super();
    for (const batch of batches) {
      const { paint, colour = [1, 1, 1, 1] } = batch;
      if (!this.#textures.has(paint)) this.#textures.set(paint, textureOf(paint, anisotropy));
      const own = {
        paint: this.#textures.get(paint),
        colour,
        gleam: Number(!!batch.isShiny),
        highlight: 0,
        batchNumber: 0,
      };
      const material = new ShaderMaterial({
        vertexShader,
        fragmentShader,
        defines: { ...DEFINES[paint.transparency], ...(batch.normals && { LIT: true }) },
        uniforms: {
          ...view,
          ...Object.fromEntries(Object.entries(own).map(([name, value]) => [name, { value }])),
        },
        side: batch.doubleSided ? DoubleSide : FrontSide,
        transparent: paint.transparency === 'alpha',
      });
      const mesh = new Mesh(geometryOf(batch), material);
      // Billboards lie elsewhere than their positions say, and most batches span the whole track.
      mesh.frustumCulled = false;
      this.meshes.set(batch, mesh);
      this.add(mesh);
    }
  }

  /** Any other prop goes back to where its batch has it. */
  placeProps(places: ReadonlyMap<string, Transform>): void {
    for (const [{ prop }, mesh] of this.meshes) {
      if (!prop) continue;
      mesh.matrixAutoUpdate = false;
      mesh.matrix.copy(matrixOf(places.get(prop.name) ?? prop)).multiply(matrixOf(prop).invert());
    }
  }

  /** Leaves out the triangles of all other nodes. */
  showOnly(nodes: ReadonlySet<MeshNode>): void {
    for (const [{ runs, indices }, { geometry }] of this.meshes) {
      if (!runs || !geometry.index) continue;
      let [from, end] = [0, 0];
      for (const { node, count } of runs) {
        if (nodes.has(node)) {
          geometry.index.array.set(indices.subarray(from, from + count), end);
          end += count;
        }
        from += count;
      }
      geometry.setDrawRange(0, end);
      geometry.index.needsUpdate = true;
    }
  }

  override dispose(): void {
    this.removeFromParent();
    for (const texture of this.#textures.values()) texture.dispose();
    for (const { geometry, material } of this.meshes.values()) {
      geometry.dispose();
      material.dispose();
    }
  }
}
