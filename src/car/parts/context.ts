import type { Input, ReadBeside } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { partWithin } from '../body/budget.ts';
import type { MaterialAtlas } from '../body/material-atlas.ts';
import { readCarMesh } from '../model.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';

/** What is needed to build any of a car's meshes. */
export interface PartContext {
  car: string;
  /** In any one mesh. */
  mostVertices: number;
  atlas: MaterialAtlas;
  beside: ReadBeside;
  reporter: Reporter;
}

/** A model file as a mesh that fits, at its own size and place. */
export async function partFrom(file: Input, { mostVertices, reporter }: PartContext): Promise<CarMesh> {
  return partWithin(await readCarMesh(file, reporter), mostVertices);
}
