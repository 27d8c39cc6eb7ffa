// A TORCS car's wheel, as a drum with a picture on each end. Its own model has too many thin layers to simplify.
import { aroundCircle } from '../../assets/shapes.ts';
import { within } from '../../base/error.ts';
import type { Input } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { drawImage } from '../../media/draw.ts';
import { decodeForGame } from '../../media/image-file.ts';
import { type Image, blankImage, paintedImage } from '../../media/image.ts';
import { isModel, readAnyModel } from '../../assets/any-model.ts';
import { newMaterial } from '../../media/parts.ts';
import { MeshBuilder } from '../../mesh/builder.ts';
import { type Mesh, meshBounds } from '../../mesh/mesh.ts';
import { type CarMesh, meshOfObjects, meshOfParts } from '../mesh/car-mesh.ts';
import { coloursSeen } from '../raster/g-buffer.ts';
import { fromSide, orthoView, renderLayers } from '../raster/id-buffer.ts';
import type { AxleSize } from '../physics/chassis.ts';

const SIDES = 20;
const PIXELS = 128;

/** Round x. The tread takes its colour from the edge of the picture. */
function drum({ tyreRadius, tyreWidth }: AxleSize): Mesh {
  const builder = new MeshBuilder();
  const ring = (side: number, isTread: boolean) =>
    Array.from({ length: SIDES }, (_, step) => {
      const [y, z] = aroundCircle(step / SIDES);
      const normal: Vec3 = isTread ? [0, y, z] : [side, 0, 0];
      const position: Vec3 = [(side * tyreWidth) / 2, tyreRadius * y, tyreRadius * z];
      return builder.addVertex({ position, normal, uv: [0.5 - 0.485 * z, 0.5 - 0.485 * y] });
    });
  builder.addFace(...ring(1, false));
  builder.addFace(...ring(-1, false).reverse());
  const [left, right] = [ring(-1, true), ring(1, true)];
  for (let step = 0; step < SIDES; step++) {
    const next = (step + 1) % SIDES;
    builder.addFace(left[step], left[next], right[next], right[step]);
  }
  return builder.build();
}

/** The model seen from outside the car, or the top left quarter of the picture, which is the wheel at rest. */
async function faceOf(file: Input, reporter: Reporter): Promise<Image> {
  if (!isModel(file)) {
    const whole = await decodeForGame(file);
    const quarter = blankImage(Math.ceil(whole.width / 2), Math.ceil(whole.height / 2));
    drawImage(quarter, whole, [0, 0]);
    return quarter;
  }
  const mesh = meshOfObjects((await readAnyModel(file, reporter)).objects);
  const colours = coloursSeen(
    renderLayers(mesh, orthoView(meshBounds(mesh), fromSide.front, [PIXELS, PIXELS])),
  );
  return paintedImage(PIXELS, PIXELS, (x, y) => {
    const at = 3 * (y * PIXELS + x);
    return [255 * colours[at], 255 * colours[at + 1], 255 * colours[at + 2]];
  });
}

export async function torcsWheel(file: Input, size: AxleSize, reporter: Reporter): Promise<CarMesh> {
  const image = await within({ file: file.name }, () => faceOf(file, reporter));
  return meshOfParts([
    { ...drum(size), material: newMaterial('wheel', { texture: { name: 'wheel', image } }) },
  ]);
}
