// The folder beside an outline or a project in which its map and heights are kept.
import { type Input, stemOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { TrackProject } from '../project/schema.ts';

/** The name of a map that was fetched. */
export const FETCHED_MAP = 'map.osm.json';

export const placeFolderOf = (file: string): string => `${stemOf(file).replace(/\.osm$/i, '')}.place`;

/** What was once fetched for an input is used again, unless the options name other files. */
export async function withSavedPlace<Options extends Pick<TrackProject, 'map' | 'elevation'>>(
  options: Options,
  { name, beside }: Input,
  reporter: Reporter,
): Promise<Options> {
  const folder = placeFolderOf(name);
  const names = (await beside.list?.(folder)) ?? [];
  const saved = {
    ...(!options.map && names.includes(FETCHED_MAP) && { map: `${folder}/${FETCHED_MAP}` }),
    ...(!options.elevation && names.some((each) => each.startsWith('terrarium-')) && { elevation: folder }),
  };
  const used = [saved.map && 'map', saved.elevation && 'heights'].filter(Boolean);
  if (used.length > 0)
    reporter.note(`Used the ${used.join(' and ')} saved in ${folder}.`, { code: 'place/saved-data-used' });
  return { ...options, ...saved };
}
