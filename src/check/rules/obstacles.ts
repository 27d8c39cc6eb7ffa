import { groundAt } from '../../engine/ground-query.ts';
import { LONGEST_MEMBER_NAME, findMember } from '../../formats/viper/archive.ts';
import { sharedAsset } from '../../engine/car-members.ts';
import { family } from '../rule.ts';
import { wholeTrack } from '../track.ts';

export const obstacles = family(
  wholeTrack,
  {
    'objects/model-missing': {
      severity: 'error',
      when: 'An obstacle names a mesh that neither the track nor the game holds.',
      effect: 'The game quits as the track loads.',
      evidence: 'engine',
      remedy: 'Add the mesh, or correct its name in the row.',
    },
    'objects/no-ground': {
      severity: 'warning',
      when: 'An obstacle stands where there is no ground.',
      effect: 'It falls out of the world.',
      evidence: 'derived',
      remedy: 'Move it. Rows use the same x and z as the meshes, not negated.',
    },
  },
  (track, report, { sharedMembers }) => {
    for (const object of track.objects ?? []) {
      if (object.kind !== 'obstacle') continue;
      const { model, row } = object;
      const [x, z] = object.position;
      const at = { member: 'track.obt', field: `rows[${row}]`, position: [x, 0, z] } as const;
      const isOwn = model.length <= LONGEST_MEMBER_NAME && findMember(track, model);
      if (!isOwn && !sharedAsset(model) && !sharedMembers?.has(model.toLowerCase())) {
        report('objects/model-missing', `The game finds no mesh "${model}".`, at);
      }
      if (track.ground && !groundAt(track.ground, x, z))
        report('objects/no-ground', 'There is no ground here.', at);
    }
  },
);
