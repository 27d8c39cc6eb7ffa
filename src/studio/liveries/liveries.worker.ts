import { sameBytes } from '../../base/bytes.ts';
import { type NamedFile, baseName, inputAmong, sameName, stemOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { openCar } from '../../car/car-file.ts';
import { type CarPictureOptions, type TemplateOptions, paintsOf } from '../../car/livery/pictures.ts';
import { nearestLevel } from '../../car/level-meshes.ts';
import type { Livery } from '../../car/livery/schema.ts';
import { addLevels } from '../../jobs/edit-car-body.ts';
import { carTemplate, liveriesIn, paintCar, pictureCar, wearSkin } from '../../jobs/paint-car.ts';
import { encodePng } from '../../media/png.ts';
import { serve } from '../work/serve.ts';

/** Laying out a skin takes seconds, so previews share the latest one. */
let latest: { from: Uint8Array; car: NamedFile } | undefined;

const picture = (car: NamedFile, options: CarPictureOptions) => encodePng(pictureCar(car, options));

/** A page has no folders, so a decal's picture is found by its name alone. */
const paint = (car: NamedFile, liveries: Livery[], pictures: NamedFile[], reporter?: Reporter) =>
  paintCar(car, { liveries, beside: (path) => inputAmong(car, pictures).beside(baseName(path)) }, reporter);

export default serve({
  picture,
  paint,
  liveriesIn,
  wearSkin,
  layOutSkin: (car: NamedFile, reporter: Reporter) => paint(car, [], [], reporter),
  paints: (car: NamedFile) => paintsOf(openCar(car)),
  /** Those of the body besides its paint. */
  otherTextures(file: NamedFile): string[] {
    const car = openCar(file);
    const names = nearestLevel(car).origins.flatMap(({ material }) => material.texture?.name ?? []);
    return [...new Set(names)].filter((name) => !sameName(name, car.names.paintSlot));
  },
  levels: async (car: NamedFile, reporter: Reporter) => (await addLevels(car, {}, reporter)).bytes,

  template(car: NamedFile, options: TemplateOptions, reporter: Reporter): NamedFile[] {
    const { member, ...images } = carTemplate(car, options, reporter);
    return Object.entries(images).map(([layer, image]) => ({
      name: `${stemOf(member)}-${layer}.png`,
      bytes: encodePng(image),
    }));
  },

  async preview(car: NamedFile, livery: Livery, pictures: NamedFile[], view: CarPictureOptions) {
    if (!latest || !sameBytes(latest.from, car.bytes))
      latest = { from: car.bytes, car: { ...car, bytes: await paintCar(car) } };
    return picture({ ...car, bytes: await paint(latest.car, [livery], pictures) }, view);
  },
});
