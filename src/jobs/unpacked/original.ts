import * as z from 'zod';
import { sha256Hex } from '../../base/bytes.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { readStoredJson } from '../../base/stored-json.ts';
import { readNamed } from '../../formats/format.ts';
import { EDITIONS } from '../../formats/pod/edition.ts';
import { formatById } from '../../formats/registry.ts';
import { containerOf } from '../containers.ts';
import type { Container } from './container.ts';
import { type Folder, folderHas } from './folder.ts';
import { MANIFEST_FILE, MANIFEST_VERSION, type Manifest, ORIGINAL_FILE } from './manifest.ts';

const schema = z.object({
  formatVersion: z.number(),
  format: z.string(),
  edition: z.enum(EDITIONS).optional(),
  source: z.string(),
  sha256: z.string(),
  members: z.array(z.object({ name: z.string(), file: z.string(), sha256: z.string() })),
}) satisfies z.ZodType<Manifest>;

/** A member as it was unpacked, with the name and hash of the file that was written for it. */
export interface OriginalMember extends NamedFile {
  index: number;
  file: string;
  sha256: string;
}

/** The container that a folder was unpacked from. */
export interface Original {
  container: Container;
  name: string;
  bytes: Uint8Array;
  value: unknown;
  members: OriginalMember[];
}

/** Gives nothing for a folder that `unpack` did not make. */
export async function readOriginal(folder: Folder): Promise<Original | undefined> {
  const missing = [MANIFEST_FILE, ORIGINAL_FILE].filter((file) => !folderHas(folder, file));
  if (missing.length === 2) return undefined;
  const remedy = 'Unpack the archive again into a new folder, and copy your edited files over.';
  if (missing.length === 1) {
    throw new PaddockError('This is missing, and holds what the other files cannot.', {
      code: 'pack/original-missing',
      file: missing[0],
      remedy,
    });
  }

  const json = await folder.open(MANIFEST_FILE);
  const manifest = within({ file: MANIFEST_FILE }, () =>
    readStoredJson(json.bytes, schema, MANIFEST_VERSION),
  );
  const { bytes } = await folder.open(ORIGINAL_FILE);
  const changed = (file: string) =>
    new PaddockError('This has changed since it was unpacked.', {
      code: 'pack/original-changed',
      file,
      remedy,
    });
  if (sha256Hex(bytes) !== manifest.sha256) throw changed(ORIGINAL_FILE);

  const container = containerOf(within({ file: MANIFEST_FILE }, () => formatById(manifest.format)));
  if (!container) throw changed(MANIFEST_FILE);
  const value = within({ file: ORIGINAL_FILE }, () =>
    readNamed(container.format, { name: manifest.source, bytes }, manifest),
  );
  const members = container.members(value).map((member, index) => {
    if (manifest.members[index]?.name !== member.name) throw changed(MANIFEST_FILE);
    return { ...manifest.members[index], bytes: member.bytes, index };
  });
  return { container, name: manifest.source, bytes, value, members };
}
