import { extensionOf } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { worldPlaneFormat } from '../../formats/viper/world-plane.ts';
import { family } from '../rule.ts';
import { everyMember } from '../subjects.ts';

function faultOf(member: Member): string | undefined {
  const content = unlessRefused(() => worldPlaneFormat.fromMember(member));
  if (!content) return 'It is cut short, or of another type.';
  if (member.version !== worldPlaneFormat.version) return `Its version is ${member.version}.`;
  const { triangleOffset, frontOffset, backOffset } = content;
  if (triangleOffset === 0) return 'Its node has no triangle.';
  return Math.max(triangleOffset, frontOffset, backOffset) >= member.payload.length
    ? 'A link leads outside it.'
    : undefined;
}

/** Every track has the same one, so any damage has one repair. */
export const worldPlane = family(
  everyMember,
  {
    'track/world-plane': {
      severity: 'error',
      when: '`track.bsp` has the wrong type, version or size, a node without a triangle, or a link that leads outside it.',
      effect: 'The game quits or crashes as the track loads.',
      evidence: 'engine',
      remedy: 'Replace it with the one that every track shares.',
      fix: 'safe',
      blocks: true,
    },
  },
  (member, report) => {
    const fault = extensionOf(member.name) === '.bsp' && faultOf(member);
    if (fault) report('track/world-plane', fault);
  },
);
