// Files that replace the game's own sounds, meshes and pictures while the car is in a race.
import { namedFile } from '../../base/beside.ts';
import { hasMarker } from '../../base/bytes.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type Input, extensionOf } from '../../base/files.ts';
import { formatList } from '../../base/words.ts';
import { type SharedAsset, sharedAsset, sharedAssets } from '../../engine/car-members.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { memberFromFile } from '../../formats/viper/resource.ts';
import { MIXER_RATE, soundFormat } from '../../formats/viper/sound.ts';
import { stampFormat } from '../../formats/viper/stamp.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import { decodeForGame } from '../../media/image-file.ts';
import { decodeSound } from '../../media/sound-file.ts';
import { decodeForScreen } from '../../assets/screen-picture.ts';
import { soundToEffect } from '../../assets/sound.ts';
import { imageToStamp } from '../../assets/stamp.ts';
import { imageToTexture } from '../../assets/texture.ts';
import { readLoop } from '../sound/sounds.ts';
import { type PartContext, partFrom } from './context.ts';

/** The sounds that go on for as long as their cause does. */
const LOOPED = /^(road[12]|scrape|squeal|horn)\.sfx$/;

async function memberFrom(name: string, file: Input, job: PartContext): Promise<Member> {
  if (hasMarker(file.bytes, '0SER')) return memberFromFile(name, file.bytes);
  switch (extensionOf(name)) {
    case '.sfx': {
      const loops = LOOPED.test(name);
      const sound = loops
        ? { sampleRate: MIXER_RATE, samples: await readLoop(file) }
        : await decodeSound(file);
      return soundFormat.toMember(name, soundToEffect(sound, { loops }));
    }
    case '.mod':
      return job.atlas.meshMember(name, await partFrom(file, job));
    case '.tex':
      return textureFormat.toMember(name, imageToTexture(await decodeForGame(file)));
    case '.stp':
      return stampFormat.toMember(
        name,
        imageToStamp(await decodeForScreen(file, { reporter: job.reporter })),
      );
    default:
      throw new PaddockError(`${name} can only be replaced by a game file of the same kind.`, {
        code: 'car/shared-wrong-kind',
      });
  }
}

function expectShared(name: string): SharedAsset {
  const asset = sharedAsset(name);
  if (asset) return asset;
  const alike = sharedAssets
    .map((each) => each.name)
    .filter((each) => extensionOf(each) === extensionOf(name));
  throw new PaddockError(`The game has no shared asset called ${name}.`, {
    code: 'car/no-such-shared',
    field: 'shared',
    remedy: `Use ${alike.length > 0 ? formatList(alike, 'or') : 'a name such as road1.sfx or ball.mod'}.`,
  });
}

export async function sharedMembers(files: Record<string, string>, job: PartContext): Promise<Member[]> {
  const members: Member[] = [];
  for (const [given, path] of Object.entries(files)) {
    const { name, role } = expectShared(given);
    const file = await namedFile(job.beside, path);
    members.push(await within({ file: file.name }, () => memberFrom(name, file, job)));
    job.reporter.warn(`${name} replaces ${role} for every car, in every race that this car is in.`, {
      code: 'car/shared-replaced',
    });
  }
  return members;
}
