import { action, advice } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { decodeGameText } from '../binary/index.ts';
import { signature, textSignature } from '../engine/signature.ts';
import type { Mode, Patch } from './patch.ts';
import { type Program, exactly } from './program.ts';
import { dword } from './x86.ts';

/** The video menu as shipped. `video_mode` counts its entries from 1. */
export const stockModes: readonly Mode[] = [
  { width: 512, height: 384 },
  { width: 640, height: 480 },
  { width: 800, height: 600 },
  { width: 1024, height: 768 },
];

/** The entry that a new mode replaces. */
export const CUSTOM_ENTRY = 4;
/** The game exits when the driver lacks this entry's mode. */
export const REQUIRED_ENTRY = 2;
/** Direct3D refuses to create a wider device. */
export const LONGEST_SIDE = 2048;

const LABEL_BYTES = 12;

export const modeName = ({ width, height }: Mode): string => `${width}x${height}`;
export const sameMode = (a: Mode, b: Mode): boolean => a.width === b.width && a.height === b.height;

/** Each kind of code that holds a mode's size, with the places of its width and height. */
const filter = {
  name: 'filter',
  count: 1,
  widthAt: 2,
  heightAt: 11,
  shape: signature('81 F9 <w:4> 75 ?? 81 78 08 <h:4> 75 ??'),
};
const setter = {
  name: 'setter',
  count: 1,
  widthAt: 1,
  heightAt: 6,
  shape: signature('B8 <w:4> B9 <h:4> C6 05 <depth:4> 04'),
};
const stores = {
  name: 'store',
  count: 2,
  widthAt: 6,
  heightAt: 16,
  shape: signature('C7 05 <to:4> <w:4> C7 05 <to:4> <h:4>'),
};

function holders(program: Program, { shape, widthAt, heightAt }: typeof setter) {
  return program.find(shape).map((at) => ({
    at,
    mode: { width: program.u32(at + widthAt), height: program.u32(at + heightAt) },
  }));
}

/** The modes that the four menu entries really set. */
export function menuModes(program: Program): Mode[] {
  return exactly(stockModes.length, holders(program, setter), 'the mode setter').map(({ mode }) => mode);
}

function labelAt({ bytes }: Program, at: number): Mode | undefined {
  const match = /^(\d{3,4}) x (\d{3,4})\0/.exec(decodeGameText(bytes.subarray(at, at + LABEL_BYTES)));
  return match ? { width: Number(match[1]), height: Number(match[2]) } : undefined;
}

/** What the menu shows for each entry, and where. The labels are stored last entry first. */
export function menuLabels(program: Program): { at: number; mode: Mode }[] {
  const runs = program.find(textSignature(' x '), program.image).flatMap((middle) => {
    const first = middle - (labelAt(program, middle - 4) ? 4 : 3);
    const run = stockModes.flatMap((_, slot) => {
      const at = first + slot * LABEL_BYTES;
      const mode = labelAt(program, at);
      return mode ? [{ at, mode }] : [];
    });
    return run.length === stockModes.length ? [run.toReversed()] : [];
  });
  return exactly(1, runs, 'the run of menu labels')[0];
}

function expectUsable(mode: Mode, modes: readonly Mode[]): void {
  const sides = [mode.width, mode.height];
  if (!sides.every((side) => Number.isInteger(side) && side >= 240 && side <= LONGEST_SIDE)) {
    throw new PaddockError(
      `The game cannot run at ${modeName(mode)}: each side must be 240 to ${LONGEST_SIDE} pixels.`,
      { code: 'patch/bad-mode', remedy: 'Choose a size that your display offers, such as 1920x1080.' },
    );
  }
  const entry = modes.findIndex((other) => sameMode(other, mode)) + 1;
  if (entry > 0 && entry !== CUSTOM_ENTRY) {
    throw new PaddockError(`${modeName(mode)} is in the game's menu already.`, {
      code: 'patch/mode-exists',
      remedy: advice`Choose it with ${action('options', { options: { videoMode: entry } })}.`,
    });
  }
}

export const resolution: Patch = {
  id: 'mode',
  title: "put another screen size in the video menu's last entry",
  extra: 'mode',
  examine(program) {
    const modes = menuModes(program);
    const current = modes[CUSTOM_ENTRY - 1];
    const label = menuLabels(program)[CUSTOM_ENTRY - 1];
    const places = [filter, setter, stores].flatMap((kind) => {
      const matches = holders(program, kind).filter(({ mode }) => sameMode(mode, current));
      return exactly(kind.count, matches, `the ${kind.name} of ${modeName(current)}`).map(({ at }) => ({
        at,
        ...kind,
      }));
    });
    return {
      state: sameMode(current, stockModes[CUSTOM_ENTRY - 1]) ? 'stock' : 'patched',
      detail: modeName(current),
      extras: { mode: current },
      apply({ mode = current }) {
        expectUsable(mode, modes);
        for (const { at, widthAt, heightAt } of places) {
          program.put(at + widthAt, dword(mode.width));
          program.put(at + heightAt, dword(mode.height));
        }
        program.put(label.at, textSignature(`${mode.width} x ${mode.height}`.padEnd(LABEL_BYTES, '\0')));
      },
    };
  },
};
