import { PaddockError } from '../../base/error.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { contentOf } from '../../formats/viper/resource.ts';
import type { Solids } from '../../formats/viper/solids.ts';
import { type Bounds, boundsOf } from '../../geometry/vector.ts';
import type { TrackObject } from '../objects.ts';
import { Surface } from '../surfaces.ts';
import { openTrack, trackMembers } from '../track-file.ts';

/** The parts of a track that a car can touch. */
export interface Course {
  ground: Ground;
  solids?: Solids;
  objects?: readonly TrackObject[];
  /** The box round an obstacle's mesh. An obstacle without one is left out. */
  meshBounds?: (model: string) => Bounds | undefined;
}

export function readCourse(archive: Archive): Course {
  const track = openTrack(archive);
  return {
    ground: track.need('ground'),
    solids: track.get('solids'),
    objects: track.get('objects')?.filter((row) => row.kind !== 'skipped'),
    meshBounds(model) {
      const mesh = contentOf(archive, model, meshFormat);
      return mesh && boundsOf([mesh.vertices.positions]);
    },
  };
}

/** An endless level plane at height 0. */
export function levelCourse(surface: number = Surface.road): Course {
  const triangles = {
    normals: Float32Array.of(0, 1, 0),
    offsets: Float32Array.of(0),
    vertices: new Float32Array(9),
    surfaces: Int16Array.of(surface),
    unused: Uint16Array.of(0),
  };
  const nodes = {
    a: Float32Array.of(0),
    b: Float32Array.of(0),
    c: Float32Array.of(0),
    lessTriangle: Int32Array.of(0),
    greaterTriangle: Int32Array.of(0),
    less: Int32Array.of(-1),
    greater: Int32Array.of(-1),
  };
  return { ground: { pointers: [0, 0], root: 0, triangles, nodes, trailing: new Uint8Array() } };
}

/** Whether no node can be reached from the root in two ways. */
function isTree(root: number, count: number, addChildren: (node: number, to: number[]) => void): boolean {
  const isSeen = new Uint8Array(count);
  for (let pending = [root], node; (node = pending.pop()) !== undefined;) {
    if (node < 0 || node >= count) continue;
    if (isSeen[node]++) return false;
    addChildren(node, pending);
  }
  return true;
}

/** Refuses links that would make every look-up go round in circles. */
export function assertSearchable({ ground, solids }: Course): void {
  const refuse = (member: string) => {
    throw new PaddockError('Its search tree is damaged: two links lead to the same node.', {
      code: 'simulation/damaged-tree',
      member,
    });
  };
  const { less, greater } = ground.nodes;
  if (!isTree(ground.root, less.length, (node, to) => to.push(less[node], greater[node])))
    refuse(trackMembers.ground);
  if (!solids) return;
  const { children } = solids.nodes;
  function addQuarters(node: number, to: number[]) {
    for (let i = 0; i < 4 && children[node]; i++) to.push(children[node] + i);
  }
  if (!isTree(0, children.length, addQuarters)) refuse(trackMembers.solids);
}
