// The game has one list of names. In a race it looks in the player's car, then `viper.car`, then the track,
// then its own archives (docs/formats/viper-resources.md).
import { addToGroup } from '../../base/collections.ts';
import { baseName, extensionOf, sameName } from '../../base/files.ts';
import { someOf } from '../../base/words.ts';
import { PRIMARY_CAR, carMembers, carNameOf, sharedAsset } from '../../engine/car-members.ts';
import { SKY_MEMBERS } from '../../scene/sky.ts';
import { FindingList } from '../finding-list.ts';
import type { Finding } from '../finding.ts';
import type { Footprint } from '../footprint.ts';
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
type Say = Report<keyof typeof acrossModsRules>;

const isPrimary = ({ kind, file }: Footprint) => kind === 'car' && sameName(carNameOf(file), PRIMARY_CAR);

/** The higher is searched first. */
const rankOf = (mod: Footprint) =>
  ['shared', 'track', 'car'].indexOf(mod.kind) + Number(mod.kind === 'car' && !isPrimary(mod));

/** Set-ups are there to be overridden, cockpit parts show only in their own car, and shared assets have a rule. */
const mayRepeat = (name: string) =>
  extensionOf(name) === '.ccs' || name === 'cockpit.tab' || name === 'needle.mod' || sharedAsset(name);

const named = (mods: readonly Footprint[]) =>
  someOf([...new Set(mods.map(({ file }) => baseName(file)))], MOST_NAMED);

function findShadows(mods: readonly Footprint[], report: Say): void {
  const holders = new Map<string, Footprint[]>();
  for (const mod of mods) {
    for (const name of mod.members.keys()) addToGroup(holders, name, mod);
  }
  for (const [member, all] of holders) {
    // Two tracks are never loaded together.
    if (mayRepeat(member) || all.every(({ kind }) => kind === 'track')) continue;
    for (const mod of all) {
      const rivals = all.filter(
        ({ file, members }) =>
          members.get(member) !== mod.members.get(member) && !sameName(baseName(file), baseName(mod.file)),
      );
      const hidden = rivals.filter((rival) => rankOf(rival) < rankOf(mod));
      const peers = rivals.filter((rival) => mod.kind === 'car' && rankOf(rival) === rankOf(mod));
      const at = { file: mod.file, member };
      if (hidden.length > 0) report('mods/shadows', `It hides the ${member} of ${named(hidden)}.`, at);
      else if (peers.length > 0)
        report('mods/cars-clash', `A different ${member} is in ${named(peers)}.`, at);
    }
  }
}

/** A paint slot is not among them: each car on the grid takes one copy for its skin instead. */
function ownTextures({ file, textures }: Footprint): string[] {
  const { paintSlot } = carMembers(carNameOf(file));
  return textures.filter((name) => !sameName(name, paintSlot));
}

function findOverdrafts(mods: readonly Footprint[], report: Say): void {
  const cars = mods
    .filter(({ kind }) => kind === 'car')
    .map((car) => ({ ...car, textures: ownTextures(car) }));
  const field = [...ALWAYS_LOADED, ...(cars.find(isPrimary)?.textures ?? STOCK_VIPER_TEXTURES)];
  for (const track of mods.filter(({ kind }) => kind === 'track')) {
    const loaded = new Set([...field, ...track.textures]);
    const needs = ({ textures }: Footprint) =>
      STOCK_FIELD + loaded.size + textures.filter((name) => !loaded.has(name)).length;
    const tooMuch = cars.filter((car) => needs(car) > VIDEO_COPIES).sort((a, b) => needs(b) - needs(a));
    if (tooMuch.length === 0) continue;
    const message = `With ${named(tooMuch)}, a race here needs up to ${needs(tooMuch[0])} textures of ${VIDEO_COPIES}.`;
    report('mods/texture-budget', message, { file: track.file });
  }
}

/** What goes wrong when these archives meet in a race. */
export function checkAcrossMods(mods: readonly Footprint[]): Finding[] {
  const findings = new FindingList();
  const report = findings.reporter(acrossModsRules, { file: '' });
  findShadows(mods, report);
  findOverdrafts(mods, report);
  return findings.all();
}
