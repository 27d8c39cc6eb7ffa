import { extensionOf, sameName } from '../base/files.ts';
import { formatNumber } from '../base/words.ts';
import { checkFile } from '../check/check.ts';
import { isError } from '../check/finding.ts';
import type { Engine } from '../engine/builds.ts';
import { carNameOf, isFormedName } from '../engine/car-members.ts';
import { gameLimits } from '../engine/limits.ts';
import { containsText } from '../engine/signature.ts';
import { findMember } from '../formats/viper/archive.ts';
import type { Game } from '../install/game.ts';
import { type GameArchive, gameArchives, meshOver } from '../install/mods/archives.ts';
import type { Explanation } from './messages.ts';

export interface Suspect {
  file: string;
  /** The name that it was installed under. */
  mod?: string;
  why: string;
}

/** How an archive is linked to a name from the log, such as `cobra0.mod` or `cobra.car/cockpit.tab`. */
function linkTo(named: string, { name, bytes, members, isAddOn }: GameArchive): string | undefined {
  const [set, member = set] = named.replace(/^["*~]+|"$/g, '').split('/');
  if (sameName(set, name)) return 'the log names it';
  if (extensionOf(name) === '.car' && isFormedName(carNameOf(name), member))
    return `the game forms ${member} from its name`;
  if (!isAddOn || member === '') return undefined;
  if (findMember({ members }, member)) return `it holds ${member}`;
  return containsText(bytes, member) ? `it refers to ${member}` : undefined;
}

function evidenceAgainst(
  archive: GameArchive,
  { blame, named }: Explanation,
  engine?: Engine,
): string | undefined {
  if (blame === 'named') return named && linkTo(named, archive);
  if (blame === 'large-meshes') {
    const mesh = engine && meshOver(archive, engine.limits.meshVertices);
    return mesh && `${mesh.member} has a mesh of ${formatNumber(mesh.vertices)} vertices`;
  }
  if (blame === 'most-textures') {
    const count = archive.members.filter(({ name }) => extensionOf(name) === '.tex').length;
    return archive.isAddOn && count > gameLimits.advisedTrackTextures
      ? `it has ${count} textures`
      : undefined;
  }
  const findings = archive.isAddOn ? checkFile(archive, { engine }) : [];
  const error = findings.find((finding) => isError(finding) && blame?.rules.test(finding.code));
  return error && `${error.member ? `${error.member}: ` : ''}${error.message} [${error.code}]`;
}

/** The installed archives that fit an explanation. With no evidence against any track, every add-on track is named. */
export async function findSuspects(
  game: Game,
  explanation: Explanation,
  engine?: Engine,
): Promise<Suspect[]> {
  if (!explanation.blame) return [];
  const inTracks = typeof explanation.blame === 'object' && explanation.blame.inTracks;
  const likely: Suspect[] = [];
  const possible: Suspect[] = [];
  for await (const archive of gameArchives(game)) {
    const { name: file, mod, isAddOn } = archive;
    if (inTracks && extensionOf(file) !== '.trk') continue;
    const why = evidenceAgainst(archive, explanation, engine);
    if (why) likely.push({ file, mod, why });
    else if (inTracks && isAddOn) possible.push({ file, mod, why: 'it is an add-on track' });
  }
  return likely.length > 0 ? likely : possible;
}
