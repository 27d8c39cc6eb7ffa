// A car in its paints: from one side, as a whole field, and as a template to paint on.
import { texturesIn } from '../../assets/archive-textures.ts';
import { carToScene } from '../../assets/car.ts';
import { textureToImage } from '../../assets/texture.ts';
import { action, advice } from '../../base/advice.ts';
import { commonest } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { findMember } from '../../formats/viper/archive.ts';
import { type Point, drawImage, drawLines, filledImage } from '../../media/draw.ts';
import { type Image, blankImage, dropAlpha } from '../../media/image.ts';
import { resizeImage } from '../../media/resize.ts';
import { renderScene } from '../../render/scene.ts';
import { renderSheet } from '../../render/sheet.ts';
import { type OpenCar, withMembers } from '../car-file.ts';
import { nearestLevel } from '../level-meshes.ts';
import { materialsSeen, renderIds } from '../raster/id-buffer.ts';
import { partsUsing } from './skin-map.ts';
import { takesLiveries } from './surface.ts';
import { VIEWPOINTS, type Viewpoint } from './viewpoints.ts';

export interface CarPictureOptions {
  /** A side, or degrees round the car: 0 is in front of it and 90 on its right. */
  from?: Viewpoint | number;
  /** From 1, which is the car's own skin, to 7; or all that the car has, in one picture. */
  paint?: number | 'all';
  lod?: number;
  /** In pixels, for one paint. */
  width?: number;
}

/** The numbers of the paints that a car has. Every car has a first: how it looks as it is. */
export const paintsOf = ({ archive, names }: OpenCar): number[] =>
  Array.from({ length: AI_DRIVERS }, (_, driver) => driver + 1).filter(
    (paint) => paint === 1 || findMember(archive, names.aiPaint(paint - 1)),
  );

function wearing(car: OpenCar, paint: number) {
  if (!paintsOf(car).includes(paint))
    throw new PaddockError(`This car has no paint ${paint}, only ${formatList(paintsOf(car).map(String))}.`, {
      code: 'car/no-such-paint',
      remedy: advice`${action('car paint', { options: { field: true } })} gives it seven.`,
    });
  const member = findMember(car.archive, car.names.aiPaint(paint - 1));
  return member ? withMembers(car.archive, [{ ...member, name: car.names.skin }]) : car.archive;
}

export function carPicture(car: OpenCar, options: CarPictureOptions): Image {
  const { from = 'front-left', paint = 1, lod, width = 960 } = options;
  const viewFrom = (side: typeof from) => {
    const [yawDegrees, pitchDegrees] = typeof side === 'number' ? [side, 15] : VIEWPOINTS[side];
    return { yawDegrees, pitchDegrees, shadow: pitchDegrees > 0 };
  };
  const sceneOf = (number: number) => carToScene(wearing(car, number), { lod });
  if (paint !== 'all')
    return renderScene(sceneOf(paint), { ...viewFrom(from), width, height: Math.round(0.56 * width) });

  const cells = paintsOf(car).map((number) => ({
    ...viewFrom(from),
    caption: `Paint ${number}`,
    scene: sceneOf(number),
  }));
  const columns = Math.ceil(Math.sqrt(cells.length));
  const rows = Array.from({ length: Math.ceil(cells.length / columns) }, (_, row) =>
    cells.slice(row * columns, (row + 1) * columns),
  );
  return renderSheet(rows);
}

export interface TemplateOptions {
  paint?: number;
  /** The texture to paint. The paint slot, or failing that the one that shows most, when absent. */
  texture?: string;
  /** In pixels. */
  size?: number;
}

export interface Template {
  /** The member that the finished picture replaces. */
  member: string;
  /** The wireframe over the skin, and each alone, for the layers of a paint program. */
  template: Image;
  skin: Image;
  wireframe: Image;
}

export function paintingTemplate(car: OpenCar, options: TemplateOptions, reporter: Reporter): Template {
  const { paint = 1, size = 1024 } = options;
  const { paintSlot, aiPaint } = car.names;
  const body = nearestLevel(car);
  const seen = materialsSeen(renderIds(body, [1, 0.6, 0], 64)).map(({ texture }) => texture?.name ?? '');
  const usual = partsUsing(body, paintSlot).length > 0 ? paintSlot : (commonest(seen, String) ?? '');
  const { texture = usual } = options;
  const parts = partsUsing(body, texture);
  if (parts.length === 0)
    throw new PaddockError(`The body has no texture called "${texture}".`, {
      code: 'car/no-such-texture',
      remedy: `It has ${formatList([...new Set(body.origins.flatMap(({ material }) => material.texture?.name ?? []))])}.`,
    });
  if (!options.texture && !takesLiveries(body, texture))
    reporter.warn(
      `Much of the body is not in ${texture}, or shares its place there, so lettering would repeat.`,
      {
        code: 'car/skin-shared',
        remedy: advice`${action('car paint')} first gives the car a skin that is laid out for painting.`,
      },
    );

  const member = sameName(texture, paintSlot) ? aiPaint(paint - 1) : texture;
  const textures = texturesIn(wearing(car, paint));
  const stored = textures(member) ?? textures(texture);
  const background = () =>
    stored
      ? resizeImage(dropAlpha(textureToImage(stored)), size, size)
      : filledImage(size, size, [200, 200, 200]);
  const wireframe = blankImage(size, size);
  const triangles = parts.flatMap(({ indices, uvs = [] }) =>
    Array.from({ length: indices.length / 3 }, (_, face) => {
      const corners = [0, 1, 2, 0].map((corner) => 2 * indices[3 * face + corner]);
      // A texture repeats, so a face may be mapped to any of its copies.
      const [u, v] = [0, 1].map((i) => Math.floor(Math.min(...corners.map((at) => uvs[at + i])) + 0.001));
      return corners.map((at): Point => [size * (uvs[at] - u), size * (uvs[at + 1] - v)]);
    }),
  );
  // Two tones show on paint of any colour.
  drawLines(wireframe, triangles, 2.4, [0, 0, 0, 130]);
  drawLines(wireframe, triangles, 1, [255, 255, 255]);
  const template = background();
  drawImage(template, wireframe, [0, 0]);
  return { member, template, skin: background(), wireframe };
}
