import { action, advice } from '../../base/advice.ts';
import { sameName } from '../../base/files.ts';
import { PRIMARY_CAR, carMembers, carNameOf } from '../../engine/car-members.ts';
import type { Language } from '../../formats/viper/language.ts';
import type { Season } from '../../formats/viper/season.ts';
import { FindingList } from '../finding-list.ts';
import type { Finding } from '../finding.ts';
import type { ModIndex } from '../mod-index.ts';
import type { Rules } from '../rule.ts';

const LONGEST_LOOSE_NAME = 14;

/** The game first asks whether these exist, and that question ignores loose files. */
const ASKED_FOR_FIRST = /\.(cf|tir)$|^cockpit\.tab$/i;

export const gameFolderRules = {
  'folder/loose-file-ignored': {
    severity: 'warning',
    when: `A loose resource has the name of a member of \`common.res\` or \`race.res\`, is a \`.cf\`, a \`.tir\` or \`cockpit.tab\`, or has a name of over ${LONGEST_LOOSE_NAME} characters.`,
    effect: 'A loose file is only a fallback, so the game never uses this one.',
    evidence: 'engine',
    remedy: advice`Put it in the archive, with ${action('unpack')} and ${action('pack')}.`,
  },
  'career/prize-without-text': {
    severity: 'error',
    when: "A season's prize has no `Career:Money:<amount>` key in a language file.",
    effect: 'In that language, the game quits when it shows the prize.',
    evidence: 'engine',
    remedy: 'Add the key, or use an amount that has one.',
  },
  'paint/red-in-chooser': {
    severity: 'note',
    when: 'A car has a paint slot, and the user folder has no `<car>.tex`.',
    effect: 'The car is flat red in the car chooser, though not in a race.',
    evidence: 'derived',
    remedy: advice`Install the car with ${action('install')}, or save a skin in the Paint Kit.`,
  },
} satisfies Rules;

/** What the rules need to know of a game folder. Files are named as findings should name them. */
export interface GameContents {
  looseResources: { file: string; name: string }[];
  sharedMembers: ReadonlySet<string>;
  seasons: Season[];
  languages: { file: string; language: Language }[];
  cars: ModIndex[];
  userFiles: string[];
}

export function checkGameContents(game: GameContents): Finding[] {
  const findings = new FindingList();
  const report = findings.reporter(gameFolderRules, { file: '' });
  for (const { file, name } of game.looseResources) {
    if (game.sharedMembers.has(name.toLowerCase()))
      report('folder/loose-file-ignored', "One of the game's archives has this name.", { file });
    else if (ASKED_FOR_FIRST.test(name))
      report('folder/loose-file-ignored', 'The game looks for this only in archives.', { file });
    else if (name.length > LONGEST_LOOSE_NAME)
      report('folder/loose-file-ignored', `Its name has ${name.length} characters.`, { file });
  }

  const prizes = new Set(
    game.seasons.flatMap((season) => [season, ...season.events].flatMap((each) => each.prizes)),
  );
  for (const { file, language } of game.languages) {
    const keys = new Set(language.entries.map(({ key }) => key.toLowerCase()));
    for (const amount of prizes) {
      if (amount === 0 || keys.has(`career:money:${amount}`)) continue;
      report('career/prize-without-text', `It has no key Career:Money:${amount}.`, { file });
    }
  }

  for (const { file, textures } of game.cars) {
    const car = carNameOf(file);
    const isSlot = (name: string) => sameName(name, carMembers(car).paintSlot);
    if (sameName(car, PRIMARY_CAR) || !textures.some(isSlot) || game.userFiles.some(isSlot)) continue;
    report('paint/red-in-chooser', `The user folder has no ${carMembers(car).paintSlot}.`, { file });
  }
  return findings.all();
}
