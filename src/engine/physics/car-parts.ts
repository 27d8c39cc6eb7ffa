import { PaddockError } from '../../base/error.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import { meshFormat } from '../../formats/viper/mesh.ts';
import { type Physics, physicsFormat } from '../../formats/viper/physics.ts';
import { type ResourceFormat, contentOf } from '../../formats/viper/resource.ts';
import { type Setup, builtInSetup, setupFormat } from '../../formats/viper/setup.ts';
import { type Tyre, tyreFormat } from '../../formats/viper/tyre.ts';
import { type Bounds, boundsOf } from '../../geometry/vector.ts';
import { carMembers } from '../car-members.ts';
import { standInTyre } from './stand-ins.ts';

/** All that the game reads to make a car move. */
export interface CarParts {
  physics: Physics;
  setup: Setup;
  frontTyre: Tyre;
  rearTyre: Tyre;
  /** The box round the nearest level of detail, to which the collision spheres are fitted. */
  body: Bounds;
}

/** What a member holds that a simulation cannot do without. */
export function neededContent<T>(archive: Archive, member: string, format: ResourceFormat<T>): T {
  const content = contentOf(archive, member, format);
  if (content) return content;
  throw new PaddockError('It is missing, and nothing can be simulated without it.', {
    code: 'simulation/member-missing',
    member,
  });
}

/** `fallback` gives what the game would find in its own archives, for a car that does not bring its own. */
export function readCarParts(
  archive: Archive,
  name: string,
  { setup = builtInSetup(), tyre = standInTyre() }: { setup?: Setup; tyre?: Tyre } = {},
): CarParts {
  const members = carMembers(name);
  return {
    physics: neededContent(archive, members.physics, physicsFormat),
    setup: contentOf(archive, members.setup, setupFormat) ?? setup,
    frontTyre: contentOf(archive, members.frontTyre, tyreFormat) ?? tyre,
    rearTyre: contentOf(archive, members.rearTyre, tyreFormat) ?? tyre,
    body: boundsOf([neededContent(archive, members.body(0), meshFormat).vertices.positions]),
  };
}
