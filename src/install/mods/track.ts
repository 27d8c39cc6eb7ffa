import { sameBytes } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { baseName, sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { decodeText } from '../../base/text.ts';
import { counted, listed } from '../../base/words.ts';
import { Writer, encodeGameText } from '../../binary/index.ts';
import { findMember, readArchive } from '../../formats/viper/archive.ts';
import { getText, languageFormat } from '../../formats/viper/language.ts';
import { lineFormat } from '../../formats/viper/line.ts';
import { stampFormat } from '../../formats/viper/stamp.ts';
import { type Game, listGameFiles, parseGameFile } from '../game.ts';
import { readOriginal } from '../history.ts';
import type { Part, Step } from '../plan.ts';
import { DRIVERS_MEMBER, lineSeconds, quickestTarget, readDrivers } from './ai-data.ts';
import type { Mod } from './contents.ts';
import { menuPicture } from './menu-picture.ts';
import type { Remarks } from './remarks.ts';
import { type Slot, slotFile, slotNamed, slotRow } from './slots.ts';
import type { SlotState } from './status.ts';

const LONGEST_MENU_NAME = 63;

/** What AI lines depend on: the ground, the walls and the track's own lines. */
const COURSE_MEMBERS = ['track.bpp', 'track.sol', 'track.ild', 'default.ili'];

/** The quickest driver may be held this much above the line's own time before a player would notice. */
const THROTTLED = 1.1;

export interface TrackOptions {
  /** In the menu. The track's own when absent. */
  name?: string;
  /** Lets the AI keep to the track's own pace, not to the slot's lap times. */
  liftLapTimes?: boolean;
}

/** A slot for each track: those `named`, in order, and then the ones that cost least. */
export function assignSlots(
  tracks: readonly Mod[],
  named: readonly string[],
  states: readonly SlotState[],
  { notes }: Remarks,
): SlotState[] {
  const taken = named.map(slotNamed).flatMap((slot) => states.filter((state) => state.slot === slot));
  if (new Set(taken).size < taken.length) throw new PaddockError('A slot is named twice.');
  if (taken.length > tracks.length) {
    throw new PaddockError(
      `This has ${counted(tracks.length, 'track')}, for ${counted(taken.length, 'slot')}.`,
    );
  }
  const assigned: (SlotState | undefined)[] = tracks.map((_, index) => taken[index]);
  const preferences = [
    (state: SlotState, { name }: Mod) => state.state === 'ours' && sameName(state.addOn ?? '', name),
    (state: SlotState, { name }: Mod) => sameName(state.slot.id, name),
    (state: SlotState) => state.state === 'stock' || state.state === 'missing',
    (state: SlotState) => state.state === 'foreign',
  ];
  for (const suits of preferences) {
    tracks.forEach((track, index) => {
      assigned[index] ??= states.find((state) => !assigned.includes(state) && suits(state, track));
    });
  }
  return assigned.map((state, index) => {
    const { name } = tracks[index];
    if (!state) {
      throw new PaddockError(`There is no free slot for ${name}.`, {
        remedy: 'Name one to cover with --slot, or take fewer tracks with --only.',
      });
    }
    if (index >= taken.length)
      notes.push(`${name} goes in the ${state.slot.id} slot. --slot chooses another.`);
    return state;
  });
}

/** What the track calls itself: in the first line of a readme as `release` writes it, or by its file's name. */
function titleOf({ name, readmes }: Mod, slot: Slot): string {
  const readme = readmes.find((file) => sameName(baseName(file.name), `${name}-readme.txt`));
  const title = readme && /^Name:[ \t]*([^\r\n\ufffd]+)(\r|\n|$)/.exec(decodeText(readme.bytes))?.[1].trim();
  return title || (sameName(name, slot.id) ? slot.menuName : name.replaceAll('_', ' '));
}

/** `name` in letters that the game has, and no longer than the chooser's buffer. */
function menuNameFrom(name: string): string {
  const storable = (text: string) => unlessRefused(() => encodeGameText(new Writer(), text)) && text;
  const letters = [...name.normalize('NFC').replace(/[\s\p{Cc}]+/gu, ' ')].map(
    (letter) => storable(letter) ?? storable(letter.normalize('NFD')[0]) ?? '?',
  );
  return letters.join('').trim().slice(0, LONGEST_MENU_NAME);
}

async function nameSteps(game: Game, slot: Slot, text: string): Promise<Step[]> {
  const keys = [(await slotRow(game, slot))?.nameKey ?? '', `Tracks:${slot.id}:Name`];
  const steps: Step[] = [];
  for (const path of await listGameFiles(game, '.lng')) {
    const language = await parseGameFile(game, path, (bytes) => languageFormat.read(bytes).content);
    if (!language) continue;
    const key = keys.find((each) => getText(language, each) !== undefined) ?? keys[1];
    steps.push({ action: 'edit', path, edit: { kind: 'set-text', key, text }, why: `menu name "${text}"` });
  }
  return steps;
}

/** The lap times of the slot and of the track, if the slot's would hold the AI back. */
async function throttling(game: Game, mod: Mod, row: number) {
  const own = unlessRefused(() => {
    const member = findMember(readArchive(mod.file.bytes), 'default.ili');
    return member && lineSeconds(lineFormat.fromMember(member));
  });
  // The game tries a loose file before the archive.
  for (const path of [DRIVERS_MEMBER, 'drivers.res']) {
    const drivers = await parseGameFile(game, path, readDrivers);
    if (!drivers) continue;
    const target = quickestTarget(drivers, row);
    return target ? { path, target, own, isThrottled: !!own && target > own * THROTTLED } : undefined;
  }
  return undefined;
}

async function aiSteps(game: Game, mod: Mod, slot: Slot, lift: boolean, remarks: TrackRemarks) {
  const row = (await slotRow(game, slot))?.row;
  const steps: Step[] = [];
  if (await parseGameFile(game, 'drivers.res', readArchive)) {
    steps.push({ action: 'edit', path: 'drivers.res', edit: { kind: 'drop-ai-lines', row: row ?? null } });
    if (row === undefined) {
      remarks.warnings.push(
        'The slot is not in a readable tracks.tab, so the AI loses its lines for every track.',
      );
    }
  }
  const pace = row === undefined ? undefined : await throttling(game, mod, row);
  if (row === undefined || !pace) return steps;
  if (lift) steps.push({ action: 'edit', path: pace.path, edit: { kind: 'lift-lap-times', row } });
  else if (pace.isThrottled) {
    remarks.throttled.push(
      `In this slot the AI is held to laps of ${pace.target.toFixed(0)} s or more, and ${mod.name} takes about ` +
        `${pace.own?.toFixed(0)} s, so it would drive slowly. Lifting those times also discards the ` +
        "drivers' learned corrections on the other tracks until the track is uninstalled.",
    );
  }
  return steps;
}

/** Whether the mod is the slot's stock track in new paint, to which its name, picture and AI lines still apply. */
async function isRepaint(game: Game, mod: Mod, { slot, state, addOn }: SlotState): Promise<boolean> {
  const isCandidate = sameName(mod.name, slot.id) && (state === 'stock' || sameName(addOn ?? '', slot.id));
  const original = isCandidate ? await readOriginal(game, slotFile(slot)) : undefined;
  if (original?.length !== slot.stockBytes) return false;
  const archives = unlessRefused(() => [original, mod.file.bytes].map((bytes) => readArchive(bytes))) ?? [];
  return COURSE_MEMBERS.every((name) => {
    const [stock, own] = archives.map((archive) => findMember(archive, name)?.payload);
    return stock && own && sameBytes(stock, own);
  });
}

export interface TrackRemarks extends Remarks {
  /** For each track whose AI `liftLapTimes` would speed up, the reason. */
  throttled: string[];
}

function foreignConflict({ file, addOn, backup }: SlotState): string {
  const found = addOn ? `holds the add-on ${addOn}` : 'is not the size of the stock track';
  const stock = backup ? ` The track from before it stays in ${backup}.` : '';
  return `${file} ${found}. It is stored, and is what uninstalling brings back.${stock}`;
}

/** Puts the track's picture and name in the chooser. */
async function menuSteps(game: Game, mod: Mod, slot: Slot, name: string, { warnings }: Remarks) {
  const warn = (text: string) => void warnings.push(text);
  const steps: Step[] = [];
  const skipped: string[] = [];
  if (await parseGameFile(game, 'ui.res', readArchive)) {
    const { stamp, source } = await menuPicture(mod, name, warn);
    const edit = { kind: 'set-member', member: `${slot.id}.stp` } as const;
    const why = `menu picture from ${source}`;
    steps.push({ action: 'edit', path: 'ui.res', edit, bytes: stampFormat.toFile(stamp), why });
  } else skipped.push('ui.res');
  const names = await nameSteps(game, slot, name);
  if (names.length === 0) skipped.push('english.lng');
  if (skipped.length > 0)
    warn(`The menu is not updated, as ${listed(skipped)} cannot be read. Run \`paddock doctor\`.`);
  return [...steps, ...names];
}

export async function trackPart(
  game: Game,
  mod: Mod,
  state: SlotState,
  options: TrackOptions,
  remarks: TrackRemarks,
): Promise<Part> {
  const { slot } = state;
  if (state.state === 'foreign' && !state.isChangedSince) remarks.conflicts.push(foreignConflict(state));
  const wanted = options.name?.trim() || titleOf(mod, slot);
  const name = menuNameFrom(wanted);
  if (name !== wanted)
    remarks.notes.push(`The game cannot show all of that name, so the menu says "${name}".`);

  const steps: Step[] = [
    { action: 'write', path: slotFile(slot), bytes: mod.file.bytes, why: mod.file.name },
  ];
  const isSameCourse = await isRepaint(game, mod, state);
  if (!isSameCourse || name !== slot.menuName || mod.companions.length > 0)
    steps.push(...(await menuSteps(game, mod, slot, name, remarks)));
  if (isSameCourse) remarks.notes.push(`This is the course of ${slot.menuName}, so its AI lines stay.`);
  else steps.push(...(await aiSteps(game, mod, slot, options.liftLapTimes ?? false, remarks)));
  return { title: `Install ${name} in place of ${slot.menuName}`, name: mod.name, kind: 'track', steps };
}
