import { PaddockError } from '../../../base/error.ts';
import type { NamedFile } from '../../../base/files.ts';
import { readNamed } from '../../../formats/format.ts';
import { carFormat } from '../../../formats/pod/car.ts';
import { circuitFormat } from '../../../formats/pod/circuit.ts';
import { identify } from '../../../jobs/identify.ts';
import type { Scene } from '../../../media/scene.ts';
import { carToScene, circuitToScene } from '../../../assets/pod/models.ts';
import type { Display } from './display.ts';
import { sceneDisplay, withShadow } from './model.ts';

/** A click names the texture page that the picture came from. */
function pagedDisplay(scene: Scene): Display {
  const display = sceneDisplay(scene);
  for (const batch of display.batches) batch.texture &&= batch.texture.replace(/(-clear)?\.png$/, '.page');
  return display;
}

export function podDisplay(file: NamedFile): Display {
  const format = identify(file);
  if (format === carFormat)
    return { ...withShadow(pagedDisplay(carToScene(readNamed(carFormat, file)))), facesSouth: true };
  if (format !== circuitFormat)
    throw new PaddockError(`A ${format.name} has no shape to show.`, { code: 'view/nothing-to-show' });
  return { ...pagedDisplay(circuitToScene(readNamed(circuitFormat, file))), isLand: true };
}
