import type { Archive } from '../formats/viper/archive.ts';
import { type Vec3, add } from '../geometry/vector.ts';
import type { Image } from '../media/image.ts';
import { type CarView, carToScene } from '../assets/car.ts';
import { type SceneView, renderScene } from './scene.ts';

const LOOKING_AHEAD: Vec3 = [0, -0.1, 1];

/** A car's picture: from its front left unless told, or with `cockpit` from the driver's eye. */
export function renderCar(archive: Pick<Archive, 'members'>, view: CarView & SceneView = {}): Image {
  const scene = carToScene(archive, view);
  const eye = scene.objects.find(({ isCamera }) => isCamera)?.position;
  const fromEye = eye && {
    camera: { position: eye, target: add(eye, LOOKING_AHEAD), fieldOfViewDegrees: 60 },
    shadow: false,
  };
  return renderScene(scene, { ...fromEye, ...view });
}
