// The pictures by which a user judges a build.
import { carToScene, standInWheels } from '../assets/car.ts';
import { advice, option } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { wheelPair } from '../engine/car-wheels.ts';
import type { Archive } from '../formats/viper/archive.ts';
import type { Image } from '../media/image.ts';
import { newObject } from '../media/parts.ts';
import { encodePng } from '../media/png.ts';
import type { Scene } from '../media/scene.ts';
import { AXES, transformed } from '../mesh/transform.ts';
import { renderSheet } from '../render/sheet.ts';
import type { CarFit } from './fit/fit.ts';
import { opposite } from './fit/orientation.ts';
import { partsOfMesh } from './mesh/car-mesh.ts';

const [FRONT, REAR] = [-35, 145];

/** The whole model as it will stand, on the wheels that the game will give it. */
export function fittedScene({ body, assumptions: { chassis } }: CarFit): Scene {
  const raised = transformed(body, { position: [0, chassis.clearance, 0], axes: AXES });
  const wheels = (['front', 'rear'] as const).flatMap((axle) => {
    const { track, tyreRadius: radius, tyreWidth: width } = chassis[axle];
    return wheelPair(axle, { track, radius, width }, radius, chassis.wheelbase);
  });
  return {
    objects: [newObject('body', partsOfMesh(raised, { keepsColours: true })), ...standInWheels(wheels)],
  };
}

/** The model beside the car that was built from it, from the front and from the rear. */
export function comparisonPicture(model: CarFit, car: Archive): Image {
  const pair = [
    { caption: 'Model', scene: fittedScene(model) },
    { caption: 'Car', scene: carToScene(car) },
  ];
  return renderSheet([FRONT, REAR].map((yawDegrees) => pair.map((view) => ({ ...view, yawDegrees }))));
}

/** A car built on a guess would often drive backwards, so this asks, with a picture of each end. */
export function expectNoseKnown(model: CarFit, file: string): void {
  const { nose, isNoseSure } = model.assumptions;
  if (isNoseSure) return;
  const scene = fittedScene(model);
  const choices = [
    { caption: `Front, if the nose is ${nose}`, scene, yawDegrees: FRONT },
    { caption: `Front, if the nose is ${opposite(nose)}`, scene, yawDegrees: REAR },
  ];
  throw new PaddockError('The names, lamps and shape of this model do not tell which end is its nose.', {
    code: 'car/nose-unclear',
    file,
    remedy: advice`Add ${option('nose', nose)} or ${option('nose', opposite(nose))}.`,
    picture: encodePng(renderSheet([choices])),
  });
}
