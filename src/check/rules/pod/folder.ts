import { action, advice } from '../../../base/advice.ts';
import type { Rules } from '../../rule.ts';

/** What only a whole POD folder shows. */
export const podFolderRules = {
  'pod/file-missing': {
    severity: 'error',
    when: 'A list names a circuit or a car that has no file in any variant, or `CIRCUITS.BIN` itself is missing.',
    effect: 'The game cannot load it, unless it reads it from the disc.',
    evidence: 'derived',
    remedy: advice`Copy the file in, or remove its row with ${action('pod circuits remove')} or ${action('pod cars remove')}.`,
  },
  'pod/not-listed': {
    severity: 'note',
    when: 'A circuit or a car is in the game folder, but in no list.',
    effect: 'It is not in the menus.',
    evidence: 'derived',
    remedy: advice`Add it with ${action('pod circuits add')} or ${action('pod cars add')}.`,
  },
  'pod/round-trip': {
    severity: 'warning',
    when: 'Paddock reads a file, but does not write the same bytes back.',
    effect: 'Editing it with Paddock could change more than you ask.',
    evidence: 'derived',
    remedy: 'Please report it, with the file.',
  },
} satisfies Rules;
