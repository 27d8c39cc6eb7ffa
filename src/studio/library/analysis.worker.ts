import { dirname } from 'pathe';
import { type NamedFile, baseName, inputAmong } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { type CheckOptions, Examination } from '../../check/examination.ts';
import { modIndexOf } from '../../check/mod-index.ts';
import { checkAcrossMods } from '../../check/rules/across-mods.ts';
import { formatsNamedBy } from '../../formats/registry.ts';
import { readArchive } from '../../formats/viper/archive.ts';
import { sortPack } from '../../install/mods/contents.ts';
import { openPack } from '../../packs/open.ts';
import { encodePng } from '../../media/png.ts';
import { checkOne } from '../../jobs/check-files.ts';
import { convertFile, convertibleTo } from '../../jobs/convert/convert.ts';
import { type FixOptions, fixFile } from '../../jobs/fix.ts';
import { formatOf } from '../../jobs/identify.ts';
import { renderCar } from '../../render/car.ts';
import { fromFolder, hasChanged, namesInFolder } from '../work/folder-files.ts';
import { serve } from '../work/serve.ts';
import { isCar, isMod, isProject } from './kinds.ts';

const THUMBNAIL = { width: 420, height: 280 };

async function draw(file: NamedFile): Promise<Uint8Array | undefined> {
  if (isCar(file))
    return encodePng(renderCar(readArchive(file.bytes), { ...THUMBNAIL, background: [0, 0, 0, 0] }));
  const input = inputAmong(file);
  if (!convertibleTo(input).includes('.png')) return undefined;
  return (await convertFile(input, 'thumbnail.png', { size: THUMBNAIL.width, view: 'menu' }))[0].bytes;
}

/** The track that a project builds, or the tracks and cars in a pack. */
async function modsIn(file: NamedFile): Promise<NamedFile[]> {
  if (!isProject(file)) return (await openPack(file)).filter(isMod);
  const { buildTrack } = await import('../../jobs/build-track.ts');
  const home = dirname(file.name);
  const beside = Object.assign((name: string) => fromFolder(home, name), {
    list: (folder: string) => namesInFolder(home, folder),
  });
  const { bytes } = await buildTrack({ name: baseName(file.name), bytes: file.bytes, beside });
  return [{ name: 'track.tra', bytes }];
}

export default serve({
  /** The thumbnail and findings of a project or a pack, together since opening one is most of the work. */
  async contents(file: NamedFile, options: CheckOptions) {
    const mods = await modsIn(file);
    if (mods.length === 0) return {};
    const png = await unlessRefused(() => draw(mods[0]));
    return { png, findings: mods.flatMap((mod) => checkOne(mod, options).findings) };
  },

  /** A PNG, if the file has anything to show. What is wrong with a damaged one is for `check` to say. */
  thumbnail: (file: NamedFile) => unlessRefused(() => draw(file)),
  check: (file: NamedFile, options: CheckOptions) => checkOne(file, options).findings,
  fix: (file: NamedFile, options: FixOptions) => fixFile(file, options),
  modIndex: (file: NamedFile) => unlessRefused(() => modIndexOf(new Examination(file, {}))),
  checkAcrossMods,
  hasChanged,
  openPack,
  sortPack,

  /** By its name, or else by its content. */
  isGameFile: (file: NamedFile) => formatsNamedBy(file.name).length > 0 || formatOf(file) !== undefined,
});
