import type { NamedFile } from '../../base/files.ts';
import type { Finding } from '../../check/finding.ts';

/** What the editor gives the 3D viewer, which fills the element that it is put in. */
export interface ViewerProps {
  /** A track, a car or a model, with its edits. It is a new object after each edit. */
  file: NamedFile;
  /** Show only this member of the archive, such as one mesh. */
  member?: string;
  /** The game's shared archives, where the library has them. */
  shared: readonly NamedFile[];
  findings: readonly Finding[];
  /** The place to fly to. It is a new object each time that the user asks. */
  focus?: { position: readonly [number, number, number] };
  /** The user clicked a surface with this texture. */
  onPickTexture: (name: string) => void;
  /** The user dropped files on a surface with this texture. */
  onDropOnTexture: (name: string, files: NamedFile[]) => void;
}
