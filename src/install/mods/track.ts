import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { formatCount } from '../../base/words.ts';
import type { Part, Remarks, Step } from '../plan.ts';
import type { Planning } from './planning.ts';
import type { Mod } from './contents.ts';
import { slotFile, slotNamed } from './slots.ts';
import type { SlotState } from './status.ts';
import { aiSteps, hasStockCourse } from './track-ai.ts';
import { menuNameOf, menuSteps } from './track-menu.ts';

/** A slot for each track: those `named`, in order, and then the ones that cost least. */
export function assignSlots(
  tracks: readonly string[],
  named: readonly string[],
  states: readonly SlotState[],
  { notes }: Remarks,
): SlotState[] {
  const taken = named.map(slotNamed).flatMap((slot) => states.filter((state) => state.slot === slot));
  if (new Set(taken).size < taken.length)
    throw new PaddockError('A slot is named twice.', { code: 'install/slot-repeated' });
  if (taken.length > tracks.length) {
    throw new PaddockError(
      `This has ${formatCount(tracks.length, 'track')}, for ${formatCount(taken.length, 'slot')}.`,
      { code: 'install/slot-count' },
    );
  }
  const assigned: (SlotState | undefined)[] = tracks.map((_, index) => taken[index]);
  const preferences = [
    (state: SlotState, name: string) => state.state === 'ours' && sameName(state.addOn ?? '', name),
    (state: SlotState, name: string) => sameName(state.slot.id, name),
    (state: SlotState) => state.state === 'stock' || state.state === 'missing',
    (state: SlotState) => state.state === 'foreign',
  ];
  for (const suits of preferences) {
    tracks.forEach((track, index) => {
      assigned[index] ??= states.find((state) => !assigned.includes(state) && suits(state, track));
    });
  }
  return assigned.map((state, index) => {
    const name = tracks[index];
    if (!state) {
      throw new PaddockError(`There is no free slot for ${name}.`, {
        code: 'install/no-free-slot',
        remedy: advice`Name one to cover with ${option('slot')}, or take fewer tracks with ${option('only')}.`,
      });
    }
    if (index >= taken.length)
      notes.push({
        code: 'install/slot-chosen',
        text: `${name} goes in the ${state.slot.id} slot.`,
        remedy: advice`${option('slot')} chooses another.`,
      });
    return state;
  });
}

function foreignConflict({ file, addOn, backup }: SlotState): string {
  const found = addOn ? `holds the add-on ${addOn}` : 'is not the size of the stock track';
  const stock = backup ? ` The track from before it stays in ${backup}.` : '';
  return `${file} ${found}. It is stored, and is what uninstalling brings back.${stock}`;
}

export async function trackPart(planning: Planning, mod: Mod, state: SlotState): Promise<Part> {
  const { game, remarks } = planning;
  const { slot } = state;
  if (state.state === 'foreign' && !state.isChangedSince)
    remarks.conflicts.push({ code: 'install/foreign-track', text: foreignConflict(state) });
  const name = menuNameOf(planning, mod, slot);
  const isRepaint = await hasStockCourse(game, slot, mod.file.bytes);
  const hasStockMenu = state.state === 'stock' || sameName(state.addOn ?? '', slot.id);
  const isMenuRight = isRepaint && hasStockMenu && name === slot.menuName && mod.companions.length === 0;

  const steps: Step[] = [
    { action: 'write', path: slotFile(slot), bytes: mod.file.bytes, why: mod.file.name },
  ];
  if (!isMenuRight) steps.push(...(await menuSteps(game, mod, slot, name, remarks)));
  if (isRepaint)
    remarks.notes.push({
      code: 'install/ai-lines-kept',
      text: `This is the course of ${slot.menuName}, so its AI lines stay.`,
    });
  else steps.push(...(await aiSteps(game, slot, mod.file.bytes, remarks, planning.options.liftLapTimes)));
  return { title: `Install ${name} in place of ${slot.menuName}`, name: mod.name, kind: 'track', steps };
}
