// Whether the game's AI can race a car: it drives one from the grid, through bends of every speed.
import type { Physics } from '../../formats/viper/physics.ts';
import type { Setup } from '../../formats/viper/setup.ts';
import { TICK } from '../physics/constants.ts';
import { standInParts } from '../physics/stand-ins.ts';
import type { DriverProfile } from '../race/driver-profile.ts';
import type { IncidentKind } from '../race/incidents.ts';
import type { RaceTrack } from '../race/race-track.ts';
import { Race } from '../race/race.ts';

/** Its second half repeats its first, so only that is driven. */
export interface ProvingCircuit extends RaceTrack {
  aiSetup: Setup;
}

export interface ProvingLap {
  /** What ended it early. */
  mishap?: IncidentKind;
  /** How far the car ran wide of its line, at worst. */
  wideMetres: number;
  /** On two wheels or fewer. */
  tippingSeconds: number;
}

/** By here a driver has come over from its side of the grid. */
const LAUNCH_METRES = 100;
const LOST_METRES = 12;

export function provingLap(physics: Physics, circuit: ProvingCircuit, driver: DriverProfile): ProvingLap {
  const parts = standInParts(physics, circuit.aiSetup);
  const race = new Race(circuit, [{ parts, driver }], { laps: 1, damage: true });
  const [racer] = race.racers;
  const { car, centre } = racer;
  const lap: ProvingLap = { wideMetres: 0, tippingSeconds: 0 };
  while (racer.metres < centre.lapMetres / 2 && !lap.mishap && lap.wideMetres < LOST_METRES) {
    race.step();
    lap.mishap = race.incidents.at(0)?.kind;
    if (!car.isHeld && car.wheelsDown <= 2) lap.tippingSeconds += TICK;
    // Every car cuts inside its line, which does no harm.
    if (racer.metres > LAUNCH_METRES)
      lap.wideMetres = Math.max(lap.wideMetres, -racer.offset * Math.sign(car.steering));
  }
  return lap;
}
