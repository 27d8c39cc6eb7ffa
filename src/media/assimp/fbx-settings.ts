// Assimp leaves an FBX in the file's own unit and axes, and does not pass them on.
import { hasMarker, viewOf } from '../../base/bytes.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { AXES, type Transform } from '../../mesh/transform.ts';

/** `GlobalSettings` follows the header, which may hold a thumbnail. */
const SEARCHED_BYTES = 2 ** 20;

const isBinaryFbx = (bytes: Uint8Array): boolean => hasMarker(bytes, 'Kaydara FBX Binary');

/** A property is its name, two or three more strings, and its value. */
function setting(bytes: Uint8Array, head: string, name: string): number | undefined {
  if (!isBinaryFbx(bytes)) {
    const value = new RegExp(`"${name}"(?:,\\s*"[^"]*")+,\\s*([-+.\\de]+)`).exec(head)?.[1];
    return value === undefined ? undefined : Number(value);
  }
  const view = viewOf(bytes);
  let at = head.indexOf(`S${String.fromCharCode(name.length)}\0\0\0${name}`);
  if (at < 0) return undefined;
  while (head[at] === 'S') at += 5 + view.getUint32(at + 1, true);
  return head[at] === 'D' ? view.getFloat64(at + 1, true) : view.getInt32(at + 1, true);
}

/** What brings an FBX to metres, with +y up and +z toward the viewer, as in glTF. */
export function fbxTransform(bytes: Uint8Array): Transform {
  const head = Array.from(bytes.subarray(0, SEARCHED_BYTES), (byte) => String.fromCharCode(byte)).join('');
  const metres = (setting(bytes, head, 'UnitScaleFactor') ?? 1) / 100;
  const axes = AXES.map((): Vec3 => [0, 0, 0]);
  ['CoordAxis', 'UpAxis', 'FrontAxis'].forEach((name, ours) => {
    const [theirs = ours, sign = 1] = [name, `${name}Sign`].map((each) => setting(bytes, head, each));
    axes[theirs][ours] = sign * metres;
  });
  return { position: [0, 0, 0], axes };
}
