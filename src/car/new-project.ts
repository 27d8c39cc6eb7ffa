// The files that `car new` writes.
import type { NamedFile } from '../base/files.ts';
import { encodeJson, encodeText } from '../base/text.ts';
import { type PresetName, presetNames, presets } from './physics/presets.ts';
import { CAR_FORMAT_VERSION, carJsonSchema } from './project.ts';
import { CAR_PROJECT_FILE } from './source.ts';
import { formatList } from '../base/words.ts';

const SCHEMA_FILE = 'car.schema.json';

export interface NewCar {
  name: string;
  title: string;
  /** The path from the project to its model. */
  model: string;
  preset?: PresetName;
}

function projectText({ name, title, model, preset = 'sports' }: NewCar): string {
  const { massKg, powerHp, redline, cylinders, drive, gears, frontWeightPercent, dragCoefficient } =
    presets[preset];
  return `// A Paddock car. "paddock car build ${CAR_PROJECT_FILE}" builds it. Only "model" is needed.
{
  "$schema": "./${SCHEMA_FILE}",
  "formatVersion": ${CAR_FORMAT_VERSION},
  // The file's name, of up to 10 letters, digits and underscores, and the name that players see.
  "name": ${JSON.stringify(name)},
  "title": ${JSON.stringify(title)},
  // A 3D model. All paths start from this file.
  "model": ${JSON.stringify(model)},
  // "1.2.5" allows 30,000 vertices in place of 1,000, but the car then needs that build of the game.
  // "engine": "1.2.5",

  // The build says what it assumed. Correct it here.
  "body": {
    // "length": "4.4 m",
    // "nose": "flip",
    // "leaveOut": ["Driver"],
    // "shine": true,
  },
  "wheels": {
    // "objects": ["Tyre_FL", "Tyre_FR", "Tyre_RL", "Tyre_RR"],
    // "wheelbase": "2600 mm",
    // "rideHeight": "12 cm",
    // Ships the model's wheels, which every car in the race then gets.
    // "own": true,
  },

  // As in a brochure, in metric or imperial units. What is left out is chosen to suit the rest.
  "physics": {
    // ${formatList(presetNames, 'or')}.
    "preset": "${preset}",
    // "mass": "${massKg} kg",
    // "power": "${powerHp} hp",
    // "torque": "${Math.round(1.3 * powerHp * (6200 / presets[preset].powerRpm))} Nm",
    // "redline": ${redline},
    // "cylinders": ${cylinders},
    // "drive": "${drive}",
    // How many, or a list of ratios.
    // "gears": ${gears},
    // "frontWeight": "${frontWeightPercent}%",
    // "drag": ${dragCoefficient},
  },

  // Without recordings, the engine is synthesised from its number of cylinders.
  "sound": {
    // "engine": [{ "file": "low.wav", "rpm": 2500 }, { "file": "high.wav", "rpm": 5500 }],
    // "idle": "idle.wav",
    // "horn": "horn.wav",
  },

  // Any of these puts the skin in the game's paint slot. Each takes true, or your own pictures.
  "paint": {
    // "damage": true,
    // "canvas": true,
    // "ai": true,
  },
  // "cockpit": true,
}
`;
}

export function newCarProject(car: NewCar): NamedFile[] {
  return [
    { name: CAR_PROJECT_FILE, bytes: encodeText(projectText(car)) },
    { name: SCHEMA_FILE, bytes: encodeJson(carJsonSchema()) },
  ];
}
