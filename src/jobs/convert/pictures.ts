import { advice, option } from '../../base/advice.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type NamedFile, extensionOf, sameName, stemOf } from '../../base/files.ts';
import { archiveFormat, findMember } from '../../formats/viper/archive.ts';
import { canvasFormat } from '../../formats/viper/canvas.ts';
import { memberToFile } from '../../formats/viper/resource.ts';
import { looseStampFormat, stampFormat } from '../../formats/viper/stamp.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import {
  IMAGE_EXTENSIONS,
  WRITTEN_IMAGE_EXTENSIONS,
  decodeForGame,
  decodeImage,
  encodeImage,
  imageKindOf,
} from '../../media/image-file.ts';
import { type Image, transparencyOf } from '../../media/image.ts';
import { canvasToImage, imageToCanvas } from '../../assets/canvas.ts';
import { decodeForScreen } from '../../assets/screen-picture.ts';
import { SKY_MEMBERS, skyToStrip, stripToSky } from '../../assets/sky.ts';
import { imageToStamp, stampToImage } from '../../assets/stamp.ts';
import { imageToTexture, textureToImage } from '../../assets/texture.ts';
import {
  type Conversion,
  type Medium,
  type Source,
  type Target,
  ordinarySource,
  sourceOf,
  templateOf,
} from './conversion.ts';

/** A picture file, which `decode` reads for the game's formats. */
export const pictureFile = (decode: Source<Image>['read']) =>
  ordinarySource(
    IMAGE_EXTENSIONS,
    (conversion) => {
      const { input, output, options } = conversion;
      if (!WRITTEN_IMAGE_EXTENSIONS.includes(extensionOf(output))) return decode(conversion);
      return options.size === undefined
        ? decodeImage(input)
        : decodeForScreen(input, { width: options.size });
    },
    ({ bytes }) => imageKindOf(bytes),
  );

export const toPictureFile: Target<Image> = {
  extensions: WRITTEN_IMAGE_EXTENSIONS,
  write: (image, { output }) => encodeImage(image, output),
};

function writeTexture(image: Image, conversion: Conversion): Uint8Array {
  const { size, clamp, mipmaps, replaces } = conversion.options;
  const like = templateOf(textureFormat, conversion)?.content;
  const { transparency = replaces && !like?.alphaHalf ? transparencyOf(image) : undefined } =
    conversion.options;
  const texture = imageToTexture(image, {
    ...(transparency === 'dual' ? { dual: true } : { transparency }),
    ...(clamp && { clampU: clamp === 'u' || clamp === 'both', clampV: clamp === 'v' || clamp === 'both' }),
    side: size,
    mipmaps,
    like,
    reporter: conversion.reporter,
  });
  return textureFormat.toFile(texture);
}

/** The stamp whose settings are kept, and whether the new one is loose unless the options say. */
function stampTemplateOf(conversion: Conversion) {
  const { input, options } = conversion;
  const template = options.like ?? options.replaces ?? input;
  const isLoose = looseStampFormat.detect(template.bytes, template.name);
  const like = isLoose
    ? templateOf(looseStampFormat, conversion)
    : templateOf(stampFormat, conversion)?.content;
  return { like, staysLoose: isLoose && template !== input };
}

function decodeForStamp(conversion: Conversion): Promise<Image> {
  const { input, options, reporter } = conversion;
  const { like } = stampTemplateOf(conversion);
  const frameCount = options.frames ?? like?.frameCount;
  return decodeForScreen(input, { width: options.size, frameCount, within: like, reporter });
}

function writeStamp(image: Image, conversion: Conversion): Uint8Array {
  const { output, options } = conversion;
  const { like, staysLoose } = stampTemplateOf(conversion);
  if (extensionOf(output) === '.fnt' && !like) {
    throw new PaddockError('A picture holds no character codes or widths, which a font needs.', {
      code: 'convert/needs-font',
      remedy: advice`Take them from the old font with ${option('like')}.`,
    });
  }
  const stamp = imageToStamp(image, { like, frameCount: options.frames });
  const { loose = staysLoose } = options;
  return loose ? looseStampFormat.write(stamp) : stampFormat.toFile(stamp);
}

function writeCanvas(image: Image, conversion: Conversion): Uint8Array {
  const like = templateOf(canvasFormat, conversion)?.content;
  return canvasFormat.toFile(imageToCanvas(image, { like, reporter: conversion.reporter }));
}

export const toStamp: Target<Image> = { extensions: stampFormat.extensions, write: writeStamp };

export const pictures: Medium<Image> = {
  sources: [
    sourceOf(textureFormat, ({ content }) => textureToImage(content)),
    sourceOf(stampFormat, ({ content }) => stampToImage(content)),
    sourceOf(looseStampFormat, stampToImage),
    sourceOf(canvasFormat, ({ content }) => canvasToImage(content)),
    pictureFile((conversion) =>
      toStamp.extensions.includes(extensionOf(conversion.output))
        ? decodeForStamp(conversion)
        : decodeForGame(conversion.input),
    ),
  ],
  targets: [
    toPictureFile,
    { extensions: textureFormat.extensions, write: writeTexture },
    toStamp,
    { extensions: canvasFormat.extensions, write: writeCanvas },
  ],
};

async function stripFrom(fetch: (name: string) => Promise<Uint8Array | undefined> | Uint8Array | undefined) {
  const tiles = SKY_MEMBERS.map(async (name) => {
    const bytes = await fetch(name);
    if (!bytes)
      throw new PaddockError(`A sky needs all of sky1.tex to sky4.tex, and ${name} is missing.`, {
        code: 'track/member-missing',
      });
    return within({ member: name }, () => textureFormat.read(bytes).content);
  });
  return skyToStrip(await Promise.all(tiles));
}

const skySources: Source<Image>[] = [
  sourceOf(archiveFormat, (archive) =>
    stripFrom((name) => {
      const member = findMember(archive, name);
      return member && memberToFile(member);
    }),
  ),
  sourceOf(textureFormat, (_, { input }) => stripFrom(input.beside)),
  pictureFile(({ input }) => decodeForGame(input)),
];

/** A lone texture that happens to be named `sky.tex` is not a tile of the sky. */
function isAboutSky({ input, format, output, options }: Conversion): boolean {
  const isTile = SKY_MEMBERS.some((name) => sameName(name, input.name));
  return options.sky ?? (sameName(stemOf(output), 'sky') && (format !== textureFormat || isTile));
}

function writeSky(strip: Image, conversion: Conversion): Uint8Array | NamedFile[] {
  const { sky, size } = conversion.options;
  // Only its name says that this is a sky, and its shape says otherwise.
  if (!sky && strip.width < 2 * strip.height) return writeTexture(strip, conversion);
  return stripToSky(strip, size).map((tile, at) => ({
    name: SKY_MEMBERS[at],
    bytes: textureFormat.toFile(tile),
  }));
}

/** The four tiles of the sky as one strip that joins itself at the sides. */
export const skies: Medium<Image> = {
  sources: skySources.map((source) => ({
    ...source,
    accepts: (conversion) => isAboutSky(conversion) && source.accepts(conversion),
  })),
  targets: [toPictureFile, { extensions: textureFormat.extensions, write: writeSky }],
};
