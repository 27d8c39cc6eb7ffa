import { expect, it } from 'vitest';
import { forPage, withoutFlags } from '../../src/studio/ui/page-advice.ts';

it.each([
  ['Run "paddock patch --keep".', 'Use the Patches page.'],
  [
    'Reduce the mesh, or run "paddock patch --keep --max-verts 32768".',
    'Reduce the mesh, or use “Vertices in a mesh” (32768) on the Patches page.',
  ],
  [
    'Change it with "paddock options --draw-distance METRES".',
    'Change it with “Draw distance” on the Options page.',
  ],
  ['oval goes in the dundas slot. --slot chooses another.', 'oval goes in the dundas slot.'],
  ['Choose a/x.car or b/x.car with --only.', 'Choose a/x.car or b/x.car by unticking the others.'],
  ['Restore the engine, or add --skip video-memory.', 'Restore the engine, or untick that repair.'],
  ['Take them from the old font with --like.', "Take them from the old font with the command's --like."],
  ['Use `paddock convert --loop`.', 'Use `paddock convert --loop`.'],
  ['Saved my--car.car', 'Saved my--car.car'],
])('words %s for the page', (advice, expected) => expect(forPage(advice)).toBe(expected));

it('keeps the advice, and drops the flag, where the page has a field', () => {
  expect(withoutFlags('Give the length of the lap, as in --length 5000.')).toBe(
    'Give the length of the lap.',
  );
  expect(withoutFlags('The road is 12 m wide; --width changes that.')).toBe('The road is 12 m wide.');
});
