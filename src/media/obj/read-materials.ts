import { parseDecimal } from '../../base/decimal.ts';
import { type ReadBeside, baseName } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import type { Reporter } from '../../base/reporter.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Image, transparencyOf, withAlpha } from '../image.ts';
import { pictureBeside } from '../model-picture.ts';
import { newMaterial } from '../parts.ts';
import { resizeImage } from '../resize.ts';
import type { Material, SceneTexture } from '../scene.ts';
import { linearToScreen } from '../srgb.ts';
import { type Statement, isBlenderHeader, statementsOf, unquoted, wordsOf } from './statements.ts';

/** The statements of one `newmtl`, by keyword. */
export interface Definition {
  statements: Map<string, Statement>;
  /** Of the MTL file, with its closing slash; texture paths start from there. */
  folder: string;
  /** Blender writes linear colours, where other programs write them as seen. */
  isLinear: boolean;
}

/** A comment in which Paddock keeps a material's custom properties, as JSON. */
export const EXTRAS_KEYWORD = '#extras';

/** The specular exponent from which a material counts as shiny. It is what Blender writes for a roughness of 0.35. */
const SHINY_EXPONENT = 420;

export function definitionsIn(bytes: Uint8Array, path: string): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  const folder = path.slice(0, path.length - baseName(path).length);
  let statements = new Map<string, Statement>();
  let isLinear = false;
  for (const statement of statementsOf(bytes)) {
    const { keyword, rest } = statement;
    isLinear ||= isBlenderHeader(statement);
    if (keyword === 'newmtl') {
      statements = new Map<string, Statement>();
      definitions.set(unquoted(rest), { statements, folder, isLinear });
    } else statements.set(keyword, statement);
  }
  return definitions;
}

/** A `map_` statement: options, then a path that may hold spaces. */
function mapOf(statement: Statement | undefined) {
  const OPTION =
    /^-(blend[uv]|bm|boost|cc|clamp|imfchan|mm|o|s|t|texres|type)((?:\s+(?:on|off|[rgbmlz]|[-+.,\d]+(?:e-?\d+)?)(?=\s)){1,3})\s+/i;
  const options = new Map<string, string[]>();
  let rest = statement?.rest ?? '';
  for (let match = OPTION.exec(rest); match; match = OPTION.exec(rest)) {
    options.set(match[1].toLowerCase(), match[2].trim().split(/\s+/));
    rest = rest.slice(match[0].length);
  }
  const pair = (name: string, usual: number) =>
    [0, 1].map((axis) => parseDecimal(options.get(name)?.[axis] ?? `${usual}`));
  return {
    path: unquoted(rest),
    scale: pair('s', 1),
    offset: pair('o', 0),
    isClamped: options.get('clamp')?.[0] === 'on',
  };
}

/** The picture with its alpha taken from a mask: the mask's own alpha if it has any, or else its brightness. */
function masked(image: Image, mask: Image): Image {
  const channel = transparencyOf(mask) === 'opaque' ? 1 : 3;
  const { data } = resizeImage(mask, image.width, image.height);
  return withAlpha(image, (at) => data[at + channel]);
}

function extrasIn(statement: Statement | undefined): { extras?: Record<string, unknown> } {
  try {
    return statement ? { extras: { ...(JSON.parse(statement.rest) as object) } } : {};
  } catch {
    // Then it is only a comment.
    return {};
  }
}

function appearanceOf(
  { statements, isLinear }: Definition,
  isTextured: boolean,
): Pick<Material, 'colour' | 'finish'> {
  const numbers = (keyword: string) => {
    const statement = statements.get(keyword);
    const values = statement ? wordsOf(statement).map(parseDecimal).filter(Number.isFinite) : [];
    return values.length > 0 ? values : undefined;
  };
  const glows = Math.max(...(numbers('ke') ?? [0])) >= 0.5;
  const isShiny = (numbers('ns')?.[0] ?? 0) >= SHINY_EXPONENT && Math.max(...(numbers('ks') ?? [0])) > 0;
  // Exporters write a grey beside a texture, and their own programs show the texture alone.
  const written = (isTextured ? undefined : numbers(glows ? 'ke' : 'kd')) ?? [1];
  const [red, green = red, blue = red] = written.map((value) =>
    isLinear ? linearToScreen(value) : clamp(value, 0, 1),
  );
  // Programs disagree on which way `Tr` runs, and nobody means a material to be invisible.
  const alpha = clamp(numbers('d')?.[0] ?? 1 - (numbers('tr')?.[0] ?? 0), 0, 1) || 1;
  return { colour: [red, green, blue, alpha], finish: glows ? 'luminous' : isShiny ? 'shiny' : 'matt' };
}

/** A material, with the scale and offset that its texture is laid on with. */
export interface MappedMaterial {
  material: Material;
  scale: number[];
  offset: number[];
}

/** Reads each material and each picture once, when first asked for. */
export function materialReader(definitions: Map<string, Definition>, beside: ReadBeside, reporter: Reporter) {
  const pictureAt = memoise((path: string) => pictureBeside(beside, path, reporter));
  const textures = new Map<string, SceneTexture>();

  async function textureOf({ statements, folder }: Definition): Promise<SceneTexture | undefined> {
    const { path, isClamped } = mapOf(statements.get('map_kd'));
    const maskPath = mapOf(statements.get('map_d')).path || path;
    const key = JSON.stringify([folder, path, maskPath, isClamped]);
    if (path && !textures.has(key)) {
      const [picture, mask] = [await pictureAt(folder + path), await pictureAt(folder + maskPath)];
      const image = picture && mask && mask !== picture ? masked(picture, mask) : picture;
      textures.set(key, { name: path, ...(image && { image }), clampU: isClamped, clampV: isClamped });
    }
    return textures.get(key);
  }
  const transparencyOfPicture = memoise(transparencyOf);
  const byLowerCase = new Map([...definitions].map(([name, definition]) => [name.toLowerCase(), definition]));

  return memoise(async (name: string): Promise<MappedMaterial> => {
    const definition = definitions.get(name) ?? byLowerCase.get(name.toLowerCase());
    const { scale, offset } = mapOf(definition?.statements.get('map_kd'));
    if (!definition && name && definitions.size > 0)
      reporter.warn(`The MTL file has no material called "${name}", so its faces are plain white.`, {
        code: 'model/material-missing',
      });
    if (!definition) return { material: newMaterial(name), scale, offset };
    const texture = await textureOf(definition);
    const { colour, finish } = appearanceOf(definition, texture !== undefined);
    // A picture's alpha may be a mask for something else, such as gloss, so an explicit `d 1` overrules it.
    const { statements } = definition;
    const image = statements.has('d') && !statements.has('map_d') ? undefined : texture?.image;
    const transparency = colour[3] < 1 ? 'alpha' : image ? transparencyOfPicture(image) : 'opaque';
    const extras = extrasIn(definition.statements.get(EXTRAS_KEYWORD));
    return {
      material: newMaterial(name, { colour, finish, transparency, ...(texture && { texture }), ...extras }),
      scale,
      offset,
    };
  });
}
