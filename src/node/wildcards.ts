import { join } from 'node:path';
import { escapePath, glob } from 'tinyglobby';
import { PaddockError } from '../base/error.ts';
import { kindOf } from './files.ts';

export interface Match {
  path: string;
  /** From the folder where the search began, with forward slashes. */
  relative: string;
}

export const hasWildcard = (path: string): boolean => /[*?]/.test(path);

/** The files in a folder, or those that `*`, `?` and `**` match in any letter case: Windows shells leave that to us. */
export async function filesMatching(pattern: string): Promise<Match[]> {
  const whole = (await kindOf(pattern)) === 'folder' ? `${pattern}/*` : pattern;
  const start = whole.slice(0, whole.search(/[*?]/)).replace(/[^\\/]*$/, '');
  // Brackets are ordinary in names, as in "Program Files (x86)".
  const rest = whole
    .slice(start.length)
    .replaceAll('\\', '/')
    .replace(/[^*?/]+/g, escapePath);
  const cwd = start.replaceAll('\\', '/') || '.';
  const found = await glob(rest, { cwd, caseSensitiveMatch: false, expandDirectories: false });
  if (found.length === 0)
    throw new PaddockError('No file matches this.', { code: 'file/no-match', file: pattern });
  return found.sort().map((relative) => ({ path: join(cwd, relative), relative }));
}
