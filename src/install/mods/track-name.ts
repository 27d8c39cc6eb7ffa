// Many tracks are called `track.tra`, so a name alone does not make one a new version of another.
import { advice, option } from '../../base/advice.ts';
import { sameBytes } from '../../base/bytes.ts';
import { safeName, sameName, stemOf } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { pointsOf } from '../../engine/line-query.ts';
import { openTrack } from '../../engine/track-file.ts';
import { readArchive } from '../../formats/viper/archive.ts';
import { distanceBetween } from '../../geometry/vector.ts';
import { readGameFile } from '../game.ts';
import type { Mod } from './contents.ts';
import type { Planning } from './planning.ts';
import type { SlotState } from './status.ts';

/** A racing line's nodes are up to this far apart. */
const NEAR_METRES = 30;
const SAMPLES = 50;

/** Whether most of each one's racing line lies on the other's. */
function isSameCourse(...tracks: [Uint8Array, Uint8Array]): boolean {
  const [one, other] = tracks.map(
    (bytes) =>
      unlessRefused(() => pointsOf(openTrack(readArchive(bytes)).get('forward') ?? { nodes: [] })) ?? [],
  );
  const follows = (line: typeof one, guide: typeof one) => {
    const some = line.filter((_, index) => index % Math.ceil(line.length / SAMPLES) === 0);
    const near = some.filter((point) => guide.some((each) => distanceBetween(point, each) < NEAR_METRES));
    return near.length > 0.75 * some.length;
  };
  return sameBytes(...tracks) || (follows(one, other) && follows(other, one));
}

/** What the journal calls a track. One that is taken for a new version gets the old one's name, and so its slot. */
export async function journalName(
  { game, history, pack, remarks }: Planning,
  mod: Mod,
  states: readonly SlotState[],
): Promise<string> {
  const installedAs = (name: string) =>
    history.changes.filter((change) => change.kind === 'track' && sameName(change.name, name));
  async function isInstalledAs(name: string, isSame: typeof isSameCourse): Promise<boolean> {
    for (const { file } of states.filter(({ addOn = '' }) => sameName(addOn, name))) {
      const bytes = await readGameFile(game, file);
      if (bytes && isSame(bytes, mod.file.bytes)) return true;
    }
    return false;
  }
  function renamed(name: string): string {
    remarks.warnings.push({
      code: 'install/name-taken',
      text: `A different ${mod.name} is installed, so this one is known as "${name}".`,
      remedy: advice`If it is a new version, name the old one's slot with ${option('slot')}.`,
    });
    return name;
  }

  const packName = stemOf(pack.name);
  if (sameName(packName, 'track') && sameName(mod.name, 'track')) {
    // Neither name tells them apart, so the course must.
    const names = Array.from({ length: history.changes.length + 1 }, (_, index) =>
      index === 0 ? mod.name : `${mod.name} (${index + 1})`,
    );
    for (const name of names) if (await isInstalledAs(name, isSameCourse)) return name;
    const free = names.findIndex((name) => installedAs(name).length === 0);
    return free === 0 ? mod.name : renamed(names[free]);
  }
  const qualified = `${mod.name} (${safeName(packName)})`;
  if (installedAs(qualified).length > 0) return qualified;
  const earlier = installedAs(mod.name);
  const isSameMod =
    earlier.length === 0 ||
    earlier.some(({ plan }) => sameName(plan.name, packName)) ||
    (await isInstalledAs(mod.name, sameBytes));
  return isSameMod ? mod.name : renamed(qualified);
}
