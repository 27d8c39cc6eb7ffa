import { drawImage, filledImage } from '../media/draw.ts';
import type { Image } from '../media/image.ts';
import { drawText } from '../media/lettering.ts';
import type { Scene } from '../media/scene.ts';
import { BACKGROUND, type SceneView, renderScene } from './scene.ts';

const CELL = { width: 560, height: 320 };

export interface CaptionedView extends SceneView {
  caption: string;
  scene: Scene;
}

/** Pictures in rows, each under its caption. */
export function renderSheet(rows: readonly (readonly CaptionedView[])[]): Image {
  const sheet = filledImage(CELL.width * rows[0].length, CELL.height * rows.length, BACKGROUND);
  rows.forEach((row, down) =>
    row.forEach(({ caption, scene, ...view }, across) => {
      const image = renderScene(scene, { ...CELL, ...view });
      drawText(image, caption, [14, 20], { size: 13, colour: [40, 44, 52] });
      drawImage(sheet, image, [across * CELL.width, down * CELL.height]);
    }),
  );
  return sheet;
}
