import { action, advice } from '../../base/advice.ts';
import { extensionOf } from '../../base/files.ts';
import { formatOfMember, resourceFormats } from '../../formats/viper/index.ts';
import { asLoaded, whyIgnored } from '../loading.ts';
import { family } from '../rule.ts';
import { everyMember } from '../subjects.ts';

/** The types of which the game refuses any version but the one that it writes. */
const STRICT_TAGS = ['FNIM', ' XET', 'PMTS', 'VNAC', 'BATS', 'GNAL', 'FRAC', 'SGPU', 'FARG', 'TPPB', 'TPSB'];

const isUpgradedOnLoad = (tag: string, version: number) => tag === 'FNIM' && version === 0;

export const memberIdentity = family(
  everyMember,
  {
    'member/wrong-type': {
      severity: 'error',
      when: "A member's type tag is not the one that its extension calls for.",
      effect: 'The game quits when it asks for the member.',
      evidence: 'engine',
      remedy: advice`Put a file of the right type under this name; ${action('convert')} makes one.`,
    },
    'member/wrong-version': {
      severity: 'error',
      when: 'A member has a version that the game refuses.',
      effect: 'The game quits or crashes as it loads it.',
      evidence: 'engine',
      remedy: 'Make it again with a tool that writes the version the game expects.',
      blocks: true,
    },
    'member/passed-over': {
      severity: 'warning',
      when: 'A line, a set-up or the driver table has a version, size or header that the game does not take.',
      effect: 'The game carries on as if the member were not there.',
      evidence: 'engine',
      remedy: advice`Make it again: lines with ${action('track lines')}, the others with ${action('convert')}.`,
      blocks: true,
    },
    'ground/node-count': {
      severity: 'warning',
      when: "The node count in a ground's header does not fit its size.",
      effect: 'The game does not use the count, but other tools and commands cannot read the ground.',
      evidence: 'engine',
      remedy: 'Write the true count into the header.',
      fix: 'safe',
    },
  },
  (member, report) => {
    const { name, tag, version } = member;
    const expected = resourceFormats.find(({ extensions }) => extensions.includes(extensionOf(name)));
    if (expected && expected.tag !== tag) {
      return report(
        'member/wrong-type',
        `Its tag is "${tag}", and a ${expected.name} has "${expected.tag}".`,
      );
    }
    const reason = whyIgnored(member);
    if (reason) return report('member/passed-over', reason);
    if (asLoaded(member) !== member)
      report('ground/node-count', 'It has another number of nodes than it states.');
    const format = formatOfMember({ tag });
    if (!format || version === format.version || isUpgradedOnLoad(tag, version)) return;
    if (STRICT_TAGS.includes(tag))
      report('member/wrong-version', `Its version is ${version}, not ${format.version}.`);
  },
);
