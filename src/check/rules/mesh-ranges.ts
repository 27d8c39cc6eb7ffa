import { action, advice } from '../../base/advice.ts';
import { formatNumber } from '../../base/words.ts';
import { defaultEngine } from '../../engine/builds.ts';
import type { MeshMaterial } from '../../formats/viper/mesh.ts';
import { everyMesh, faceCountOf, vertexCountOf } from '../meshes.ts';
import { family } from '../rule.ts';

const fits = (start: number, end: number, count: number) => start >= 0 && start <= end && end <= count;

function firstNotFinite(values: Float32Array): number {
  for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) return at;
  return -1;
}

function firstStrayCorner(indices: Int16Array, material: MeshMaterial): number | undefined {
  const { vertexStart, vertexEnd, faceStart, faceEnd } = material;
  for (let corner = 3 * faceStart; corner < 3 * faceEnd; corner++) {
    if (indices[corner] < vertexStart || indices[corner] >= vertexEnd) return corner;
  }
  return undefined;
}

export const meshRanges = family(
  everyMesh,
  {
    'mesh/too-many-vertices': {
      severity: 'error',
      when: 'A mesh has more vertices than the buffer of the chosen build holds.',
      effect: 'The game crashes, or the mesh is not drawn.',
      evidence: 'engine',
      remedy: advice`Simplify the mesh, or enlarge the buffer with ${action('patch')}.`,
      fix: 'lossy',
    },
    'graphics/too-many-vertices': {
      severity: 'error',
      when: 'A mesh node of a track has more vertices than the buffer of the chosen build holds.',
      effect: 'The game crashes, or the mesh is not drawn.',
      evidence: 'engine',
      remedy: advice`Split the mesh, or enlarge the buffer with ${action('patch')}.`,
      fix: 'safe',
    },
    'mesh/material-range': {
      severity: 'error',
      when: "A material's vertices or triangles lie outside the mesh.",
      effect: 'The game draws from other memory: stray triangles or a crash.',
      evidence: 'engine',
      remedy: 'Export the mesh again.',
    },
    'mesh/stray-index': {
      severity: 'error',
      when: "A triangle uses a vertex outside its own material's range.",
      effect: 'Only that range is sent to the card, so it draws spikes or crashes.',
      evidence: 'engine',
      remedy: 'Give each material its own copy of the vertices that it shares.',
    },
    'mesh/not-finite': {
      severity: 'error',
      when: 'A vertex position is infinite or not a number.',
      effect: 'Its triangles are drawn as garbage, and a body fitted to the mesh has no usable size.',
      evidence: 'derived',
      remedy: 'Remove the vertex, and export the mesh again.',
    },
  },
  ({ mesh, at }, report, { options: { engine = defaultEngine } }) => {
    const vertices = vertexCountOf(mesh);
    const faces = faceCountOf(mesh);
    if (vertices > engine.limits.meshVertices) {
      const message = `This mesh has ${formatNumber(vertices)} vertices, and ${engine.name} holds ${formatNumber(engine.limits.meshVertices)}.`;
      report(
        'kind' in mesh ? 'graphics/too-many-vertices' : 'mesh/too-many-vertices',
        message,
        at('vertices'),
      );
    }
    const broken = firstNotFinite(mesh.vertices.positions);
    if (broken >= 0) {
      const message = `Vertex ${Math.floor(broken / 3)} has the coordinate ${mesh.vertices.positions[broken]}.`;
      report('mesh/not-finite', message, at('vertices'));
    }

    mesh.materials.forEach((material, index) => {
      const { vertexStart, vertexEnd, faceStart, faceEnd } = material;
      if (!fits(vertexStart, vertexEnd, vertices) || !fits(faceStart, faceEnd, faces)) {
        const message = `It takes vertices ${vertexStart} to ${vertexEnd} of ${vertices}, and triangles ${faceStart} to ${faceEnd} of ${faces}.`;
        return report('mesh/material-range', message, at(`materials[${index}]`));
      }
      const corner = firstStrayCorner(mesh.faces.indices, material);
      if (corner === undefined) return;
      const message = `It uses vertex ${mesh.faces.indices[corner]}, and its material has ${vertexStart} to ${vertexEnd - 1}.`;
      report('mesh/stray-index', message, at(`faces[${Math.floor(corner / 3)}]`));
    });
  },
);
