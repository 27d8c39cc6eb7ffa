// A track's name and picture in the game's chooser.
import { action, advice } from '../../base/advice.ts';
import { hasMarker } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { decodeText } from '../../base/text.ts';
import { formatList } from '../../base/words.ts';
import { Writer, encodeGameText } from '../../binary/index.ts';
import { gameLimits } from '../../engine/limits.ts';
import { titleOfTrack } from '../../engine/track-file.ts';
import { readArchive } from '../../formats/viper/archive.ts';
import { getText } from '../../formats/viper/language.ts';
import { type Stamp, looseStampFormat, stampFormat } from '../../formats/viper/stamp.ts';
import { filledImage, flattened } from '../../media/draw.ts';
import { decodeForGame } from '../../media/image-file.ts';
import type { Image } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import { resizeToCover } from '../../media/resize.ts';
import { imageToStamp, stampToImage } from '../../assets/stamp.ts';
import { type Game, parseGameFile } from '../game.ts';
import { languageFiles } from '../options/drivers.ts';
import type { Remarks, Step } from '../plan.ts';
import type { Planning } from './planning.ts';
import type { Mod } from './contents.ts';
import { type Slot, slotRow } from './slots.ts';

const WIDTH = 180;
const HEIGHT = 120;
const BLACK = [0, 0, 0] as const;

const fitted = (image: Image) => imageToStamp(flattened(resizeToCover(image, WIDTH, HEIGHT), BLACK));

async function stampFrom(file: NamedFile): Promise<Stamp> {
  if (extensionOf(file.name) !== '.stp') return fitted(await decodeForGame(file));
  const { bytes } = file;
  const stamp = hasMarker(bytes, '0SER') ? stampFormat.read(bytes).content : looseStampFormat.read(bytes);
  // Decoding also proves that the runs are whole, which the game would not check.
  const image = stampToImage(stamp);
  if (image.data.length === 0) throw new PaddockError('This picture is empty.', { code: 'image/empty' });
  return stamp.width === WIDTH && stamp.height === HEIGHT ? stamp : fitted(image);
}

/** A view of the track or, failing that, its name: the menu must not show the track that was there before. */
async function drawnPicture(track: NamedFile, name: string): Promise<Image> {
  const { renderTrack } = await import('../../render/track.ts');
  const view = unlessRefused(() => renderTrack(readArchive(track.bytes), { kind: 'menu' }));
  if (view) return view;
  const card = filledImage(WIDTH, HEIGHT, BLACK);
  drawText(card, name, [WIDTH / 2, HEIGHT / 2], { size: 14, align: 'centre', mostWidth: 0.9 * WIDTH });
  return card;
}

/** The picture for the track chooser, from the first of the mod's pictures that can be read. */
export async function menuPicture(mod: Mod, name: string, warn: (text: string) => void) {
  for (const file of mod.companions) {
    const stamp = await unlessRefused(
      () => stampFrom(file),
      ({ problem }) => warn(`${file.name} is not used as the menu picture. ${problem}`),
    );
    if (stamp) return { stamp, source: file.name };
  }
  return { stamp: fitted(await drawnPicture(mod.file, name)), source: 'the track itself' };
}

/** What the track calls itself: in the first line of a readme as `release` writes it, in itself, or by its file's name. */
function titleOf({ name, file, readmes }: Mod, slot: Slot): string {
  const readme = readmes.find((each) => sameName(baseName(each.name), `${name}-readme.txt`));
  const title = readme && /^Name:[ \t]*([^\r\n\ufffd]+)(\r|\n|$)/.exec(decodeText(readme.bytes))?.[1].trim();
  const fromName = sameName(name, slot.id) ? slot.menuName : name.replaceAll('_', ' ');
  return title || (unlessRefused(() => titleOfTrack(file)) ?? fromName);
}

/** `name` in letters that the game has, and no longer than the results screen has room for. */
function showable(name: string): string {
  const storable = (text: string) => unlessRefused(() => encodeGameText(new Writer(), text)) && text;
  const letters = [...name.normalize('NFC').replace(/[\s\p{Cc}]+/gu, ' ')].map(
    (letter) => storable(letter) ?? storable(letter.normalize('NFD')[0]) ?? '?',
  );
  return letters.join('').trim().slice(0, gameLimits.menuNameLength).trimEnd();
}

export function menuNameOf(
  { options, remarks }: Pick<Planning, 'options' | 'remarks'>,
  mod: Mod,
  slot: Slot,
): string {
  const wanted = options.name?.trim() || titleOf(mod, slot);
  const name = showable(wanted);
  if (name !== wanted.normalize('NFC'))
    remarks.notes.push({
      code: 'install/name-shortened',
      text: `The game cannot show all of that name, so the menu says "${name}".`,
    });
  return name;
}

/** Puts the track's picture and name in the chooser. */
export async function menuSteps(game: Game, mod: Mod, slot: Slot, name: string, { warnings }: Remarks) {
  const warn = (text: string) => void warnings.push({ code: 'install/picture-unreadable', text });
  const steps: Step[] = [];
  const skipped: string[] = [];
  if (await parseGameFile(game, 'ui.res', readArchive)) {
    const { stamp, source } = await menuPicture(mod, name, warn);
    const edit = { kind: 'set-member', member: `${slot.id}.stp` } as const;
    const why = `menu picture from ${source}`;
    steps.push({ action: 'edit', path: 'ui.res', edit, bytes: stampFormat.toFile(stamp), why });
  } else skipped.push('ui.res');
  const { readable, damaged } = await languageFiles(game);
  const keys = [(await slotRow(game, slot))?.nameKey ?? '', `Tracks:${slot.id}:Name`];
  for (const { path, language } of readable) {
    const key = keys.find((each) => getText(language, each) !== undefined) ?? keys[1];
    steps.push({
      action: 'edit',
      path,
      edit: { kind: 'set-text', key, text: name },
      why: `menu name "${name}"`,
    });
  }
  skipped.push(...damaged.map(({ path }) => path));
  if (readable.length + damaged.length === 0) skipped.push('english.lng');
  if (skipped.length > 0)
    warnings.push({
      code: 'install/menu-not-updated',
      text: `The menu is not updated, as ${formatList(skipped)} cannot be read.`,
      remedy: advice`Use ${action('doctor')}.`,
    });
  return steps;
}
