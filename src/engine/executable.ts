import { sha256Hex, viewOf } from '../base/bytes.ts';
import { decodeGameText } from '../binary/index.ts';
import { Machine, isPe, readPe } from '../formats/common/pe.ts';
import { type Engine, type EngineId, defaultEngine, engines } from './builds.ts';
import { containsText, findAll, signature, textSignature } from './signature.ts';

/** `exe-1.0` is the `race.exe` of 1.0; the others are called `race.bin`. */
export type Build = 'exe-1.0' | 'bin-1.0' | 'bin-1.1' | 'bin-1.2' | 'unknown';

/** A `race.exe` or `race.bin`. Its `limits` are read from its code, so they follow any patch. */
export interface Executable extends Engine {
  build: Build;
  /** Its hash is that of a file as shipped. No hash is published for the 1.2 builds. */
  isKnownOriginal: boolean;
  /** It shipped with the video memory and sound fixes, as builds do from 1.2.5. */
  hasModernFixes: boolean;
}

const originals: Record<string, Build> = {
  '739619fd213c1e8c234b4712b2bae2a8b362d19f94f6be08c477a42e39d6dd81': 'exe-1.0',
  '2e3d9dcd7f89af508b1454a46109bbdb2e41ab8b772ab3ae46e294b12a6cdfdf': 'bin-1.0',
  '369cb5efd2639d99ad872b9ba5066513ea05cbaf374c526cec0eae3b57205185': 'bin-1.1',
};

/** No patch changes the link time. That of the 1.0 `race.bin` is not known. */
const linkTimes: Record<number, Build> = {
  0x362de68c: 'exe-1.0',
  0x36acae44: 'bin-1.1',
  0x40e074ad: 'bin-1.2',
};

const builds: Record<Build, { id: EngineId; name: string }> = {
  'exe-1.0': engines['1.0'],
  'bin-1.0': { id: '1.0', name: 'Viper Racing 1.0 (race.bin)' },
  'bin-1.1': engines['1.1'],
  'bin-1.2': { id: '1.2.5', name: 'Viper Racing 1.2' },
  unknown: { id: defaultEngine.id, name: 'an unknown build of Viper Racing' },
};

const LEAST_ENGINE_BYTES = 500_000;
export const VERTEX_BYTES = 32;
const CAR_ROW_PIXELS = 15;

const vertexBuffer = signature('68 <size:4> 89 <modrm:1> <global:4> E8 <call:4> 83 C4 04 A3 <global:4>');
const carList = signature('68 <height:4> 6A <width:1> 68 <y:4> 68 <x:4> 51 6A 14');

/** The places that push the vertex buffer's size. A sound engine has exactly one. */
export function vertexBufferSites(bytes: Uint8Array): number[] {
  return findAll(bytes, vertexBuffer).filter((at) => {
    const vertices = viewOf(bytes).getUint32(at + 1, true) / VERTEX_BYTES;
    const storesToGlobal = (bytes[at + 6] & 0xc7) === 5;
    return storesToGlobal && Number.isInteger(vertices) && vertices >= 1000 && vertices <= 60_000;
  });
}

/** The places that push the box of the Hacks screen's car list. A sound engine has exactly one. */
export function carListSites(bytes: Uint8Array): number[] {
  return findAll(bytes, carList);
}

/** All 1.2 builds are edits of one compile, so only their version text tells them apart. */
function communityVersion(bytes: Uint8Array): string | undefined {
  return findAll(bytes, textSignature('1.2.'))
    .map((at) => /^1\.2\.\d(?![\d.])/.exec(decodeGameText(bytes.subarray(at, at + 6)))?.[0])
    .find(Boolean);
}

function limitsOf(bytes: Uint8Array, fallback: Engine): Engine['limits'] {
  const pushed = (sites: number[], unit: number) =>
    sites.length === 1 ? Math.floor(viewOf(bytes).getUint32(sites[0] + 1, true) / unit) : undefined;
  return {
    meshVertices: pushed(vertexBufferSites(bytes), VERTEX_BYTES) ?? fallback.limits.meshVertices,
    selectableCars: pushed(carListSites(bytes), CAR_ROW_PIXELS) ?? fallback.limits.selectableCars,
  };
}

/** Which build `bytes` is, or nothing if it is not the game's engine. Throws on a damaged program. */
export function recogniseEngine(bytes: Uint8Array): Executable | undefined {
  if (bytes.length < LEAST_ENGINE_BYTES || !isPe(bytes)) return undefined;
  if (!containsText(bytes, 'ghostcar') && !containsText(bytes, 'IdealLineRes')) return undefined;
  const { machine, timeStamp } = readPe(bytes);
  if (machine !== Machine.x86) return undefined;

  const original: Build | undefined = originals[sha256Hex(bytes)];
  const build = original ?? linkTimes[timeStamp] ?? (containsText(bytes, 'v1.0') ? 'bin-1.0' : 'unknown');
  const { id, name } = builds[build];
  const version = build === 'bin-1.2' ? communityVersion(bytes) : undefined;
  return {
    id,
    name: version ? `Viper Racing ${version}` : name,
    build,
    isKnownOriginal: original !== undefined,
    hasModernFixes: version !== undefined && version >= '1.2.5',
    limits: limitsOf(bytes, build === 'bin-1.0' ? defaultEngine : engines[id]),
  };
}
