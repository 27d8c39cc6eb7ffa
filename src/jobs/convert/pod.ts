// POD's files as pictures, drawings and models.
import { action, advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { extensionOf } from '../../base/files.ts';
import { encodeText } from '../../base/text.ts';
import { carFormat } from '../../formats/pod/car.ts';
import { circuitFormat } from '../../formats/pod/circuit.ts';
import { displayFormat } from '../../formats/pod/display.ts';
import { menusFormat } from '../../formats/pod/menus.ts';
import { pageFormat } from '../../formats/pod/page.ts';
import { pictureFormat } from '../../formats/pod/small-blocks.ts';
import { decodeForGame } from '../../media/image-file.ts';
import type { Image } from '../../media/image.ts';
import type { Scene } from '../../media/scene.ts';
import { displayToSvg, menusToSvg } from '../../assets/pod/drawings.ts';
import { carToScene, circuitToScene } from '../../assets/pod/models.ts';
import { imageToPage, pageToImage } from '../../assets/pod/page.ts';
import { imageToPicture, pictureToImage } from '../../assets/pod/picture.ts';
import { decodeForScreen } from '../../assets/screen-picture.ts';
import { type Conversion, type Medium, sourceOf, templateOf } from './conversion.ts';
import { toGameModels, toModelFiles, toRendering } from './models.ts';
import { pictureFile, toPictureFile } from './pictures.ts';

function writePage(image: Image, conversion: Conversion): Uint8Array {
  const like = templateOf(pageFormat, conversion);
  if (like) return pageFormat.write(imageToPage(image, like, conversion.reporter));
  throw new PaddockError('A picture can only replace a page that a circuit or a car has already.', {
    code: 'pod/needs-page',
    remedy: advice`Save it over one of the pictures that ${action('unpack')} gave, or name the old page with ${option('like')}.`,
  });
}

const pictures: Medium<Image> = {
  sources: [
    sourceOf(pageFormat, pageToImage),
    sourceOf(pictureFormat, (picture, { input }) => pictureToImage(picture, input.name)),
    pictureFile(({ input, output, options, reporter }) =>
      pictureFormat.extensions.includes(extensionOf(output))
        ? decodeForScreen(input, { width: options.size, reporter })
        : decodeForGame(input),
    ),
  ],
  targets: [
    toPictureFile,
    { extensions: pageFormat.extensions, write: writePage },
    {
      extensions: pictureFormat.extensions,
      write: async (image, conversion) =>
        pictureFormat.write(await imageToPicture(image, templateOf(pictureFormat, conversion))),
    },
  ],
};

const drawings: Medium<string> = {
  sources: [
    sourceOf(menusFormat, (tree, { options }) => menusToSvg(tree, options.menu)),
    sourceOf(displayFormat, displayToSvg),
  ],
  targets: [{ extensions: ['.svg'], write: (svg) => encodeText(svg) }],
};

const circuits: Medium<Scene> = {
  sources: [
    sourceOf(circuitFormat, (circuit, { options }) =>
      circuitToScene(circuit, { withInvisible: options.collision }),
    ),
  ],
  targets: [...toModelFiles, ...toGameModels, toRendering({ pitchDegrees: 55, shadow: false })],
};

const cars: Medium<Scene> = {
  sources: [sourceOf(carFormat, carToScene)],
  // A POD car faces the other way from a Viper Racing one.
  targets: [...toModelFiles, ...toGameModels, toRendering({ yawDegrees: 145 })],
};

export const podMedia: readonly Medium[] = [pictures, drawings, circuits, cars];
