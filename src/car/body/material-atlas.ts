// Turns a model's materials into game textures under the car's own names, and meshes into members that use them.
import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { carLimits, carMembers, isFormedName } from '../../engine/car-members.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import { type Colour, type Image, paintedImage } from '../../media/image.ts';
import { newMaterial } from '../../media/parts.ts';
import { type Material, type MeshPart, tintedPicture } from '../../media/scene.ts';
import { partsToMesh } from '../../assets/mesh.ts';
import { type TextureOptions, imageToTexture } from '../../assets/texture.ts';
import { type CarMesh, partsOfMesh } from '../mesh/car-mesh.ts';

/** Plain colours share a sheet of swatches, so many to a side. */
const SWATCHES = 16;
const SWATCH_PIXELS = 4;
export const MOST_SWATCHES = SWATCHES * SWATCHES;

const SUFFIXES = [...'abcdefghijklmnopqrstuvwxyz'];

interface Sheet {
  name: string;
  options: TextureOptions;
  picture: () => Image;
}

export const haveSameTexture = (a: Material, b: Material): boolean =>
  a.texture === b.texture &&
  a.transparency === b.transparency &&
  a.colour.every((share, i) => share === b.colour[i]);

export class MaterialAtlas {
  private readonly pictures: (Sheet & { material: Material })[] = [];
  private readonly swatches = new Map<'opaque' | 'alpha', Sheet & { colours: string[] }>();
  private readonly car: string;
  private readonly takenNames: string[];
  private slot?: Material;

  /** `takenNames` are members that the car has already. */
  constructor(car: string, takenNames: readonly string[] = []) {
    this.car = car;
    this.takenNames = [...takenNames];
  }

  /** From now on, painted meshes name the paint slot wherever they would use this material's picture. */
  usePaintSlot(material: Material): void {
    this.slot = material;
  }

  /** Only the body and the wing are `isPainted`: the game fills the paint slot in no other mesh. */
  meshMember(name: string, mesh: CarMesh, { isPainted = false, shines = false } = {}): Member {
    const materials = new Map<string, Material>();
    const parts = partsOfMesh(mesh).map((part) => {
      const isSlot = isPainted && this.slot !== undefined && haveSameTexture(part.material, this.slot);
      const { texture, uvs } = isSlot
        ? { texture: carMembers(this.car).paintSlot, uvs: part.uvs }
        : this.textureFor(part);
      const { transparency } = part.material;
      const finish = shines && part.material.finish === 'matt' ? 'shiny' : part.material.finish;
      const material = materials.get(texture + finish) ?? newMaterial(texture, { transparency, finish });
      materials.set(texture + finish, material);
      // Only the first material takes damage and only the first ten shine; glass goes over what lies behind it.
      const rank = isSlot ? 0 : transparency === 'alpha' ? 3 : finish === 'shiny' ? 1 : 2;
      return { ...part, uvs, material, rank };
    });
    const ordered = parts.sort((a, b) => a.rank - b.rank);
    return meshFormat.toMember(name, partsToMesh(ordered, { textureOf: (material) => material.name }));
  }

  /** The textures of all the meshes made so far. */
  textureMembers(): Member[] {
    return [...this.pictures, ...this.swatches.values()].map(({ name, picture, options }) =>
      textureFormat.toMember(name, imageToTexture(picture(), options)),
    );
  }

  private textureFor({ material, uvs, positions }: MeshPart): { texture: string; uvs?: Float32Array } {
    const image = material.texture?.image;
    if (!image) {
      const { texture, uv } = this.swatchFor(material);
      return { texture, uvs: new Float32Array((2 * positions.length) / 3).map((_, at) => uv[at % 2]) };
    }
    let sheet = this.pictures.find((each) => haveSameTexture(each.material, material));
    if (!sheet) {
      const { clampU, clampV } = material.texture ?? {};
      const options = { transparency: material.transparency, clampU, clampV };
      sheet = { name: this.newName(), material, options, picture: () => tintedPicture(material) ?? image };
      this.pictures.push(sheet);
    }
    return { texture: sheet.name, uvs };
  }

  private swatchFor({ colour, transparency }: Material) {
    const kind = transparency === 'alpha' ? 'alpha' : 'opaque';
    const sheet = this.swatches.get(kind) ?? this.newSwatchSheet(kind);
    this.swatches.set(kind, sheet);
    const key = colour.map((share) => Math.round(255 * share)).join();
    const index = sheet.colours.includes(key) ? sheet.colours.indexOf(key) : sheet.colours.push(key) - 1;
    if (index >= MOST_SWATCHES) throw tooMany(`${MOST_SWATCHES} plain colours`);
    const uv = [index % SWATCHES, Math.floor(index / SWATCHES)].map((cell) => (cell + 0.5) / SWATCHES);
    return { texture: sheet.name, uv };
  }

  private newSwatchSheet(transparency: 'opaque' | 'alpha') {
    const colours: string[] = [];
    const picture = () => {
      const values = colours.map((key) => key.split(',').map(Number) as unknown as Colour);
      const cell = (pixel: number) => Math.floor(pixel / SWATCH_PIXELS);
      const side = SWATCHES * SWATCH_PIXELS;
      return paintedImage(side, side, (x, y) => values[cell(y) * SWATCHES + cell(x)] ?? values[0]);
    };
    // Smaller levels would run the swatches together.
    return { name: this.newName(), colours, picture, options: { transparency, mipmaps: false } };
  }

  private newName(): string {
    const { car, takenNames } = this;
    const prefix = car.length < carLimits.nameLength ? `${car}_` : car;
    const isFree = (name: string) =>
      !isFormedName(car, name) && !takenNames.some((taken) => sameName(taken, name));
    const name = SUFFIXES.map((suffix) => `${prefix}${suffix}.tex`).find(isFree);
    if (!name) throw tooMany(`${SUFFIXES.length} textures`);
    takenNames.push(name);
    return name;
  }
}

const tooMany = (limit: string) =>
  new PaddockError(`This car needs more than ${limit}.`, {
    code: 'car/too-many-textures',
    remedy: advice`Use ${option('skin', 'bake')}, which makes one texture of them all.`,
  });
