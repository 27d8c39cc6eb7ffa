import { extensionOf, stemOf } from '../../base/files.ts';
import type { Format } from '../../formats/format.ts';
import { pageFormat } from '../../formats/pod/page.ts';
import { pictureFormat } from '../../formats/pod/small-blocks.ts';
import { formats } from '../../formats/registry.ts';
import { canvasFormat } from '../../formats/viper/canvas.ts';
import { dofFormat } from '../../formats/viper/dof.ts';
import { graphicsFormat } from '../../formats/viper/graphics.ts';
import { groundFormat } from '../../formats/viper/ground.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { soundFormat } from '../../formats/viper/sound.ts';
import { looseStampFormat, stampFormat } from '../../formats/viper/stamp.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import { IMAGE_EXTENSIONS } from '../../media/image-file.ts';
import { MODEL_EXTENSIONS } from '../../media/model-file.ts';
import { SOUND_EXTENSIONS } from '../../media/sound-file.ts';

/** A game format, and the ordinary file in which people edit it. */
interface Counterpart {
  format: Format;
  editedAs: string;
  /** Ordinary files that become this format when their name does not ask for another. */
  usualFor?: readonly string[];
}

/** Formats without a row are edited as JSON. */
const counterparts: readonly Counterpart[] = [
  { format: textureFormat, editedAs: '.png', usualFor: IMAGE_EXTENSIONS },
  { format: stampFormat, editedAs: '.png' },
  { format: looseStampFormat, editedAs: '.png' },
  { format: canvasFormat, editedAs: '.png' },
  { format: soundFormat, editedAs: '.wav', usualFor: SOUND_EXTENSIONS },
  { format: meshFormat, editedAs: '.glb', usualFor: MODEL_EXTENSIONS },
  { format: graphicsFormat, editedAs: '.glb' },
  { format: groundFormat, editedAs: '.glb' },
  { format: dofFormat, editedAs: '.glb' },
  { format: pageFormat, editedAs: '.png' },
  { format: pictureFormat, editedAs: '.png' },
];

/** `asph.png` for `asph.tex`; where that would hide the type, both extensions, as in `map.stp.png`. */
export function editableName(name: string, format: Format): string {
  const row = counterparts.find((each) => each.format === format);
  const isUsual = row?.usualFor && extensionOf(name) === format.extensions[0] && !extensionOf(stemOf(name));
  return (isUsual ? stemOf(name) : name) + (row?.editedAs ?? '.json');
}

/** Undoes `editableName`: the name of the game file that an ordinary file stands for, if it can for any. */
export function gameName(name: string): string | undefined {
  const [stem, extension] = [stemOf(name), extensionOf(name)];
  const usual = counterparts.find(({ usualFor }) => usualFor?.includes(extension));
  const namesItsType = formats.some(({ extensions }) => extensions.includes(extensionOf(stem)));
  if (namesItsType && (usual || extension === '.json')) return stem;
  return usual && stem + usual.format.extensions[0];
}
