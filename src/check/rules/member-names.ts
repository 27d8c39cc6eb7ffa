import { LONGEST_MEMBER_NAME, archiveFormat } from '../../formats/viper/archive.ts';
import { family } from '../rule.ts';
import { fileOf } from '../subjects.ts';

export const memberNames = family(
  fileOf(archiveFormat),
  {
    'member/name-too-long': {
      severity: 'warning',
      when: "A member's name fills all 16 bytes.",
      effect:
        'The game never finds it: a texture is drawn flat red, and a mesh, table or sound stops the game.',
      evidence: 'engine',
      remedy: `Shorten it to ${LONGEST_MEMBER_NAME} characters, here and wherever it is named.`,
      fix: 'safe',
    },
    'member/duplicate': {
      severity: 'warning',
      when: 'Two members have the same name, in any letter case.',
      effect: 'The game uses the first, so changes to the other never show.',
      evidence: 'engine',
      remedy: 'Remove or rename one of them.',
    },
  },
  ({ members }, report) => {
    const seen = new Set<string>();
    for (const { name: member } of members) {
      if (member.length > LONGEST_MEMBER_NAME) {
        report('member/name-too-long', `This name has ${member.length} characters.`, { member });
      }
      if (seen.has(member.toLowerCase()))
        report('member/duplicate', 'An earlier member has this name.', { member });
      seen.add(member.toLowerCase());
    }
  },
);
