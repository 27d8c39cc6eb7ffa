import { type NamedFile, extensionOf } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';

export const PROJECT_FILE = 'track.jsonc';
export const SCHEMA_FILE = 'track.schema.json';

const HEAD_BYTES = 65_536;

/** Tells a project from the other JSON inputs, maps and glTF, even when it has a mistake in it. */
export function isProjectFile({ name, bytes }: NamedFile): boolean {
  if (extensionOf(name) === '.jsonc') return true;
  const head = decodeText(bytes.subarray(0, HEAD_BYTES));
  if (!/^\s*(\{|\/\/|\/\*)/.test(head) || /"(coordinates|features|elements|asset|accessors)"\s*:/.test(head))
    return false;
  return /"(formatVersion|points|source)"\s*:/.test(head);
}
