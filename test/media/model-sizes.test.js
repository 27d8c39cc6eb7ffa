import { expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { encodeText } from '../../src/base/text.ts';
import { decoding } from '../../src/media/decoding.ts';
import { readModel } from '../../src/media/model-file.ts';

const read = (fields) => {
  const bytes = encodeText(JSON.stringify({ asset: { version: '2.0' }, ...fields }));
  return readModel(inputAmong({ name: 'a.gltf', bytes }, []));
};

it('refuses compressed data that claims to unpack to gigabytes', async () => {
  const extensions = { EXT_meshopt_compression: { buffer: 0, count: 4e8, byteStride: 4 } };
  await expect(read({ bufferViews: [{ buffer: 0, extensions }] })).rejects.toThrow(
    'unpacked bytes in one model, and this has 1,600,000,000',
  );
});

it('does not let one damaged size cancel another', async () => {
  const accessors = [-1e9, ...Array(9).fill(9e6)].map((count) => ({
    count,
    type: 'VEC4',
    componentType: 5126,
  }));
  await expect(read({ accessors })).rejects.toThrow('unpacked bytes in one model');
});

it("keeps a library's [object Object] out of the message", async () => {
  const tripping = () => Promise.reject(new Error(`Unexpected type: ${{}}`));
  await expect(decoding('a.gltf', 'glTF model', tripping)).rejects.toThrow(
    'a.gltf: This glTF model cannot be read: it is cut short or damaged.',
  );
});
