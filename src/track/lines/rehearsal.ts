// One direction's racing line: guessed, driven in the simulator, and mended until the driver holds it.
import {
  distanceOfPlace,
  metresRightOf,
  placesOnCentre,
  pointOnLine,
  pointsOf,
} from '../../engine/line-query.ts';
import type { Race } from '../../engine/race/race.ts';
import { type Lap, finishLap, startLap } from '../../engine/race/test-lap.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import { clamp, wrap } from '../../geometry/scalar.ts';
import { resampleSpline } from '../../geometry/spline.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { aimPoints } from './aim-points.ts';
import { type LapFaults, faultsOf } from './lap-faults.ts';
import { FINE_SPACING_METRES, lineThrough } from './nodes.ts';
import { RacingPath } from './racing-line.ts';
import type { RoadLayout, Span } from './road.ts';
import { scheduleByLap } from './schedule.ts';
import { setSpeeds } from './speeds.ts';
import { storedLine } from './stored-line.ts';

const HARMLESS_CUT_METRES = 0.7;
const MOST_LAPS = 6;

export interface RehearsedLine {
  line: Line;
  /** As the checker would drive it. */
  lap: Lap;
}

export class Rehearsal {
  readonly #layout: RoadLayout;
  readonly #spans: readonly Span[];
  readonly #path: RacingPath | { points: Vec2[] };
  /** What each span's speed is multiplied by. */
  readonly #caution: number[];
  readonly #spansPerMetre: number;
  /** Above 1 it is the author's own risk, so it is applied to a line that holds without it. */
  readonly #pace: number;
  readonly #firstLap: Race;

  /** The layout and the spans run in the line's direction. An author's `given` path is never moved. */
  constructor(layout: RoadLayout, spans: readonly Span[], pace: number, given?: Vec2[]) {
    this.#layout = layout;
    this.#spans = spans;
    this.#path = given ? { points: given } : new RacingPath(spans);
    this.#caution = spans.map(() => 1);
    this.#spansPerMetre = spans.length / lapLength(layout.centre);
    this.#pace = pace;
    this.#allowForCutting(Math.min(1, pace));
    this.#firstLap = this.#start();
  }

  run(): RehearsedLine {
    let best = this.#drive(this.#firstLap);
    for (let laps = 1, last = best; laps < MOST_LAPS && best.faults.score > 0; laps++) {
      this.#mend(last.faults);
      last = this.#drive(this.#start());
      if (last.faults.score < best.faults.score) best = last;
    }
    const { line, lap } = this.#pace > 1 ? this.#drive(this.#start(this.#pace)) : best;
    if (lap.finished && lap.samples.every(({ isRecovering }) => !isRecovering)) scheduleByLap(line, lap);
    return { line, lap };
  }

  #spanAt(centreMetres: number): number {
    return wrap(Math.round(centreMetres * this.#spansPerMetre), this.#spans.length);
  }

  #fineLine(pace: number): Line {
    const { centre } = this.#layout;
    const fine = lineThrough(
      resampleSpline(this.#path.points, FINE_SPACING_METRES).map(({ position }) => position),
    );
    const spanOfNode = placesOnCentre(pointsOf(fine), centre).map((place) =>
      this.#spanAt(distanceOfPlace(centre, place)),
    );
    setSpeeds(
      fine,
      this.#layout,
      pace,
      spanOfNode.map((span) => this.#caution[span]),
    );
    return fine;
  }

  /** The driver cuts inside its line, so the line is moved out to where it must aim to take the best path. */
  #allowForCutting(pace: number): void {
    const path = this.#path;
    if (!(path instanceof RacingPath)) return;
    const { centre } = this.#layout;
    path.delayApexes();
    const aims = aimPoints(this.#fineLine(pace));
    const cuts = this.#spans.map(() => 0);
    placesOnCentre(aims, centre).forEach((place, node) => {
      const span = this.#spanAt(distanceOfPlace(centre, place));
      const cut = path.offsets[span] - metresRightOf(pointOnLine(centre, place), aims[node]);
      cuts[span] = cut - clamp(cut, -HARMLESS_CUT_METRES, HARMLESS_CUT_METRES);
    });
    path.moveIn(cuts);
  }

  #start(pace = Math.min(1, this.#pace)): Race {
    return startLap(storedLine(this.#fineLine(pace), this.#layout.centre), this.#layout);
  }

  #drive(race: Race): RehearsedLine & { faults: LapFaults } {
    const line = race.track.racing;
    const lap = finishLap(race);
    return { line, lap, faults: faultsOf(lap, this.#spans, (metres) => this.#spanAt(metres)) };
  }

  #mend({ overruns, slowings }: LapFaults): void {
    if (this.#path instanceof RacingPath) this.#path.moveIn(overruns);
    slowings.forEach((factor, span) => (this.#caution[span] *= factor));
  }
}
