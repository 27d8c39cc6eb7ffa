// A whole track or car, which converts one way only: to a model or to a picture.
import { PaddockError } from '../../base/error.ts';
import { extensionOf } from '../../base/files.ts';
import { type Archive, archiveFormat, findMember } from '../../formats/viper/archive.ts';
import { groundFormat } from '../../formats/viper/ground.ts';
import type { Image } from '../../media/image.ts';
import type { Scene } from '../../media/scene.ts';
import { groundToScene } from '../../scene/ground.ts';
import { renderTrack } from '../../scene/render/track.ts';
import { contentOf, trackToScene } from '../../scene/track-model.ts';
import { type Conversion, type Medium, sourceOf } from './conversion.ts';
import { toModelFiles } from './models.ts';
import { toPictureFile, toStamp } from './pictures.ts';

function expectTrack(archive: Archive): Archive {
  if (findMember(archive, 'track.grf')) return archive;
  throw new PaddockError('This archive holds neither a track nor a car.', {
    remedy: 'Use `paddock unpack` to get at its members.',
  });
}

function sceneOf(archive: Archive, { options }: Conversion): Scene {
  if (!options.collision) return trackToScene(expectTrack(archive));
  const ground = contentOf(archive, 'track.bpp', groundFormat);
  if (!ground) throw new PaddockError('This archive has no track.bpp, so it has no ground to export.');
  return groundToScene(ground);
}

function pictureOf(archive: Archive, { output, options }: Conversion): Image {
  const { view = toStamp.extensions.includes(extensionOf(output)) ? 'menu' : 'above', size } = options;
  return renderTrack(expectTrack(archive), { kind: view, width: size });
}

export const modModels: Medium<Scene> = {
  sources: [sourceOf(archiveFormat, sceneOf)],
  targets: toModelFiles,
};

export const modPictures: Medium<Image> = {
  sources: [sourceOf(archiveFormat, pictureOf)],
  targets: [toPictureFile, toStamp],
};
