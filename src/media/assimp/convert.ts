// Assimp believes the counts in a file, and makes room for them before any of Paddock's limits can apply.
import startAssimp from 'assimpjs';

/** The memory that Assimp gets: so much, and so many times the file's size. A tightly packed FBX needs 150 times. */
export const ASSIMP_MEMORY = { leastBytes: 128 * 2 ** 20, times: 300 };
const PAGE_BYTES = 65_536;

/** The model as a GLB. `extension` tells Assimp the format. */
export async function convertToGlb(bytes: Uint8Array, extension: string): Promise<Uint8Array> {
  // A new instance for each model, since its memory never shrinks and a damaged file may spoil it.
  const assimp = await startAssimp({ print() {}, printErr() {} });
  const mostBytes = ASSIMP_MEMORY.leastBytes + ASSIMP_MEMORY.times * bytes.length;
  let problem = 'it is damaged, or of a version too old or too new';
  // When its memory will not grow, an allocation fails and Assimp gives up.
  for (const memory of Object.values(assimp.asm).filter(
    (exported) => 'grow' in exported && 'buffer' in exported,
  )) {
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      if (memory.buffer.byteLength + pages * PAGE_BYTES <= mostBytes) return grow(pages);
      problem = 'it is damaged, as it claims to hold far more than a file of its size can';
      throw new RangeError(problem);
    };
  }
  const result = assimp.ConvertFile(
    `model${extension}`,
    'glb2',
    bytes,
    () => false,
    () => new Uint8Array(),
  );
  if (!result.IsSuccess()) throw new Error(problem);
  return result.GetFile(0).GetContent();
}
