import {
  type Material as GltfMaterial,
  type Property,
  type Texture,
  TextureInfo,
} from '@gltf-transform/core';
import type {
  Clearcoat,
  EmissiveStrength,
  PBRSpecularGlossiness,
  Transmission,
} from '@gltf-transform/extensions';
import { memoise } from '../../base/memoise.ts';
import type { Reporter } from '../../base/reporter.ts';
import { filledImage } from '../draw.ts';
import { type Image, dropAlpha, transparencyOf, withAlpha } from '../image.ts';
import { modelPicture } from '../model-picture.ts';
import { newMaterial } from '../parts.ts';
import { resizeImage } from '../resize.ts';
import type { Material, SceneTexture } from '../scene.ts';
import { linearToScreen } from '../srgb.ts';
import { pathOfUri } from './document.ts';
import type { MirroredAxes } from './mirrored-repeat.ts';

/** A material, with the way that its texture is laid on. */
export interface MappedMaterial {
  material: Material;
  mapping: TextureInfo | null;
  isUnlit?: boolean;
}

/** Below the 0.4 and 0.5 that modelling programs start a material with. */
const SHINY_ROUGHNESS = 0.35;
const CLEAREST_GLASS = 0.35;
/** The alpha from which a keyed pixel is drawn, unless a material says otherwise. */
const USUAL_CUT_OFF = 0.5;
const TRANSPARENCIES = { OPAQUE: 'opaque', MASK: 'keyed', BLEND: 'alpha' } as const;

export function extrasOf(...sources: (Property | null)[]): { extras?: Record<string, unknown> } {
  const entries = sources.flatMap((source) => Object.entries(source?.getExtras() ?? {}));
  return entries.length > 0 ? { extras: Object.fromEntries(entries) } : {};
}

/** The one colour and texture that the game can show, from whichever inputs the material uses. */
function appearanceOf(source: GltfMaterial) {
  const older = source.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const factor = older?.getDiffuseFactor() ?? source.getBaseColorFactor();
  const texture = older ? older.getDiffuseTexture() : source.getBaseColorTexture();
  const mapping = older ? older.getDiffuseTextureInfo() : source.getBaseColorTextureInfo();
  const roughness = older ? 1 - older.getGlossinessFactor() : source.getRoughnessFactor();

  const strength =
    source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
  const emission = source.getEmissiveFactor().map((value) => Math.min(1, strength * value));
  const glowMap = source.getEmissiveTexture();
  // A glow map beside a colour map lights only some spots, such as the lamps on a car's one sheet.
  const glows = Math.max(...emission) >= 0.5 && (!glowMap || !texture || glowMap === texture);
  if (glows && (glowMap || !texture)) {
    const mapping = source.getEmissiveTextureInfo();
    return { factor: [...emission, factor[3]], texture: glowMap, mapping, finish: 'luminous' as const };
  }
  const isLuminous = glows || source.getExtension('KHR_materials_unlit') !== null;
  const clearCoat = source.getExtension<Clearcoat>('KHR_materials_clearcoat')?.getClearcoatFactor() ?? 0;
  const isShiny = roughness < SHINY_ROUGHNESS || clearCoat > 0;
  const finish: Material['finish'] = isLuminous ? 'luminous' : isShiny ? 'shiny' : 'matt';
  return { factor, texture, mapping, finish };
}

const glassAlpha = (transmission: number) => Math.max(CLEAREST_GLASS, 1 - transmission);

function cutOut(image: Image, cutOff: number): Image {
  if (cutOff === USUAL_CUT_OFF) return image;
  return withAlpha(image, (at) => (image.data[at + 3] < 255 * cutOff ? 0 : 255));
}

/** The picture, see-through where the red of `mask` lets light pass. */
function withTransmission(image: Image | undefined, mask: Image, factor: number, isOpaque: boolean): Image {
  const base = image ?? filledImage(mask.width, mask.height, [255, 255, 255]);
  const { data } = resizeImage(dropAlpha(mask), base.width, base.height);
  return withAlpha(
    base,
    (at) => (isOpaque ? 255 : base.data[at + 3]) * glassAlpha((factor * data[at]) / 255),
  );
}

/** Reads each material and each picture once, when first asked for. Textures that repeat mirrored go in `mirrored`. */
export function materialReader(textures: readonly Texture[], mirrored: MirroredAxes, reporter: Reporter) {
  const pictureOf = memoise(async (source: Texture) => {
    const name = pathOfUri(source.getURI()) || source.getName() || `texture${textures.indexOf(source) + 1}`;
    const image = await modelPicture(name, source.getImage() ?? undefined, reporter);
    return { name, image, variants: new Map<string, SceneTexture>() };
  });

  async function textureOf(source: Texture, mapping: TextureInfo | null, cutOff: number) {
    const { name, image, variants } = await pictureOf(source);
    const wraps = [mapping?.getWrapS(), mapping?.getWrapT()];
    const [clampU, clampV] = wraps.map((wrap) => wrap === TextureInfo.WrapMode.CLAMP_TO_EDGE);
    const [mirrorU, mirrorV] = wraps.map((wrap) => wrap === TextureInfo.WrapMode.MIRRORED_REPEAT);
    const key = [wraps, cutOff].join();
    const texture = variants.get(key) ?? {
      name,
      ...(image && { image: cutOut(image, cutOff) }),
      clampU,
      clampV,
    };
    variants.set(key, texture);
    if (mirrorU || mirrorV) mirrored.set(texture, [mirrorU, mirrorV]);
    return texture;
  }

  return memoise(async (source: GltfMaterial | null): Promise<MappedMaterial> => {
    if (!source) return { material: newMaterial(''), mapping: null };
    const { factor, texture, mapping, finish } = appearanceOf(source);
    const transmission = source.getExtension<Transmission>('KHR_materials_transmission');
    const seenThrough = transmission?.getTransmissionFactor() ?? 0;
    const maskSource = seenThrough > 0 ? transmission?.getTransmissionTexture() : null;
    const mask = maskSource && (await pictureOf(maskSource));
    // From 4.2, Blender exports a wholly clear material as a mask that cuts everything away.
    const isClear = source.getAlphaMode() === 'MASK' && factor[3] === 0 && source.getAlphaCutoff() > 0;
    const mode = isClear ? 'alpha' : (TRANSPARENCIES[source.getAlphaMode()] ?? 'opaque');
    const alpha = Math.min(mode === 'opaque' ? 1 : factor[3], mask?.image ? 1 : glassAlpha(seenThrough));
    const cutOff = mode === 'keyed' ? source.getAlphaCutoff() : USUAL_CUT_OFF;
    const material = newMaterial(source.getName(), {
      colour: [linearToScreen(factor[0]), linearToScreen(factor[1]), linearToScreen(factor[2]), alpha],
      ...(texture && { texture: await textureOf(texture, mapping, cutOff) }),
      transparency: seenThrough > 0 ? 'alpha' : mode,
      doubleSided: source.getDoubleSided(),
      finish,
      ...extrasOf(source),
    });
    const layout = mask?.image && !texture ? (transmission?.getTransmissionTextureInfo() ?? null) : mapping;
    if (mask?.image) {
      const image = withTransmission(material.texture?.image, mask.image, seenThrough, mode === 'opaque');
      const axes = material.texture && mirrored.get(material.texture);
      material.texture = { name: mask.name, ...material.texture, image };
      if (axes) mirrored.set(material.texture, axes);
    }
    // Exporters mark a material as blended whenever its picture has an alpha channel, even an unused one.
    const image = material.texture?.image;
    if (mode !== 'opaque' && alpha === 1 && image && transparencyOf(image) === 'opaque')
      material.transparency = 'opaque';
    return { material, mapping: layout, isUnlit: source.getExtension('KHR_materials_unlit') !== null };
  });
}
