import { hasMarker } from '../../base/bytes.ts';
import { type NamedFile, baseName, extensionOf } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';
import { isModel } from '../../assets/any-model.ts';

type SourceKind = 'model' | 'dof' | 'fooland';

/** Which of the sources that hold a whole track a file is, if any. */
export function sourceKindOf(file: NamedFile): SourceKind | undefined {
  const { name, bytes } = file;
  if (hasMarker(bytes, 'DOF1') || extensionOf(name) === '.dof') return 'dof';
  const isFooland =
    /fooland.*\.txt$/i.test(baseName(name)) ||
    /^[ \t]*(path|marker|modobject)[ \t]*\(/im.test(decodeText(bytes.subarray(0, 4096)));
  if (isFooland) return 'fooland';
  return isModel(file) ? 'model' : undefined;
}

/** Whether `importTrackScene` reads this file. */
export const isSceneInput = (file: NamedFile): boolean => sourceKindOf(file) !== undefined;
