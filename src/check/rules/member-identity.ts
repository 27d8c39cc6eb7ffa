import { extensionOf } from '../../base/files.ts';
import { formatOfMember, resourceFormats } from '../../formats/viper/index.ts';
import { family } from '../rule.ts';
import { everyMember } from '../subjects.ts';

/** What the game does with a version other than the one it writes. Types not listed are never checked. */
const onOtherVersion: Record<string, 'stops' | 'skips'> = {
  FNIM: 'stops',
  ' XET': 'stops',
  PMTS: 'stops',
  VNAC: 'stops',
  BATS: 'stops',
  GNAL: 'stops',
  FRAC: 'stops',
  SGPU: 'stops',
  FARG: 'stops',
  TPPB: 'stops',
  TPSB: 'stops',
  NILI: 'skips',
  '0SCC': 'skips',
  rDIA: 'skips',
};

const isUpgradedOnLoad = (tag: string, version: number) => tag === 'FNIM' && version === 0;

export const memberIdentity = family(
  everyMember,
  {
    'member/wrong-type': {
      severity: 'error',
      when: "A member's type tag is not the one that its extension calls for.",
      effect: 'The game quits when it asks for the member.',
      evidence: 'engine',
      remedy: 'Put a file of the right type under this name; `paddock convert` makes one.',
    },
    'member/wrong-version': {
      severity: 'error',
      when: 'A member has a version that the game refuses.',
      effect: 'The game quits or crashes as it loads it.',
      evidence: 'engine',
      remedy: 'Make it again with a tool that writes the version the game expects.',
      blocks: true,
    },
    'member/skipped-version': {
      severity: 'warning',
      when: 'A line, a set-up or the driver table has a version that the game passes over.',
      effect: 'The game carries on as if the member were not there.',
      evidence: 'engine',
      remedy: 'Make it again with a tool that writes the version the game expects.',
      blocks: true,
    },
  },
  ({ name, tag, version }, report) => {
    const expected = resourceFormats.find(({ extensions }) => extensions.includes(extensionOf(name)));
    if (expected && expected.tag !== tag) {
      return report(
        'member/wrong-type',
        `Its tag is "${tag}", and a ${expected.name} has "${expected.tag}".`,
      );
    }
    const format = formatOfMember({ tag });
    if (!format || version === format.version || isUpgradedOnLoad(tag, version)) return;
    const message = `Its version is ${version}, not ${format.version}.`;
    if (onOtherVersion[tag] === 'stops') report('member/wrong-version', message);
    if (onOtherVersion[tag] === 'skips') report('member/skipped-version', message);
  },
);
