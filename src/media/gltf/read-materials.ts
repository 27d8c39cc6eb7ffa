import {
  type Material as GltfMaterial,
  type Property,
  type Texture,
  TextureInfo,
} from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transmission } from '@gltf-transform/extensions';
import { memoised } from '../../base/memoised.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type Image, transparencyOf, withAlpha } from '../image.ts';
import { modelPicture } from '../model-picture.ts';
import { newMaterial } from '../parts.ts';
import type { Material, SceneTexture } from '../scene.ts';
import { linearToScreen } from '../srgb.ts';
import { pathOfUri } from './document.ts';

/** A material, with the way that its texture is laid on. */
export interface MappedMaterial {
  material: Material;
  mapping: TextureInfo | null;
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

  const emission = source.getEmissiveFactor();
  const glowMap = source.getEmissiveTexture();
  // A glow map beside a colour map lights only some spots, such as the lamps on a car's one sheet.
  const glows = Math.max(...emission) >= 0.5 && (!glowMap || !texture || glowMap === texture);
  if (glows && (glowMap || !texture)) {
    const mapping = source.getEmissiveTextureInfo();
    return { factor: [...emission, factor[3]], texture: glowMap, mapping, finish: 'luminous' as const };
  }
  const isLuminous = glows || source.getExtension('KHR_materials_unlit') !== null;
  const isShiny = roughness < SHINY_ROUGHNESS || source.getExtension('KHR_materials_clearcoat') !== null;
  const finish: Material['finish'] = isLuminous ? 'luminous' : isShiny ? 'shiny' : 'matt';
  return { factor, texture, mapping, finish };
}

function cutOut(image: Image, cutOff: number): Image {
  if (cutOff === USUAL_CUT_OFF) return image;
  return withAlpha(image, (at) => (image.data[at + 3] < 255 * cutOff ? 0 : 255));
}

/** Reads each material and each picture once, when first asked for. */
export function materialReader(textures: readonly Texture[], reporter: Reporter) {
  const pictureOf = memoised(async (source: Texture) => {
    const name = pathOfUri(source.getURI()) || source.getName() || `texture${textures.indexOf(source) + 1}`;
    const image = await modelPicture(name, source.getImage() ?? undefined, reporter);
    return { name, image, variants: new Map<string, SceneTexture>() };
  });

  async function textureOf(source: Texture, mapping: TextureInfo | null, cutOff: number) {
    const { name, image, variants } = await pictureOf(source);
    const clampU = mapping?.getWrapS() === TextureInfo.WrapMode.CLAMP_TO_EDGE;
    const clampV = mapping?.getWrapT() === TextureInfo.WrapMode.CLAMP_TO_EDGE;
    const key = [clampU, clampV, cutOff].join();
    if (!variants.has(key))
      variants.set(key, { name, ...(image && { image: cutOut(image, cutOff) }), clampU, clampV });
    return variants.get(key);
  }

  return memoised(async (source: GltfMaterial | null): Promise<MappedMaterial> => {
    if (!source) return { material: newMaterial(''), mapping: null };
    const { factor, texture, mapping, finish } = appearanceOf(source);
    const seenThrough =
      source.getExtension<Transmission>('KHR_materials_transmission')?.getTransmissionFactor() ?? 0;
    const mode = TRANSPARENCIES[source.getAlphaMode()] ?? 'opaque';
    const alpha = Math.min(mode === 'opaque' ? 1 : factor[3], Math.max(CLEAREST_GLASS, 1 - seenThrough));
    const cutOff = mode === 'keyed' ? source.getAlphaCutoff() : USUAL_CUT_OFF;
    const material = newMaterial(source.getName(), {
      colour: [linearToScreen(factor[0]), linearToScreen(factor[1]), linearToScreen(factor[2]), alpha],
      ...(texture && { texture: await textureOf(texture, mapping, cutOff) }),
      transparency: seenThrough > 0 ? 'alpha' : mode,
      doubleSided: source.getDoubleSided(),
      finish,
      ...extrasOf(source),
    });
    // Exporters mark a material as blended whenever its picture has an alpha channel, even an unused one.
    const image = material.texture?.image;
    if (mode !== 'opaque' && alpha === 1 && image && transparencyOf(image) === 'opaque')
      material.transparency = 'opaque';
    return { material, mapping };
  });
}
