// The page's side of `paddock studio` (src/node/studio). Addresses are relative, and so carry the run's token.
import { PaddockError } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { Answer, Session, StudioService } from '../../jobs/studio/protocol.ts';
import { blobOf } from '../ui/files.ts';

async function request(address: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(address, options).catch((cause: unknown) => {
    const remedy = 'Your edits are still here: download them, then start `paddock studio` again.';
    throw new PaddockError('The studio has lost touch with your folder.', {
      code: 'studio/disconnected',
      remedy,
      cause,
    });
  });
  if (response.ok) return response;
  if (!response.headers.get('Content-Type')?.includes('json'))
    throw new PaddockError(await response.text(), { code: 'studio/request-refused' });
  const { problem, details } = (await response.json()) as Pick<PaddockError, 'problem' | 'details'>;
  throw new PaddockError(problem, details);
}

/** What was opened. It has no folder when the studio is a static site. */
export const session = (await (await request('session.json')).json()) as Session;

export const hasViper = session.game === 'Viper Racing';

export async function readFolderFile(path: string): Promise<Uint8Array> {
  const response = await request(`api/file?${new URLSearchParams({ path })}`);
  return new Uint8Array(await response.arrayBuffer());
}

type Result<Name extends keyof StudioService> = Awaited<ReturnType<StudioService[Name]>>;

/** Has the server do one of its operations. */
export async function askServer<Name extends keyof StudioService>(
  name: Name,
  input: Parameters<StudioService[Name]>[0],
  files: readonly NamedFile[] = [],
  reporter?: Reporter,
): Promise<Result<Name>> {
  const body = new FormData();
  body.set('call', JSON.stringify({ input, names: files.map((file) => file.name) }));
  for (const { bytes } of files) body.append('files', blobOf(bytes));
  const response = await request(`api/${name}`, { method: 'POST', body });
  const { result, notes, warnings } = (await response.json()) as Answer<Result<Name>>;
  for (const note of notes) reporter?.note(note.text, note);
  for (const warning of warnings) reporter?.warn(warning.text, warning);
  return result;
}
