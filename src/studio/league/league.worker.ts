import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { Mod } from '../../install/mods/contents.ts';
import { type LeagueOptions, leagueModsIn, releaseLeague } from '../../jobs/league/release.ts';
import { isPack, openPack } from '../../packs/open.ts';
import { serve } from '../work/serve.ts';

export default serve({
  /** Each pack counts by itself, and the loose files together. */
  async modsIn(given: NamedFile[], reporter: Reporter): Promise<Mod[]> {
    const loose = given.filter(({ bytes }) => !isPack(bytes));
    const mods = loose.length > 0 ? leagueModsIn({ name: loose[0].name, files: loose }, reporter) : [];
    for (const pack of given.filter((file) => !loose.includes(file)))
      mods.push(...leagueModsIn({ name: pack.name, files: await openPack(pack) }, reporter));
    return mods;
  },

  zip: async (mods: Mod[], options: LeagueOptions, reporter: Reporter) =>
    (await releaseLeague(mods, options, reporter)).zip,
});
