import { formatCount } from '../../base/words.ts';
import type { Manifest } from '../../install/league/manifest.ts';
import { slotNamed } from '../../install/mods/slots.ts';
import { describeRace } from '../../install/options/race.ts';
import { stemOf } from '../../base/files.ts';
import type { Engine } from '../../engine/builds.ts';
import { type Credits, readmeText } from '../release-readme.ts';

function byHand({ tracks, cars, aiCar, drivers, race }: Manifest): string[] {
  const chosen = describeRace(race).join(', ');
  return [
    "First copy the game's Data folder somewhere safe. In version 1.0, that is the game's own folder.",
    "Then copy all that is in this pack's Data folder into it, replacing what is there.",
    cars.length > 0 && 'Do not rename the cars. Pick one in the vehicle list on the Hacks screen.',
    cars.some(({ pictures }) => pictures.length > 0) &&
      'Copy what is in Config to the folder that has your options.cfg.',
    tracks.length > 0 &&
      "The menu keeps the old tracks' names and pictures. drivers.res is empty, since the game's own steers the AI along the old tracks; let the AI finish each race, or its results are wrong.",
    aiCar !== undefined &&
      `viper.car is a copy of ${aiCar}, for the AI. Careers need your own viper.car back.`,
    drivers.length > 0 && "Only Paddock can set the league's AI drivers.",
    chosen !== '' && `Set the race up with: ${chosen}.`,
  ].filter((line) => line !== false);
}

export function leagueReadme(manifest: Manifest, about: Credits, engine: Engine): string {
  const { title, tracks, cars, aiCar, race } = manifest;
  const creditsOf = ({ credits, readmes }: Manifest['cars'][number]) => [
    ...credits.map((line) => `  ${line}`),
    ...readmes.map((path) => `  See ${path}`),
  ];
  const type = `league for Viper Racing, with ${formatCount(tracks.length, 'track')} and ${formatCount(cars.length, 'car')}`;
  const facts = [['Races', describeRace(race).join(', ')] as const];
  const sections = {
    Tracks: tracks.flatMap((track) => [
      `${track.title}, in place of ${slotNamed(track.slot).menuName}`,
      ...creditsOf(track),
    ]),
    Cars: cars.flatMap((car) => [
      `${stemOf(car.file)}${stemOf(car.file) === aiCar ? ', which the AI drives too' : ''}`,
      ...creditsOf(car),
    ]),
    'Installing with Paddock': [
      'paddock install ZIP --game FOLDER            (paddock undo takes it all back)',
      'paddock status --against ZIP --game FOLDER   (says whether your game matches)',
    ],
    'Installing by hand': byHand(manifest),
  };
  return readmeText({ ...about, title, type, engine, facts }, sections);
}
