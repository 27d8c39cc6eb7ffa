import { action, advice } from '../../base/advice.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { findMember } from '../../formats/viper/archive.ts';
import { SKY_MEMBERS } from '../../assets/sky.ts';
import { whyIgnored } from '../loading.ts';
import { family } from '../rule.ts';
import { type Track, wholeTrack } from '../track.ts';

const REQUIRED = [
  trackMembers.graphics,
  trackMembers.ground,
  trackMembers.solids,
  trackMembers.objects,
  ...SKY_MEMBERS,
];

const EXPECTED = {
  [trackMembers.reverse]: 'In a reversed race the AI brakes in the wrong places.',
  [trackMembers.cameras]: 'There are no TV cameras.',
  [trackMembers.map]: 'The screen before the race shows no map.',
};

/** Whether the game finds a line under this name: it passes over one with another version or header. */
function hasLine(track: Track, name: string): boolean {
  const member = findMember(track, name);
  return member !== undefined && whyIgnored(member) === undefined;
}

export const missingMembers = family(
  wholeTrack,
  {
    'track/member-missing': {
      severity: 'error',
      when: 'The graphics, the ground, the solids, the object table or a sky tile is missing.',
      effect: 'The game quits or crashes as the track loads; without a sky tile, the sky is flat red.',
      evidence: 'engine',
      remedy: 'Add it, or build the track again.',
    },
    'track/line-missing': {
      severity: 'error',
      when: 'The game finds no `track.ild`, or no `default.ili`.',
      effect: 'The game crashes as the race starts.',
      evidence: 'engine',
      remedy: advice`Make the lines with ${action('track lines')}.`,
    },
    'track/world-plane-missing': {
      severity: 'error',
      when: '`track.bsp` is missing.',
      effect: 'The game quits as the track loads.',
      evidence: 'engine',
      remedy: 'Add the one that every track shares.',
      fix: 'safe',
    },
    'track/ai-setup-missing': {
      severity: 'warning',
      when: '`aidef.ccs` is missing.',
      effect: 'The game falls back on its built-in set-up, but other installers refuse the track.',
      evidence: 'reported',
      remedy: 'Add one with the built-in values.',
      fix: 'safe',
    },
    'track/extra-missing': {
      severity: 'warning',
      when: '`rdefault.ili`, `camera.tab` or `Trackmap.stp` is missing.',
      effect: 'Other installers refuse the track, too.',
      evidence: 'engine',
      remedy: 'Add it, or build the track again.',
    },
  },
  (track, report) => {
    const lacks = (name: string) => !findMember(track, name);
    const absent = 'The track does not have this member.';
    for (const member of REQUIRED.filter(lacks)) report('track/member-missing', absent, { member });
    for (const names of [[trackMembers.centre, trackMembers.spareCentre], [trackMembers.forward]]) {
      if (names.some((name) => hasLine(track, name))) continue;
      const [member] = names;
      report('track/line-missing', lacks(member) ? absent : 'The game does not take this for a line.', {
        member,
      });
    }
    if (lacks(trackMembers.worldPlane))
      report('track/world-plane-missing', absent, { member: trackMembers.worldPlane });
    if (lacks(trackMembers.aiSetup))
      report('track/ai-setup-missing', absent, { member: trackMembers.aiSetup });
    for (const [member, loss] of Object.entries(EXPECTED)) {
      if (lacks(member)) report('track/extra-missing', `${absent} ${loss}`, { member });
    }
  },
);
