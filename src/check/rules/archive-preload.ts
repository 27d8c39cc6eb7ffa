import { formatNumber } from '../../base/words.ts';
import { type Member, archiveFormat, endOfMembers } from '../../formats/viper/archive.ts';
import { family } from '../rule.ts';
import { fileOf } from '../subjects.ts';

const PATCHED_TAGS = ['FNIM', 'PMTS', 'VNAC', 'GNAL', 'FARG', 'TPPB', 'TPSB', 'LBOS', 'SGPU'];

/** Whether the game writes into this member's payload as it loads it. */
const isPatchedInPlace = ({ tag, version }: Member) =>
  PATCHED_TAGS.includes(tag) || (tag === '0XFS' && version === 0);

const remedy = 'Lay the archive out again, with its preloaded members first.';

export const archivePreload = family(
  fileOf(archiveFormat),
  {
    'archive/preload-past-end': {
      severity: 'error',
      when: 'The preload count or the preload end in the header lies beyond the archive.',
      effect: 'The game quits with a read error as it opens the archive.',
      evidence: 'engine',
      remedy,
      fix: 'safe',
    },
    'archive/preload-short': {
      severity: 'error',
      when: 'The preload end stops short of the preloaded members.',
      effect: 'They are read from memory that holds something else: garbage or a crash.',
      evidence: 'observed',
      remedy,
      fix: 'safe',
    },
    'archive/read-only-member': {
      severity: 'error',
      when: 'A type that the game patches on load lies outside the preloaded part.',
      effect: 'The game writes to read-only memory and crashes.',
      evidence: 'derived',
      remedy,
      fix: 'safe',
    },
    'archive/back-pointer': {
      severity: 'error',
      when: 'A member outside the preloaded part has a back-pointer slot that is not 0.',
      effect: 'The game follows it as a pointer when it lets the member go, and crashes.',
      evidence: 'engine',
      remedy: 'Set the slot to 0.',
      fix: 'safe',
    },
    'archive/reference-count': {
      severity: 'warning',
      when: "A member's stored reference count is not 0.",
      effect: 'The game does not reset it on load, so it miscounts who is using the member.',
      evidence: 'engine',
      remedy: 'Set the count to 0.',
      fix: 'safe',
    },
  },
  ({ members, preloadCount, preloadSlack }, report, { file }) => {
    const preloadEnd = endOfMembers(members, preloadCount) + preloadSlack;
    if (preloadCount > members.length) {
      const message = `The header preloads ${formatNumber(preloadCount)} members of ${formatNumber(members.length)}.`;
      report('archive/preload-past-end', message, { field: 'preloadCount' });
    } else if (preloadEnd > file.bytes.length) {
      const message = `The preloaded part ends at byte ${formatNumber(preloadEnd)}, in a file of ${formatNumber(file.bytes.length)}.`;
      report('archive/preload-past-end', message, { field: 'preloadEnd' });
    } else if (preloadSlack < 0 && members.length > 0) {
      const message = `The preloaded part ends ${formatNumber(-preloadSlack)} bytes too soon.`;
      report('archive/preload-short', message, { field: 'preloadEnd' });
    }

    members.forEach((member, index) => {
      const at = { member: member.name };
      if (member.referenceCount !== 0) {
        report('archive/reference-count', `Its reference count is ${member.referenceCount}.`, at);
      }
      if (index < preloadCount) return;
      if (isPatchedInPlace(member)) report('archive/read-only-member', 'This member is not preloaded.', at);
      if (member.backPointer !== 0) {
        report(
          'archive/back-pointer',
          `Its back-pointer slot holds 0x${member.backPointer.toString(16)}.`,
          at,
        );
      }
    });
  },
);
