import { sameName } from '../../base/files.ts';
import { sharedAsset } from '../../engine/car-members.ts';
import { LONGEST_MEMBER_NAME } from '../../formats/viper/archive.ts';
import { carIn, isCar } from '../car.ts';
import type { Examination } from '../examination.ts';
import { everyMesh, isLoadedAsTexture, textureMemberOf } from '../meshes.ts';
import { family } from '../rule.ts';
import { isFound } from '../subjects.ts';
import { isTrack } from '../track.ts';

/** The textures of the stock Viper, which other cars can borrow while it is in the race. */
const VIPER_TEXTURES = /^viper(d[1-4]|w)\.tex$/i;

/** Only a track or a car has to bring its textures; the game's other archives share theirs. */
function isMissing(name: string, examination: Examination): boolean {
  if (isFound(examination, name) || sharedAsset(name)) return false;
  const car = carIn(examination);
  return car ? !sameName(name, car.names.paintSlot) : isTrack(examination);
}

export const meshTextures = family(
  everyMesh,
  {
    'track/texture-missing': {
      severity: 'error',
      when: "A material of a track names a texture that neither it nor the game's shared archives hold.",
      effect: 'The surface is drawn flat red, and a crash has been reported too.',
      evidence: 'engine',
      remedy: 'Add the texture, or correct the name in the material.',
    },
    'car/texture-missing': {
      severity: 'warning',
      when: "A material of a car names a texture that neither it nor the game's shared archives hold.",
      effect: 'The surface is drawn flat red.',
      evidence: 'engine',
      remedy: 'Add the texture, or correct the name in the material.',
    },
    'mesh/texture-name-too-long': {
      severity: 'error',
      when: `A material's texture name has more than ${LONGEST_MEMBER_NAME} characters.`,
      effect: 'The texture is never found, and the name spills into the shading fields.',
      evidence: 'engine',
      remedy: 'Shorten the name, in the material and in the archive.',
    },
    'mesh/texture-borrowed': {
      severity: 'warning',
      when: 'A material of a car names a texture that only `viper.car` holds.',
      effect: 'It is drawn flat red in a race without AI cars.',
      evidence: 'derived',
      remedy: 'Add a texture of your own, and name that.',
    },
    'mesh/texture-extension': {
      severity: 'warning',
      when: "A material's texture name has neither `.tex` nor `.TEX` in it.",
      effect: 'The surface is drawn flat blue.',
      evidence: 'engine',
      remedy: 'End the name in `.tex`, in lower case.',
    },
  },
  ({ mesh, at }, report, examination) => {
    mesh.materials.forEach(({ texture }, index) => {
      if (texture === '') return;
      const name = textureMemberOf(texture);
      const reportRow = (code: Parameters<typeof report>[0], what: string) =>
        report(code, `The texture "${texture}" ${what}.`, at(`materials[${index}].texture`));
      if (texture.length > LONGEST_MEMBER_NAME)
        reportRow('mesh/texture-name-too-long', 'has too long a name');
      else if (!isLoadedAsTexture(texture)) reportRow('mesh/texture-extension', 'is not taken for one');
      else if (isMissing(name, examination)) {
        const ofCar = VIPER_TEXTURES.test(name) ? 'mesh/texture-borrowed' : 'car/texture-missing';
        reportRow(isCar(examination.file.name) ? ofCar : 'track/texture-missing', 'is not in the archive');
      }
    });
  },
);
