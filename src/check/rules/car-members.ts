import { sameName } from '../../base/files.ts';
import { PRIMARY_CAR, carLimits } from '../../engine/car-members.ts';
import { engineSoundFormat } from '../../formats/viper/engine-sound.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Car, wholeCar } from '../car.ts';
import { family } from '../rule.ts';
import { isFound } from '../subjects.ts';

interface Need {
  member: string;
  /** What the game tries next. */
  fallback?: string;
  role: string;
}

function needsOf({ names, has, read }: Car): Need[] {
  const lods = clamp(
    read(names.lodTable, tableFormat)?.rows.length ?? 0,
    carLimits.leastLods,
    carLimits.mostLods,
  );
  const bands =
    (read(names.soundBands, engineSoundFormat) ?? read('engine.ens', engineSoundFormat))?.bands ?? [];
  const cockpitParts = has(names.cockpitTable) ? [names.cockpit, names.steeringWheel, names.needle] : [];
  return [
    { member: names.physics, role: 'its physics' },
    { member: names.lodTable, role: 'its table of detail levels' },
    { member: names.specSheet, role: 'its spec sheet' },
    ...Array.from({ length: lods }, (_, lod) => ({
      member: names.body(lod),
      role: `its body at detail level ${lod}`,
    })),
    { member: names.soundBands, fallback: 'engine.ens', role: 'its engine sound bands' },
    { member: names.idleSound, role: 'its idle sound' },
    ...bands.map((_, band) => ({
      member: names.bandSound(band),
      fallback: `engine${band}.sfx`,
      role: `the sound of band ${band}`,
    })),
    ...cockpitParts.map((member) => ({ member, role: `a mesh that ${names.cockpitTable} calls for` })),
  ];
}

export const carMembers = family(
  wholeCar,
  {
    'car/member-missing': {
      severity: 'error',
      when: 'A car lacks its physics, a table, a body for a detail level, an engine sound, or a mesh of its cockpit.',
      effect: 'The game quits in the car chooser, or as the race starts.',
      evidence: 'engine',
      remedy: 'Add it, or build the car again.',
    },
    'car/upgrades-missing': {
      severity: 'warning',
      when: '`viper.car` has no `viper.ugs`.',
      effect: 'Single races work, but the game quits in a career.',
      evidence: 'engine',
      remedy: 'Copy it from the original `viper.car`.',
    },
  },
  (car, report, examination) => {
    for (const { member, fallback = member, role } of needsOf(car)) {
      if (isFound(examination, member) || isFound(examination, fallback)) continue;
      report('car/member-missing', `The car does not have ${role}.`, { member });
    }
    if (sameName(car.name, PRIMARY_CAR) && !isFound(examination, car.names.upgrades)) {
      report('car/upgrades-missing', 'The car has no upgrades.', { member: car.names.upgrades });
    }
  },
);
