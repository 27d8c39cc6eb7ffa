import { viewOf } from '../base/bytes.ts';
import type { Member } from '../formats/viper/archive.ts';
import { MOST_LEVELS, TexelFormat, levelPlace, textureFormat } from '../formats/viper/texture.ts';
import { visibleTexel } from './texture.ts';

const HEADER_BYTES = 12;
const LEVEL_COUNT_AT = 8;
/** The slots of the two smaller levels hold padding, which stays as it is. */
const FIRST_FULL_LEVEL = 2;

function blackPlaces(payload: Uint8Array, start: number, end: number): number[] {
  const places: number[] = [];
  for (let at = start; at < end; at += 2) {
    const texel = payload[at] | (payload[at + 1] << 8);
    if (visibleTexel(texel) !== texel) places.push(at);
  }
  return places;
}

/** The payload offsets of the texels that some drivers draw see-through. Only opaque textures have any. */
function blackTexels({ tag, payload }: Member): number[] {
  if (tag !== textureFormat.tag || payload.length < HEADER_BYTES || payload[0] !== TexelFormat.opaque)
    return [];
  const levels = Math.min(viewOf(payload).getUint32(LEVEL_COUNT_AT, true), MOST_LEVELS);
  const end = Math.min(HEADER_BYTES + 2 * levelPlace(levels - 1).end, payload.length - 1);
  return blackPlaces(payload, (HEADER_BYTES + 2 * levelPlace(FIRST_FULL_LEVEL).start) | 0, end | 0);
}

export const countBlackTexels = (member: Member): number => blackTexels(member).length;

/** Moves a member's black texels to the darkest colour that is always drawn, in place. Gives their number. */
export function liftBlackTexels(member: Member): number {
  const view = viewOf(member.payload);
  const places = blackTexels(member);
  for (const at of places) view.setUint16(at, visibleTexel(view.getUint16(at, true)), true);
  return places.length;
}
