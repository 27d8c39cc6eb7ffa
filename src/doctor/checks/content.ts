import { action, advice, option } from '../../base/advice.ts';
import { sumBy } from '../../base/collections.ts';
import { extensionOf, sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { formatCount, formatNumber, formatList } from '../../base/words.ts';
import { formerNameOfFile } from '../../check/car.ts';
import { carLimits, carMembers, carNameOf } from '../../engine/car-members.ts';
import { findMember, readArchive } from '../../formats/viper/archive.ts';
import { countBlackTexels } from '../../assets/black-texels.ts';
import { listGameFiles } from '../../install/game.ts';
import { ghostRenames } from '../../install/ghosts.ts';
import { DRIVERS_FILE } from '../../install/mods/ai-data.ts';
import { type GameArchive, gameArchives, meshOver } from '../../install/mods/archives.ts';
import { lineSeconds } from '../../install/mods/lap-times.ts';
import { slotAt } from '../../install/mods/slots.ts';
import { hasStockCourse } from '../../install/mods/track-ai.ts';
import { MOST_VERTICES } from '../../patches/capacity.ts';
import type { Check, Installation, Report } from '../check.ts';
import { type SlotTrack, checkDrivers } from './drivers.ts';

function checkCarName({ name: file, bytes, members }: GameArchive, report: Report): void {
  const body = carMembers(carNameOf(file)).body(0);
  if (findMember({ members }, body)) return;
  const realName = formerNameOfFile({ name: file, bytes });
  report({
    code: 'car/misnamed',
    severity: 'error',
    file,
    message: realName ? `Its members belong to a car called ${realName}.car.` : `It has no ${body}.`,
    effect: `The game forms member names from the file's name, and panics on ${body}.`,
    remedy: advice`Give it its old name back, rename it with ${action('car rename')}, or move it into a subfolder.`,
  });
}

function checkMeshes(archive: GameArchive, { engine, modernEngine }: Installation, report: Report): void {
  const most = engine?.program.engine.limits.meshVertices;
  const mesh = most && !modernEngine && meshOver(archive, most);
  if (!mesh) return;
  report({
    code: 'mesh/over-buffer',
    severity: 'error',
    file: archive.name,
    member: mesh.member,
    message: `${mesh.member} has a mesh of ${formatNumber(mesh.vertices)} vertices, and the engine's buffer holds ${formatNumber(most)}.`,
    effect: 'The game crashes when it is drawn.',
    remedy: advice`Use ${action('patch', { options: { keep: true, maxVerts: MOST_VERTICES } })}, or reduce the mesh.`,
  });
}

interface BlackTexels {
  texels: number;
  isAddOn: boolean;
}

function checkBlackTexels(
  archives: readonly BlackTexels[],
  { game, modernEngine }: Installation,
  report: Report,
): void {
  if (archives.length === 0 || modernEngine?.drawsItself) return;
  const total = sumBy(archives, ({ texels }) => texels);
  const inAddOns = archives.some(({ isAddOn }) => isAddOn)
    ? advice`, or ${option('liftBlackAll')} for add-ons too`
    : '';
  report({
    code: 'texture/black-texels',
    severity: 'note',
    file: game.data,
    message: `Opaque textures in ${formatCount(archives.length, 'archive')} have ${formatCount(total, 'black texel')}.`,
    effect: 'Some cards, Nvidia among them, draw those see-through.',
    remedy: advice`If you see holes, use ${action('options', { options: { liftBlack: true } })}${inAddOns}.`,
  });
}

export const checkArchives: Check = async (installation, report) => {
  const tracks: SlotTrack[] = [];
  const black: BlackTexels[] = [];
  for await (const archive of gameArchives(installation.game)) {
    const { name: file, bytes, members, damage, isAddOn } = archive;
    const slot = slotAt(file);
    if (slot) {
      const isNew = isAddOn && !(await hasStockCourse(installation.game, slot, bytes));
      tracks.push({ slot, isNew, seconds: unlessRefused(() => lineSeconds(readArchive(bytes))) });
    }
    if (damage && !sameName(file, DRIVERS_FILE)) {
      report({
        code: 'archive/unreadable',
        severity: 'error',
        file,
        message: damage,
        effect: 'The game panics or crashes when it loads this.',
        remedy: isAddOn ? 'Install a fresh copy, or remove it.' : 'Copy it from the disc.',
      });
    }
    if (damage) continue;
    if (extensionOf(file) === '.car') checkCarName(archive, report);
    checkMeshes(archive, installation, report);
    const texels = sumBy(members, countBlackTexels);
    if (texels > 0) black.push({ texels, isAddOn });
  }
  await checkDrivers(installation.game, tracks, report);
  checkBlackTexels(black, installation, report);
};

export const checkCarCount: Check = async ({ game, engine, modernEngine }, report) => {
  if (modernEngine) return;
  const cars = await listGameFiles(game, '.car');
  const shown = engine?.program.engine.limits.selectableCars;
  const message = `There are ${cars.length} cars.`;
  if (cars.length > carLimits.carFiles) {
    report({
      code: 'car/too-many',
      severity: 'error',
      file: game.data,
      message,
      effect: `The game's list holds ${carLimits.carFiles}, and more overwrite its memory.`,
      remedy: advice`Make room with ${action('car disable', { operand: 'NAME' })}.`,
    });
  }
  if (shown !== undefined && cars.length > shown) {
    report({
      code: 'car/beyond-list',
      severity: 'warning',
      file: game.data,
      message,
      effect: `The Hacks screen lists ${shown}, so ${formatList(cars.slice(shown))} cannot be picked.`,
      remedy: advice`Make room with ${action('car disable', { operand: 'NAME' })}. ${action('patch', { options: { keep: true, longCarList: true } })} makes a list of 13 show 17.`,
    });
  }
};

export const checkGhosts: Check = async ({ game }, report) => {
  for (const { from: file, isReturning } of await ghostRenames(game)) {
    if (isReturning) continue;
    report({
      code: 'ghost/car-missing',
      severity: 'error',
      file,
      message: "This ghost's car is not installed.",
      effect: 'The game panics when it loads the ghost.',
      remedy: 'Put the car back, or move the ghost away.',
      // The journal sets such ghosts aside with every fix.
      fix: [],
    });
  }
};
