import { type Infer, array, bytes, described, f32, struct, u8, u32, vector3 } from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

const layout = struct({
  triangleOffset: described(u32, '12; 0 stops the game'),
  frontOffset: u32,
  backOffset: u32,
  visited: u8,
  padding: bytes(3),
  normal: vector3,
  offset: f32,
  vertices: array(vector3, 3),
  edgeNormals: array(vector3, 3),
  unused: u32,
  trailing: bytes(),
});

/** `track.bsp`: a tree of one triangle, 200 km across, that the game must load and never queries. */
export type WorldPlane = Infer<typeof layout>;

/** The content that every track has. */
export function standardWorldPlane(): WorldPlane {
  const reach = 100_000;
  const q = 1 / Math.sqrt(5);
  return {
    triangleOffset: 12,
    frontOffset: 0,
    backOffset: 0,
    visited: 0,
    padding: Uint8Array.of(0x03, 0x30, 0x00),
    normal: [0, 1, 0],
    offset: -0,
    vertices: [
      [-reach, 0, -reach],
      [0, 0, reach],
      [reach, 0, -reach],
    ],
    edgeNormals: [
      [-2 * q, 0, q],
      [2 * q, -0, q],
      [0, 0, -1],
    ],
    unused: 0,
    trailing: new Uint8Array(),
  };
}

export const worldPlaneFormat = resourceFormat({
  id: 'viper/world-plane',
  name: 'Viper Racing world plane',
  extensions: ['.bsp'],
  tag: 'TPSB',
  version: 0,
  layout,
  summarise: ({ vertices }) => ({ vertices }),
});
