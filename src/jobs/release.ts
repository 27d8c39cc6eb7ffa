// The zip that the community passes round: the mod, its pictures and a readme.
import { zipSync } from 'fflate';
import { advice, option } from '../base/advice.ts';
import { PaddockError, within } from '../base/error.ts';
import { type Input, type NamedFile, extensionOf, stemOf } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { encodeText } from '../base/text.ts';
import { creditsIn } from '../car/credits.ts';
import { dynoFile } from '../car/dyno/dyno.ts';
import { checkFile, assertValid } from '../check/check.ts';
import { isError } from '../check/finding.ts';
import { type Engine, defaultEngine, engines } from '../engine/builds.ts';
import { holdsTrack, titleOfTrack } from '../engine/track-file.ts';
import { type Archive, archiveFormat } from '../formats/viper/archive.ts';
import { looseStampFormat } from '../formats/viper/stamp.ts';
import { flattened } from '../media/draw.ts';
import type { Image } from '../media/image.ts';
import { encodeImage } from '../media/image-file.ts';
import { resizeToCover } from '../media/resize.ts';
import { carNameIn } from '../assets/car.ts';
import { renderCar } from '../render/car.ts';
import { renderTrack } from '../render/track.ts';
import { imageToStamp } from '../assets/stamp.ts';
import { dataCreditsOf } from '../track/place/credits.ts';
import { type Credits, carFacts, howToInstall, readmeText, trackFacts } from './release-readme.ts';

const PICTURE = { width: 640, height: 480 };
const MENU_PICTURE = { width: 180, height: 120 };

export interface ReleaseOptions extends Credits {
  /** A screenshot, in place of Paddock's own picture. */
  picture?: Image;
}

export interface Release {
  zip: Uint8Array;
  files: NamedFile[];
  /** The strictest build that the mod runs on. */
  engine: Engine;
}

function kindOf(mod: NamedFile): { archive: Archive; kind: 'car' | 'track' } {
  const archive = archiveFormat.detect(mod.bytes, mod.name) ? archiveFormat.read(mod.bytes) : undefined;
  const extension = extensionOf(mod.name);
  if (archive && extension === '.car' && carNameIn(archive)) return { archive, kind: 'car' };
  if (archive && /^\.tr[ak]$/.test(extension) && holdsTrack(archive)) return { archive, kind: 'track' };
  throw new PaddockError('This is neither a car nor a track.', {
    code: 'release/not-a-mod',
    remedy: 'Give a .car, a .tra or a .trk.',
  });
}

/** A mod that crashes every build is refused. */
export function strictestEngineFor(mod: NamedFile, reporter: Reporter): Engine {
  const largest = engines['1.2.5'];
  const engine =
    [defaultEngine, engines['1.0']].find((each) => !checkFile(mod, { engine: each }).some(isError)) ??
    largest;
  assertValid(mod, reporter, { engine });
  return engine;
}

/** The one beside the track is used if it fits the menu, as its author may have made it with care. */
async function menuStamp(mod: Input, archive: Archive, picture: Image | undefined): Promise<Uint8Array> {
  const { width, height } = MENU_PICTURE;
  const name = `${stemOf(mod.name)}.stp`;
  const own = picture ? undefined : await mod.beside(name);
  if (own && looseStampFormat.detect(own, name)) {
    const stamp = within({ file: name }, () => looseStampFormat.read(own));
    if (stamp.width === width && stamp.height === height) return own;
  }
  const image = picture ? resizeToCover(picture, width, height) : renderTrack(archive, { kind: 'menu' });
  return looseStampFormat.write(imageToStamp(image));
}

/** With a fixed date, so that the same files always give the same zip. */
export const zipOf = (files: readonly NamedFile[]): Uint8Array =>
  zipSync(Object.fromEntries(files.map((file) => [file.name, file.bytes])), { mtime: new Date(2000, 0, 1) });

/** A car or a track as a zip for others, with a readme and a picture. */
export function release(
  mod: Input,
  options: ReleaseOptions = {},
  reporter: Reporter = silent,
): Promise<Release> {
  return within({ file: mod.name }, async () => {
    const { archive, kind } = kindOf(mod);
    const engine = strictestEngineFor(mod, reporter);
    if (!options.author)
      reporter.warn('The readme names no author.', {
        code: 'release/no-author',
        remedy: advice`Give ${option('author')}, and ${option('credit')} for the work of others.`,
      });

    const name = stemOf(mod.name);
    const own = options.picture && flattened(options.picture, [0, 0, 0]);
    const picture =
      own ??
      (kind === 'car' ? renderCar(archive, PICTURE) : renderTrack(archive, { kind: 'menu', ...PICTURE }));
    const dyno = kind === 'car' ? dynoFile(mod) : undefined;
    const facts = dyno ? carFacts(archive, dyno) : trackFacts(archive);
    const title = options.title ?? (dyno ? dyno.title : titleOfTrack(archive)) ?? name;
    const credits = [
      ...(options.author ? [`Made by ${options.author}.`] : []),
      ...new Set([...creditsIn(archive), ...dataCreditsOf(archive), ...(options.credits ?? [])]),
    ];
    const about = { ...options, title, type: `${kind} for Viper Racing`, engine, facts, credits };
    const readme = readmeText(about, { Installing: howToInstall(kind, mod.name) });
    const files = [
      { name: mod.name, bytes: mod.bytes },
      { name: `${name}.jpg`, bytes: await encodeImage(picture, '.jpg') },
      ...(kind === 'track' ? [{ name: `${name}.stp`, bytes: await menuStamp(mod, archive, own) }] : []),
      { name: `${name}-readme.txt`, bytes: encodeText(readme) },
    ];
    return { zip: zipOf(files), files, engine };
  });
}
