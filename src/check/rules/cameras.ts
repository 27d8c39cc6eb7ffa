import { formatList } from '../../base/words.ts';
import { CAMERA_TYPES, readCameras } from '../../engine/cameras.ts';
import { groundAt } from '../../engine/ground-query.ts';
import { gameLimits } from '../../engine/limits.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import { depthInTriangle } from '../ground-cover.ts';
import { family } from '../rule.ts';
import { contentNamed } from '../subjects.ts';
import { wholeTrack } from '../track.ts';

const member = trackMembers.cameras;
const COLUMNS = 7;

export const cameras = family(
  wholeTrack,
  {
    'camera/too-many': {
      severity: 'error',
      when: `There are more than ${gameLimits.cameras} cameras.`,
      effect: 'The next one overwrites the physics timer.',
      evidence: 'engine',
      remedy: 'Remove some cameras.',
    },
    'camera/columns': {
      severity: 'error',
      when: `The table has fewer than ${COLUMNS} columns.`,
      effect: 'The game takes the missing numbers from stray places, and can crash.',
      evidence: 'engine',
      remedy: 'Give each row a type, x, y, z and three settings.',
    },
    'camera/unknown-type': {
      severity: 'error',
      when: `A camera's type is not ${formatList(CAMERA_TYPES, 'or')}.`,
      effect: 'The game quits as the track loads.',
      evidence: 'engine',
      remedy: 'Use `pan_zoom` for a camera that follows the car.',
    },
    'camera/none-for-tv': {
      severity: 'warning',
      when: 'The table has no camera after row 0, which serves another view.',
      effect: 'The TV view has no camera to choose.',
      evidence: 'engine',
      remedy: 'Add at least one more camera.',
    },
    'camera/underground': {
      severity: 'warning',
      when: 'A camera is below the ground.',
      effect: 'It shows the track from underneath.',
      evidence: 'derived',
      remedy: 'Raise it. The second number is its height.',
    },
  },
  ({ ground }, report, examination) => {
    const table = contentNamed(examination, member, tableFormat);
    if (!table) return;
    const columns = table.columnWidths.length;
    if (columns < COLUMNS) return report('camera/columns', `The column count is ${columns}.`, { member });
    const rows = readCameras(table);
    if (rows.length > gameLimits.cameras)
      report('camera/too-many', `There are ${rows.length} cameras.`, { member });
    if (rows.length < 2) report('camera/none-for-tv', 'There is no TV camera.', { member });
    rows.forEach(({ position }, row) => {
      // Spaces round a type are part of it.
      const [type] = table.rows[row];
      const at = { member, field: `rows[${row}]`, position };
      if (!CAMERA_TYPES.includes(type.toLowerCase()))
        report('camera/unknown-type', `Its type is "${type}".`, at);
      const [x, y, z] = position;
      const below = ground && groundAt(ground, x, z);
      // Outside the mesh a tree may answer with the plane of a far triangle, which is not drawn there.
      if (below && y < below.height && depthInTriangle(ground, below.triangle, x, z) >= 0) {
        report('camera/underground', `It is ${(below.height - y).toFixed(1)} m under the ground.`, at);
      }
    });
  },
);
