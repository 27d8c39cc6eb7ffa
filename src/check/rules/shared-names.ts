import { extensionOf } from '../../base/files.ts';
import { sharedAsset } from '../../engine/car-members.ts';
import { archiveFormat } from '../../formats/viper/archive.ts';
import { carIn } from '../car.ts';
import { family } from '../rule.ts';
import { fileOf } from '../subjects.ts';
import { isTrack } from '../track.ts';

export const sharedNames = family(
  fileOf(archiveFormat),
  {
    'mods/replaces-shared': {
      severity: 'warning',
      when: "A car or track has a member named like one of the game's shared assets.",
      effect: 'It replaces that for every car, in each race that this mod is in.',
      evidence: 'engine',
      remedy: 'Give it a name of its own, unless that is meant.',
    },
  },
  ({ members }, report, examination) => {
    const car = carIn(examination)?.names;
    if (!car && !isTrack(examination)) return;
    for (const { name: member } of members) {
      const asset = sharedAsset(member);
      // A track is meant to carry its own set-ups.
      if (!asset || (!car && extensionOf(member) === '.ccs')) continue;
      const own = car && asset.ownForm ? ` ${car[asset.ownForm]} would be for this car alone.` : '';
      report('mods/replaces-shared', `This is the game's name for ${asset.role}.${own}`, { member });
    }
  },
);
