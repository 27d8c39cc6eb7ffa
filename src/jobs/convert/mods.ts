// A whole track or car, which converts one way only: to a model, a picture or the old tools' sources.
import { action, advice } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { extensionOf } from '../../base/files.ts';
import { holdsTrack, openTrack } from '../../engine/track-file.ts';
import { type Archive, archiveFormat } from '../../formats/viper/archive.ts';
import type { Image } from '../../media/image.ts';
import type { Scene } from '../../media/scene.ts';
import { carNameIn, carToScene } from '../../assets/car.ts';
import { groundToScene } from '../../assets/ground.ts';
import { renderCar } from '../../render/car.ts';
import { renderScene } from '../../render/scene.ts';
import { renderTrack } from '../../render/track.ts';
import { type Conversion, type Medium, type Target, sourceOf } from './conversion.ts';
import { toModelFiles } from './models.ts';
import { toPictureFile, toStamp } from './pictures.ts';

const isCar = (archive: Archive) => !holdsTrack(archive) && carNameIn(archive) !== undefined;

function expectTrack(archive: Archive): Archive {
  if (holdsTrack(archive)) return archive;
  throw new PaddockError(
    `This archive holds ${isCar(archive) ? 'a car, not a track' : 'neither a track nor a car'}.`,
    { code: 'convert/unsupported', remedy: advice`Use ${action('unpack')} to get at its members.` },
  );
}

const collisionOf = (archive: Archive): Scene => groundToScene(openTrack(archive).need('ground'));

async function sceneOf(archive: Archive, { output, options, reporter }: Conversion): Promise<Scene> {
  if (options.collision) return collisionOf(archive);
  if (isCar(archive)) return carToScene(archive, { lod: options.lod, cockpit: options.cockpit });
  const { editableScene, withMarkerMeshes } = await import('../../track/export/editable-scene.ts');
  const scene = editableScene(expectTrack(archive), reporter);
  if (extensionOf(output) !== '.obj') return scene;
  return withMarkerMeshes(scene);
}

const NORTH_UP = { yawDegrees: 180, pitchDegrees: 89, shadow: false };

function pictureOf(archive: Archive, { output, options }: Conversion): Image {
  const { at, size, lod, cockpit } = options;
  if (options.collision) return renderScene(collisionOf(archive), { ...NORTH_UP, width: size });
  const isStamp = toStamp.extensions.includes(extensionOf(output));
  const { view = isStamp ? 'menu' : at === undefined ? 'above' : 'driver' } = options;
  if (isCar(archive)) return renderCar(archive, { lod, cockpit, width: size });
  return renderTrack(expectTrack(archive), { kind: view, metres: at, width: size });
}

const toOldSources: Target<Archive> = {
  extensions: ['.txt'],
  async write(archive, { output, reporter }) {
    if (!/^fooland/i.test(output)) {
      const remedy = "For the old tools' sources, name it foolandsurface.txt.";
      throw new PaddockError(`A track cannot become ${output}.`, { code: 'convert/unsupported', remedy });
    }
    const { trackToFooland } = await import('../../track/export/write-fooland.ts');
    return trackToFooland(archive, reporter);
  },
};

export const modMedia: readonly Medium[] = [
  { sources: [sourceOf(archiveFormat, sceneOf)], targets: toModelFiles },
  { sources: [sourceOf(archiveFormat, pictureOf)], targets: [toPictureFile, toStamp] },
  { sources: [sourceOf(archiveFormat, expectTrack)], targets: [toOldSources] },
];
