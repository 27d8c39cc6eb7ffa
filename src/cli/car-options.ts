// What the car commands share: the options that describe a body, and the way that results are shown.
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { figure } from '../base/words.ts';
import type { LevelSummary } from '../car/body/levels.ts';
import { CAR_PROJECT_FILE, type CarSource, readCarSource } from '../car/source.ts';
import type { Engine } from '../engine/builds.ts';
import { kindOf, readInput } from '../node/files.ts';
import { engineOption } from './engine.ts';
import { aligned } from './terminal.ts';

export interface BodyFlags {
  length?: string;
  nose?: string;
  up?: string;
  wheels?: string;
  ownWheels?: boolean;
  skin?: string;
  paintSlot?: boolean;
  shine?: boolean;
  cockpit?: boolean;
  engine?: Engine;
}

/** An option's list, with commas between. */
export const namesIn = (text: string): string[] => text.split(/\s*[,;]\s*/).filter(Boolean);

export function withBodyOptions(command: Command): Command {
  return command
    .option('--length <size>', 'from nose to tail, as in 4.4 or "173 in"')
    .option('--nose <axis>', 'flip, or the axis of the model that the nose points along, as in +z or -y')
    .option('--up <axis>', 'the axis of the model that points up')
    .option('--wheels <names>', 'the objects that are the road wheels, with commas between, or none')
    .option('--own-wheels', "ship the model's wheels; every car in the race gets them")
    .addOption(
      new Option('--skin <how>', "keep the model's textures, or bake one picture of the car").choices([
        'auto',
        'keep',
        'bake',
      ]),
    )
    .option('--paint-slot', "put the skin in the game's paint slot, for the Paint Kit and damage")
    .option('--shine', 'make the paint reflect, at every level of detail')
    .option('--cockpit', 'add a cockpit view, with a wheel and dials')
    .addOption(engineOption('the build whose vertex limit applies, if not all of them'));
}

const isBlank = (value: unknown): boolean =>
  value === undefined || (value?.constructor === Object && Object.values(value).every(isBlank));

/** A model, a project or a project's folder, with the command's options laid over it. */
export async function sourceFrom(path: string, flags: BodyFlags, others: object = {}): Promise<CarSource> {
  const { length, nose, up, wheels, ownWheels, skin, paintSlot, shine, cockpit, engine } = flags;
  const objects = wheels?.toLowerCase() === 'none' ? 'none' : wheels && namesIn(wheels);
  const given = {
    body: { length, nose, up, skin, shine },
    wheels: { objects, own: ownWheels },
    paint: { slot: paintSlot },
    cockpit,
    engine: engine?.id,
    ...others,
  };
  // The schema takes a while to load, and a bare command needs none.
  const changes = isBlank(given) ? {} : (await import('../car/project.ts')).checkedCarOptions(given);
  return readCarSource(await readInput(await projectOrModel(path)), changes);
}

export const projectOrModel = async (path: string): Promise<string> =>
  (await kindOf(path)) === 'folder' ? join(path, CAR_PROJECT_FILE) : path;

export function levelsText(levels: readonly LevelSummary[]): string {
  const rows = [
    ['Level of detail', ...levels.map((_, lod) => String(lod))],
    ['Vertices', ...levels.map(({ vertices }) => figure(vertices))],
    ['Triangles', ...levels.map(({ triangles }) => figure(triangles))],
    ['Skin', ...levels.map(({ isBaked }) => (isBaked ? 'baked' : 'own'))],
  ];
  return aligned(rows, '  ');
}
