// Paddock's GLBs repeat their vertex colours in two more UV maps, which Blender carries through every edit and
// exports unharmed (docs/media.md). Red and green are in the first, blue and alpha in the second.

export const SPARE_MAPS = ['TEXCOORD_1', 'TEXCOORD_2'] as const;

/** Added to each byte, so that no real UV map is mistaken for colours. */
const OFFSET = 1024;

/** The values of one of `SPARE_MAPS`. Without colours, the vertices are white. */
export function spareMap(colours: Uint8Array | undefined, count: number, map: number): Float32Array {
  return new Float32Array(2 * count).map(
    (_, at) => OFFSET + (colours?.[4 * (at >> 1) + 2 * map + (at % 2)] ?? 255),
  );
}

/** The colours in the values of `SPARE_MAPS`, if Paddock wrote those. Faces made since are white, as in Blender. */
export function spareColoursOf([first, second]: (Float32Array | undefined)[]): Uint8Array | undefined {
  if (!first || !second) return undefined;
  const colours = new Uint8Array(2 * first.length).fill(255);
  let isFound = false;
  for (let at = 0; at < first.length; at += 2) {
    const bytes = [first[at], first[at + 1], second[at], second[at + 1]].map((uv) => Math.round(uv - OFFSET));
    if (!bytes.every((byte) => byte >= 0 && byte <= 255)) continue;
    colours.set(bytes, 2 * at);
    isFound = true;
  }
  return isFound ? colours : undefined;
}
