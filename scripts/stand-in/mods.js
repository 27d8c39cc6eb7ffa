// Sound tracks and cars, made by Paddock's own code, for the stand-in game and for packs to install in it.
import { silent } from '../../src/base/reporter.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { withMembers } from '../../src/car/car-file.ts';
import { exampleCarSource } from '../../src/car/example/example.ts';
import { renameCar } from '../../src/car/rename.ts';
import { writeArchive } from '../../src/formats/viper/archive.ts';
import { upgradesFormat } from '../../src/formats/viper/upgrades.ts';
import { buildProject } from '../../src/jobs/build-track.ts';

export function trackThrough(title, corners) {
  const points = corners.map(([x, z]) => ({ x, z }));
  return buildProject({ formatVersion: 1, title, points }, async () => undefined);
}

/** Builds one car with a paint slot, and gives a function that copies it under any name. */
export async function carMaker() {
  const source = await exampleCarSource();
  const options = { ...source.options, paint: { slot: true } };
  const { archive } = await buildCar({ ...source, options }, 'standin', silent);
  const shop = upgradesFormat.toMember('viper.ugs', { upgrades: [], trailing: new Uint8Array() });
  return (name) =>
    writeArchive(withMembers(renameCar(archive, 'standin', name), name === 'viper' ? [shop] : []));
}

/** `status` knows a stock track by its size. Bytes after the last member do no harm. */
export function paddedTo(size, bytes) {
  const whole = new Uint8Array(size);
  whole.set(bytes);
  return whole;
}
