import { readAnyModel } from '../../assets/any-model.ts';
import { namedFile } from '../../base/beside.ts';
import type { ReadBeside } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { partsOf } from '../../media/parts.ts';
import { type MeshPart, noTriangles } from '../../media/scene.ts';

/** The parts of a model that a project names. */
export async function readPropModel(
  path: string,
  beside: ReadBeside,
  reporter: Reporter,
): Promise<MeshPart[]> {
  const parts = partsOf(await readAnyModel(await namedFile(beside, path), reporter));
  if (parts.length === 0) throw noTriangles().within({ file: path });
  return parts;
}
