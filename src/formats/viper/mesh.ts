import {
  type Infer,
  type Layout,
  array,
  bytes,
  columns,
  countOf,
  described,
  f32,
  fixedString,
  i16,
  i32,
  struct,
  u8,
  u16,
  u32,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

export const Shading = { normal: 0, shiny: 1, luminous: 2 } as const;

/** Ranges are half-open, and a face may use only vertices in its own material's range. */
const material = struct({
  texture: described(fixedString(16), 'empty for none'),
  shading: described(u8, '0 sun-lit, 1 shiny, 2 luminous'),
  blending: described(u8, '0 plain, 1 alpha'),
  padding: u16,
  group: described(i16, "used only by the game's model editor"),
  unknown: described(u16, 'meaning open'),
  vertexStart: i16,
  vertexEnd: i16,
  faceStart: i16,
  faceEnd: i16,
});
export type MeshMaterial = Infer<typeof material>;

export const plainMaterial = { shading: Shading.normal, blending: 0, padding: 0, group: 0, unknown: 0 };

export const faceColumns = columns({ indices: [i16, 3], spare: u16 });

const pointer = described(u32, 'replaced on load');

/** The five counts of a mesh, shared by `.mod` files and the mesh nodes of a `.grf`. */
export const meshCounts = {
  vertexCount: countOf('vertices', i32),
  vertexPointer: pointer,
  materialCount: countOf('materials', i32),
  materialPointer: pointer,
  faceCount: countOf('faces', i32),
  facePointer: pointer,
  fourthCount: countOf('fourth', i32),
  fourthPointer: pointer,
  fifthCount: countOf('fifth', i32),
  fifthPointer: pointer,
};

/** The five arrays that those counts describe. */
export function meshArrays<Vertices>(vertices: Layout<Vertices>) {
  return {
    vertices,
    materials: array(material),
    faces: faceColumns,
    fourth: described(array(bytes(16)), 'meaning open'),
    fifth: described(array(bytes(4)), 'meaning open'),
  };
}

/** What a new mesh holds in the fields that the game ignores. */
export const unusedMeshFields = () => ({
  vertexPointer: 0,
  materialPointer: 0,
  facePointer: 0,
  fourthPointer: 0,
  fifthPointer: 0,
  fourth: [],
  fifth: [],
});

export const vertexColumns = columns({ positions: [f32, 3], normals: [f32, 3], uvs: [f32, 2] });

const layout = struct({ ...meshCounts, ...meshArrays(vertexColumns), trailing: bytes() });
export type ViperMesh = Infer<typeof layout>;

/** `.mod`: a mesh. */
export const meshFormat = resourceFormat({
  id: 'viper/mesh',
  name: 'Viper Racing mesh',
  extensions: ['.mod'],
  tag: 'FNIM',
  version: 1,
  layout,
  summarise: ({ vertices, faces, materials }) => ({
    vertices: vertexColumns.count(vertices),
    triangles: faceColumns.count(faces),
    textures: materials.map(({ texture }) => texture),
  }),
});
