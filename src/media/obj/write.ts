import { type NamedFile, baseName, safeName, stemOf } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import { encodeText } from '../../base/text.ts';
import { pointAt } from '../../geometry/vector.ts';
import { partsOf } from '../parts.ts';
import { encodePng } from '../png.ts';
import type { Material, MeshPart, Scene, SceneTexture } from '../scene.ts';
import { EXTRAS_KEYWORD } from './read-materials.ts';

/** The shortest decimal that reads back as the same single-precision number. */
function decimal(value: number): string {
  if (!Number.isFinite(value)) return '0';
  const single = Math.fround(value);
  let digits = 6;
  while (digits < 9 && Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  return String(Number(single.toPrecision(digits)));
}

const numbers = (values: readonly number[]) => values.map(decimal).join(' ');

/** A name that stays on its line. */
const oneLine = (name: string) => name.replace(/[\p{Cc}\\]/gu, '_').trim();

/** A file name that no OBJ reader splits or takes for an option. */
const fileStem = (name: string) => safeName(stemOf(name) || 'texture', /[^\p{L}\p{N}_.-]|^(?=-)/gu);

/** Gives each thing its wanted name, with a number added where that is taken in any letter case. */
function namer<T>(wanted: (thing: T) => string): (thing: T) => string {
  const taken = new Set<string>();
  return memoise((thing: T) => {
    let name = wanted(thing);
    for (let copy = 2; taken.has(name.toLowerCase()); copy++)
      name = `${wanted(thing)}.${String(copy).padStart(3, '0')}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

function materialLines(
  material: Material,
  name: string,
  pictureOf: (texture: SceneTexture) => string,
): string[] {
  const { colour, texture, transparency, finish, extras } = material;
  const map = texture && `${texture.clampU && texture.clampV ? '-clamp on ' : ''}${pictureOf(texture)}`;
  return [
    `newmtl ${name}`,
    ...(extras ? [`${EXTRAS_KEYWORD} ${JSON.stringify(extras)}`] : []),
    `Kd ${numbers(colour.slice(0, 3))}`,
    ...(finish === 'shiny' ? ['Ks 0.5 0.5 0.5', 'Ns 640'] : ['Ks 0 0 0', 'Ns 10']),
    ...(finish === 'luminous'
      ? [`Ke ${numbers(colour.slice(0, 3))}`, ...(map ? [`map_Ke ${map}`] : [])]
      : []),
    `d ${decimal(colour[3])}`,
    ...(map ? [`map_Kd ${map}`] : []),
    ...(map && transparency !== 'opaque' ? [`map_d ${map}`] : []),
    '',
  ];
}

/** OBJ numbers positions, uvs and normals through the whole file, each from 1. */
class ObjText {
  readonly lines: string[] = [];
  private readonly next = { position: 1, uv: 1, normal: 1 };

  addPart({ positions, indices, normals, uvs, colours }: MeshPart, material: string): void {
    const { lines, next } = this;
    const count = positions.length / 3;
    const each = (line: (vertex: number) => string) => {
      for (let vertex = 0; vertex < count; vertex++) lines.push(line(vertex));
    };
    const tint = (vertex: number) =>
      Array.from(colours?.subarray(4 * vertex, 4 * vertex + 3) ?? [], (byte) => byte / 255);
    each((vertex) => `v ${numbers([...pointAt(positions, vertex), ...tint(vertex)])}`);
    if (uvs) each((vertex) => `vt ${numbers([uvs[2 * vertex], 1 - uvs[2 * vertex + 1]])}`);
    if (normals) each((vertex) => `vn ${numbers(pointAt(normals, vertex))}`);
    const corner = (vertex: number) =>
      `${next.position + vertex}/${uvs ? next.uv + vertex : ''}/${normals ? next.normal + vertex : ''}`.replace(
        /\/+$/,
        '',
      );
    lines.push(`usemtl ${material}`);
    for (let face = 0; face < indices.length / 3; face++)
      lines.push(`f ${pointAt(indices, face).map(corner).join(' ')}`);
    next.position += count;
    if (uvs) next.uv += count;
    if (normals) next.normal += count;
  }

  /** A polyline, or with one point a lone vertex. */
  addPoints(points: ArrayLike<number>): void {
    for (let vertex = 0; vertex < points.length / 3; vertex++, this.next.position++) {
      this.lines.push(`v ${numbers(pointAt(points, vertex))}`);
      if (vertex > 0) this.lines.push(`l ${this.next.position - 1} ${this.next.position}`);
    }
  }
}

/** The OBJ, its MTL and a PNG for each texture, from a scene that is already in OBJ's frame. */
export function encodeObj(scene: Scene, fileName: string): NamedFile[] {
  const library = `${fileStem(fileName)}.mtl`;
  const nameOf = namer(({ name }: Material) => oneLine(name) || 'material');
  const stemOfTexture = namer(({ name }: SceneTexture) => fileStem(name));
  const pictureOf = (texture: SceneTexture) => `${stemOfTexture(texture)}.png`;

  const text = new ObjText();
  text.lines.push(`mtllib ${library}`);
  for (const { name, position, parts, lines = [] } of scene.objects) {
    text.lines.push(`o ${oneLine(name) || 'object'}`);
    for (const part of parts) text.addPart(part, nameOf(part.material));
    for (const points of parts.length + lines.length > 0 ? lines : [position]) text.addPoints(points);
  }
  const materials = [...new Set(partsOf(scene).map(({ material }) => material))];
  const definitions = materials.flatMap((material) => materialLines(material, nameOf(material), pictureOf));
  const textures = [...new Set(materials.map(({ texture }) => texture))];
  return [
    { name: baseName(fileName), bytes: encodeText(`${text.lines.join('\n')}\n`) },
    { name: library, bytes: encodeText(definitions.join('\n')) },
    ...textures.flatMap((texture) =>
      texture?.image ? [{ name: pictureOf(texture), bytes: encodePng(texture.image) }] : [],
    ),
  ];
}
