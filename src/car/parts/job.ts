import type { Input, ReadBeside } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { partWithin } from '../body/budget.ts';
import type { Wardrobe } from '../body/wardrobe.ts';
import { readSurface } from '../model.ts';
import type { Surface } from '../surface/surface.ts';

/** What the makers of a car's body and parts all work with. */
export interface PartsJob {
  car: string;
  /** In any one mesh. */
  mostVertices: number;
  wardrobe: Wardrobe;
  beside: ReadBeside;
  reporter: Reporter;
}

/** A model file as a mesh that fits, at its own size and place. */
export async function partFrom(file: Input, { mostVertices, reporter }: PartsJob): Promise<Surface> {
  return partWithin(await readSurface(file, reporter), mostVertices);
}
