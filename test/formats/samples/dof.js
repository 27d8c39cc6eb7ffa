import { raw } from '../../support/bytes.js';

const chunk = (tag, ...body) => raw.join(raw.text(tag), raw.u32(raw.join(...body).length), ...body);
const text = (value) => raw.join(raw.u16(value.length), raw.text(value));

/**
 * A `.dof` from materials `[name, picture]` and meshes `{ material, points, uvs, indices }`, with the wrong
 * lengths and the unknown chunks that real files have.
 */
export function dofBytes(materials, meshes, end = (tag) => raw.text(tag)) {
  const material = ([name, picture]) =>
    chunk(
      'MAT0',
      chunk('MHDR', text(name), text('')),
      chunk('MCOL', raw.zeros(68)),
      chunk('MTEX', raw.u32(1), text(picture)),
      end('MEND'),
    );
  const mesh = ({ material: index, points, uvs, indices }) =>
    raw.join(
      raw.text('GOB1'),
      raw.u32(12_345),
      chunk('GHDR', raw.u32(0, 0, index)),
      chunk('INDI', raw.u32(indices.length), raw.u16(...indices)),
      chunk('VERT', raw.u32(points.length), raw.f32(...points.flat())),
      chunk('TVER', raw.u32(uvs.length), raw.f32(...uvs.flat())),
      chunk('BRST', raw.u32(1, 0, indices.length, 0, 3)),
      end('GEND'),
    );
  const body = raw.join(
    chunk('MATS', raw.u32(materials.length), ...materials.map(material)),
    chunk('GEOB', raw.u32(meshes.length), ...meshes.map(mesh)),
    end('EDOF'),
  );
  return raw.join(raw.text('DOF1'), raw.u32(body.length - 8), body);
}

// prettier-ignore
const triangle = { material: 0, points: [[0, 0, 0], [0, 0, 1], [1, 0, 0]], uvs: [[0, 0], [0, 1], [1, 0]], indices: [0, 1, 2] };

export const samples = { 'racer/dof': [dofBytes([['road', 'road.tga']], [triangle])] };
