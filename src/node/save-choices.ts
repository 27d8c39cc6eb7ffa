import { catching } from '../base/error.ts';
import type { Reporter } from '../base/reporter.ts';
import { saveFile } from './save.ts';

/** Runs `work`. If that stops to ask a question with a picture, the picture is saved at `path`. */
export async function withChoicesSaved<T>(
  path: string,
  source: string,
  reporter: Reporter,
  work: () => Promise<T>,
): Promise<T> {
  return catching(work, async (error) => {
    if (!error.picture) throw error;
    await saveFile(path, error.picture, reporter, { source });
    reporter.note(`The choices are drawn in ${path}.`, { code: 'file/choices-drawn' });
    throw error;
  });
}
