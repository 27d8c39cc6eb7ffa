// A racing line's schedule. The game pulls the handbrake of a car that gains on it, so it must be right everywhere.
import { LEAST_PACED_SPEED } from '../../engine/race/pacing.ts';
import { lookAheadMetres } from '../../engine/race/target.ts';
import type { Lap } from '../../engine/race/test-lap.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import { mix, wrap } from '../../geometry/scalar.ts';

/** Other tools take the schedule to follow from the speeds, so it may lag them by only this much. A late car is let be. */
const leewayAt = (seconds: number) => 0.08 + 0.018 * seconds;

/** A car that has gained time in a slow bend gets the handbrake as it leaves, so it is made to lose a little. */
const UNPACED_SHARE = 0.97;

/** As if the car were always at its target speed. */
export function scheduleBySpeeds({ nodes }: Line): void {
  let seconds = 0;
  nodes.forEach((node, i) => {
    node.schedule = seconds;
    seconds += (2 * node.segmentLength) / (node.speed + nodes[(i + 1) % nodes.length].speed);
  });
}

/** Lowers each target speed that the car came nowhere near. Those that it brakes for, from further back, stay. */
function trimSpeeds(line: Line, { samples }: Lap): void {
  const lap = lapLength(line);
  let next = 0;
  for (const node of line.nodes) {
    while (next < samples.length - 1 && samples[next].metres < node.distance) next++;
    let reached = samples[next].speed;
    for (let back = 1; back < samples.length; back++) {
      const { metres, speed } = samples[wrap(next - back, samples.length)];
      if (wrap(node.distance - metres + 1, lap) > lookAheadMetres(speed, 0.7) + node.segmentLength) break;
      reached = Math.max(reached, speed);
    }
    node.speed = Math.min(node.speed, 1.03 * reached);
  }
}

/** Gives a line the speeds and the times of a clean lap that was driven on it. */
export function scheduleByLap(line: Line, lap: Lap): void {
  const { samples } = lap;
  trimSpeeds(line, lap);
  scheduleBySpeeds(line);
  let next = 0;
  let lastDriven = 0;
  let seconds = 0;
  for (const node of line.nodes.slice(1)) {
    while (next < samples.length - 1 && samples[next].metres < node.distance) next++;
    const [from, to] = [samples[Math.max(0, next - 1)], samples[next]];
    const driven = mix(
      from.seconds,
      to.seconds,
      (node.distance - from.metres) / (to.metres - from.metres || 1),
    );
    node.schedule = seconds = Math.min(
      seconds + (driven - lastDriven) * (to.speed < LEAST_PACED_SPEED ? UNPACED_SHARE : 1),
      node.schedule + leewayAt(node.schedule),
    );
    lastDriven = driven;
  }
}
