import { type Advice, action, advice } from '../../base/advice.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { STOCK_ROWS } from '../../patches/edge-tables.ts';
import { examine } from '../../patches/patch.ts';
import { rasterBounds } from '../../patches/raster-bounds.ts';
import {
  LONGEST_SIDE,
  REQUIRED_ENTRY,
  menuLabels,
  menuModes,
  modeName,
  sameMode,
  stockModes,
} from '../../patches/resolution.ts';
import type { Check } from '../check.ts';
import { RESTORE, RUN_PATCH } from './engine.ts';

export const checkModes: Check = ({ engine, modernEngine }, report) => {
  if (!engine) return;
  const { path: file, program } = engine;
  const modes = unlessRefused(() => menuModes(program)) ?? [];
  const labels = unlessRefused(() => menuLabels(program)) ?? [];
  const choose = advice`Choose another with ${action('patch', { options: { keep: true, mode: 'WxH' } })}.`;
  modes.forEach((mode, index) => {
    const message = `Entry ${index + 1} of the video menu sets ${modeName(mode)}.`;
    const fault = (code: string, effect: string, remedy: Advice, fix?: 'rebuild-engine') =>
      report({ code, severity: 'error', file, message, effect, remedy, fix });
    if (mode.height > STOCK_ROWS && examine(rasterBounds, program).state === 'stock') {
      fault(
        'mode/too-tall',
        'Over 1,024 rows, the unpatched game crashes on entering a race.',
        RUN_PATCH,
        'rebuild-engine',
      );
    }
    if (mode.width > LONGEST_SIDE && !modernEngine?.drawsItself) {
      fault('mode/too-wide', 'The game gets no 3D device that is wider than 2048.', choose);
    }
    if (index + 1 === REQUIRED_ENTRY && !sameMode(mode, stockModes[index])) {
      fault('mode/base-changed', 'That entry must stay 640x480, or the game may not start.', RESTORE);
    }
    const label = labels.at(index)?.mode;
    if (label && !sameMode(label, mode)) {
      report({
        code: 'mode/label',
        severity: 'warning',
        file,
        message: `The video menu shows ${modeName(label)} for an entry that sets ${modeName(mode)}.`,
        effect: 'An old resolution tool changed only the label, which changes nothing.',
        remedy: advice`Set a real size with ${action('patch', { options: { keep: true, mode: 'WxH' } })}.`,
      });
    }
  });
};
