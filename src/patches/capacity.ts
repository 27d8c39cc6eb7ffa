import { PaddockError } from '../base/error.ts';
import { formatCount, formatNumber } from '../base/words.ts';
import { engines } from '../engine/builds.ts';
import { VERTEX_BYTES, carListSites, vertexBufferSites } from '../engine/executable.ts';
import type { Patch } from './patch.ts';
import { exactly } from './program.ts';
import { dword, push, pushByte } from './x86.ts';

/** A mesh counts its vertices in signed 16 bits. */
export const MOST_VERTICES = 32_768;

export const vertexBuffer: Patch = {
  id: 'max-verts',
  title: 'allow meshes with more vertices',
  extra: 'maxVertices',
  examine(program) {
    const [at] = exactly(1, vertexBufferSites(program.bytes));
    const { id, limits } = program.engine;
    const current = limits.meshVertices;
    return {
      state: current > engines[id].limits.meshVertices ? 'patched' : 'stock',
      detail: formatCount(current, 'vertex', 'vertices'),
      extras: { maxVertices: current },
      apply({ maxVertices = current }) {
        if (!Number.isInteger(maxVertices) || maxVertices < current || maxVertices > MOST_VERTICES) {
          throw new PaddockError(
            `This engine's vertex buffer holds ${formatNumber(current)}, and is never shrunk.`,
            { code: 'patch/buffer-not-shrunk', remedy: `Ask for ${current} to ${MOST_VERTICES} vertices.` },
          );
        }
        program.put(at + 1, dword(maxVertices * VERTEX_BYTES));
      },
    };
  },
};

/** The list's box in the 1.2 builds: the largest that is known to work. */
const box = { x: 390, y: 124, width: 111, height: 255 };

export const carList: Patch = {
  id: 'long-car-list',
  title: 'show 17 cars, not 13, on the Hacks screen',
  extra: 'longCarList',
  examine(program) {
    const [at] = exactly(1, carListSites(program.bytes));
    const detail = formatCount(program.engine.limits.selectableCars, 'car');
    if (program.u32(at + 1) >= box.height) return { state: 'patched', detail };
    const pushes = [...push(box.height), ...pushByte(box.width), ...push(box.y), ...push(box.x)];
    return { state: 'stock', detail, apply: () => program.put(at, pushes) };
  },
};
