import { formatNumber } from '../../base/words.ts';
import { wobbleModels } from '../../engine/draw-walk.ts';
import { gameLimits } from '../../engine/limits.ts';
import { trackMembers } from '../../engine/track-file.ts';
import type { Solid } from '../../formats/viper/solids.ts';
import { type Vec3, distance } from '../../geometry/vector.ts';
import { family } from '../rule.ts';
import { wholeTrack } from '../track.ts';

const APART_METRES = 1;

function mismatch(solid: Solid, model: Vec3 | undefined): string | undefined {
  if (solid.kind !== 'tube') return `Its solid is a ${solid.kind}, and only a tube falls over.`;
  if (solid.axes[2][1] > -0.9) return "Its tube's z axis does not point down, so the model is drawn turned.";
  const gap = model ? distance(model, solid.centre) : 0;
  return gap > APART_METRES ? `Its model is ${formatNumber(gap, 1)} m from its tube.` : undefined;
}

const remedy =
  'Give the wobble a row in `track.obt`, a tube in `track.sol` and a model in `track.grf`, all with one id.';

export const wobbles = family(
  wholeTrack,
  {
    'wobble/no-solid': {
      severity: 'error',
      when: 'A wobble row has no solid with its id.',
      effect: 'The game crashes as the track loads.',
      evidence: 'engine',
      remedy,
    },
    'wobble/id': {
      severity: 'error',
      when: `A wobble row has an id outside 0 to ${gameLimits.wobbles - 1}.`,
      effect: 'The game quits as the track loads.',
      evidence: 'engine',
      remedy: 'Number the wobbles from 0.',
    },
    'wobble/no-model': {
      severity: 'error',
      when: 'A wobble row has no model with its id.',
      effect: 'The game has nothing to draw for it: a crash, or a post that is not seen.',
      evidence: 'derived',
      remedy,
    },
    'wobble/no-row': {
      severity: 'warning',
      when: "A wobble's model has no row.",
      effect: 'It is never drawn, and its solid stands firm.',
      evidence: 'derived',
      remedy,
    },
    'wobble/mismatch': {
      severity: 'warning',
      when: "A wobble's solid is not an upright tube at its model, or its id is used twice.",
      effect: 'The post does not fall as it should, or is drawn away from where cars hit it.',
      evidence: 'observed',
      remedy,
    },
  },
  ({ objects, solids, graphics }, report) => {
    if (!objects) return;
    const solidsById = new Map(solids?.solids.map((solid) => [solid.wobbleId, solid]));
    const models = new Map(graphics && wobbleModels(graphics).map(({ id, position }) => [id, position]));
    const rows = new Set<number>();
    for (const { id, row } of objects.filter((object) => object.kind === 'wobble')) {
      const solid = solidsById.get(id);
      const at = {
        member: trackMembers.objects,
        field: `rows[${row}]`,
        position: models.get(id) ?? solid?.centre,
      };
      const fault = rows.has(id)
        ? `An earlier row has the id ${id}.`
        : solid && mismatch(solid, models.get(id));
      rows.add(id);
      if (id < 0 || id >= gameLimits.wobbles) report('wobble/id', `Its id is ${id}.`, at);
      else if (solids && !solid) report('wobble/no-solid', `No solid has the id ${id}.`, at);
      else if (graphics && !models.has(id)) report('wobble/no-model', `No model has the id ${id}.`, at);
      else if (fault) report('wobble/mismatch', fault, at);
    }
    for (const [id, position] of models) {
      if (!rows.has(id))
        report('wobble/no-row', `No row has the id ${id}.`, { member: trackMembers.graphics, position });
    }
  },
);
