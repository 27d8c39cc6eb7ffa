// The game has one list of names. In a race it looks in the player's car, then `viper.car`, then the track,
// then its own archives (docs/formats/viper-resources.md).
import { addToGroup, groupBy } from '../../base/collections.ts';
import { baseName, extensionOf, sameName } from '../../base/files.ts';
import { formatList, formatSome } from '../../base/words.ts';
import { PRIMARY_CAR, carMembers, carNameOf, isRecordMember, sharedAsset } from '../../engine/car-members.ts';
import { SKY_MEMBERS } from '../../assets/sky.ts';
import { FindingList } from '../finding-list.ts';
import type { Finding } from '../finding.ts';
import type { ModIndex } from '../mod-index.ts';
import type { Report, Rules } from '../rule.ts';

const VIDEO_COPIES = 128;
const STOCK_FIELD = 8;
const ALWAYS_LOADED = [
  ...SKY_MEMBERS,
  ...'envmap ucar wheels effects xray skid splash'.split(' ').map((stem) => `${stem}.tex`),
];
const STOCK_VIPER_TEXTURES = ['viperd1.tex', 'viperd2.tex', 'viperd3.tex', 'viperd4.tex', 'viperw.tex'];
const MOST_NAMED = 3;

export const acrossModsRules = {
  'mods/shadows': {
    severity: 'warning',
    when: "A member has the name of a different one in a track, in `viper.car` or in the game's own archives, and is found first.",
    effect: 'When they are in one race, the other is repainted or replaced with this.',
    evidence: 'engine',
    remedy: "Start the member's name with the mod's own.",
  },
  'mods/cars-clash': {
    severity: 'note',
    when: 'Two cars other than `viper.car` have different members of one name.',
    effect: 'In a network race with both, the one loaded later decides for both.',
    evidence: 'engine',
    remedy: "Start the member's name with the car's own.",
  },
  'mods/texture-budget': {
    severity: 'warning',
    when: `A track, a player's car and ${STOCK_FIELD - 1} AI cars together need more than the ${VIDEO_COPIES} video copies.`,
    effect: 'The game quits as that race loads.',
    evidence: 'derived',
    remedy: 'Merge textures in the track or in the car.',
  },
} satisfies Rules;
type ReportRule = Report<keyof typeof acrossModsRules>;

const isPrimary = ({ kind, file }: ModIndex) => kind === 'car' && sameName(carNameOf(file), PRIMARY_CAR);

/** The higher is searched first. */
const rankOf = (mod: ModIndex) =>
  ['shared', 'track', 'car'].indexOf(mod.kind) + Number(mod.kind === 'car' && !isPrimary(mod));

/** Members that may share a name: set-ups, cockpit parts and our records. Shared assets have a rule of their own. */
const mayRepeat = (name: string) =>
  extensionOf(name) === '.ccs' ||
  name === 'cockpit.tab' ||
  name === 'needle.mod' ||
  isRecordMember(name) ||
  sharedAsset(name);

/** One mod's copy of a member. */
interface Copy {
  mod: ModIndex;
  /** The mod's file name, in lower case: two versions of one mod are never installed together. */
  name: string;
  rank: number;
  checksum: number;
}

/** The first few mods among `others` whose copy differs, in words; empty if there is none. */
function conflictingMods({ name, checksum }: Copy, others: readonly Copy[]): string {
  const rivals = new Set<string>();
  for (const other of others) {
    if (other.checksum === checksum || other.name === name) continue;
    rivals.add(baseName(other.mod.file));
    if (rivals.size > MOST_NAMED) return formatList([...[...rivals].slice(0, MOST_NAMED), 'others']);
  }
  return formatList([...rivals]);
}

function findOverrides(mods: readonly ModIndex[], report: ReportRule): void {
  const copiesByMember = new Map<string, Copy[]>();
  for (const mod of mods) {
    const holder = { mod, name: baseName(mod.file).toLowerCase(), rank: rankOf(mod) };
    for (const [member, checksum] of mod.members) addToGroup(copiesByMember, member, { ...holder, checksum });
  }
  for (const [member, copies] of copiesByMember) {
    if (copies.length === 1 || mayRepeat(member)) continue;
    for (const [rank, peers] of groupBy(copies, (copy) => copy.rank)) {
      const foundLater = copies.filter((copy) => copy.rank < rank);
      for (const copy of peers) {
        const at = { file: copy.mod.file, member };
        const hidden = conflictingMods(copy, foundLater);
        // Two tracks are never loaded together.
        const clashing = copy.mod.kind === 'car' && conflictingMods(copy, peers);
        if (hidden) report('mods/shadows', `It hides the ${member} of ${hidden}.`, at);
        else if (clashing) report('mods/cars-clash', `A different ${member} is in ${clashing}.`, at);
      }
    }
  }
}

/** A paint slot is not among them: each car on the grid takes one copy for its skin instead. */
function ownTextures({ file, textures }: ModIndex): string[] {
  const { paintSlot } = carMembers(carNameOf(file));
  return textures.filter((name) => !sameName(name, paintSlot));
}

function findTextureOverflows(mods: readonly ModIndex[], report: ReportRule): void {
  const cars = mods
    .filter(({ kind }) => kind === 'car')
    .map((car) => ({ ...car, textures: ownTextures(car) }));
  const field = [...ALWAYS_LOADED, ...(cars.find(isPrimary)?.textures ?? STOCK_VIPER_TEXTURES)];
  for (const track of mods.filter(({ kind }) => kind === 'track')) {
    const loaded = new Set([...field, ...track.textures]);
    const needs = ({ textures }: ModIndex) =>
      STOCK_FIELD + loaded.size + textures.filter((name) => !loaded.has(name)).length;
    const tooMuch = cars.filter((car) => needs(car) > VIDEO_COPIES).sort((a, b) => needs(b) - needs(a));
    if (tooMuch.length === 0) continue;
    const names = formatSome([...new Set(tooMuch.map(({ file }) => baseName(file)))], MOST_NAMED);
    const message = `With ${names}, a race here needs up to ${needs(tooMuch[0])} textures of ${VIDEO_COPIES}.`;
    report('mods/texture-budget', message, { file: track.file });
  }
}

/** What goes wrong when these archives meet in a race. */
export function checkAcrossMods(mods: readonly ModIndex[]): Finding[] {
  const findings = new FindingList();
  const report = findings.reporter(acrossModsRules, { file: '' });
  findOverrides(mods, report);
  findTextureOverflows(mods, report);
  return findings.all();
}
