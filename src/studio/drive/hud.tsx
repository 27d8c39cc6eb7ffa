import type { ReadonlySignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { ResolvedCar } from '../../engine/car-setup.ts';
import { capitalised } from '../../base/words.ts';
import { Surface, surfaceEffect, surfaceName } from '../../engine/surfaces.ts';
import { KMH_PER_METRE_PER_SECOND } from '../../engine/units.ts';
import { type Vec3, boundsOf, dot } from '../../geometry/vector.ts';
import { type Body, forwardOf, speedOf } from './body.ts';
import { driveAt } from './machine.ts';
import { lapTimeText } from '../../base/lap-time.ts';
import type { LapTimer } from './timing.ts';

type Standing = Pick<LapTimer, 'lap' | 'seconds' | 'sectors' | 'last' | 'best' | 'sectorEnds'>;

export interface Telemetry {
  body: Body;
  timer: Standing;
  car: ResolvedCar;
}

function Times({ lap, seconds, sectors: finished, last, best, sectorEnds }: Standing) {
  // The last lap's sectors stay up until the new lap has one of its own.
  const sectors = finished.length > 0 ? finished : (last?.sectors ?? []);
  return (
    <div class="hud hud-times">
      <small>{lap === 0 ? 'The clock starts at the line' : `Lap ${lap}`}</small>
      <strong role="timer">{lapTimeText(seconds)}</strong>
      <dl>
        {sectorEnds.map((_, sector) => (
          <div key={sector} class={sectors[sector] <= (best?.sectors[sector] ?? Infinity) ? 'is-best' : ''}>
            <dt>Sector {sector + 1}</dt>
            <dd>{sectors[sector]?.toFixed(2) ?? '–'}</dd>
          </div>
        ))}
        {Object.entries({ Last: last, Best: best }).map(([name, time]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{time ? lapTimeText(time.seconds) : '–'}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function surfaceText(surface: number | undefined): string {
  if (surface === undefined) return 'In the air';
  const name = capitalised(surfaceName(surface) ?? `surface ${surface}`);
  return surface === Surface.road ? name : `${name}, grip ${surfaceEffect(surface).grip}`;
}

function Dials({ body, car }: Omit<Telemetry, 'timer'>) {
  const { gear, revs } = driveAt(car, speedOf(body));
  return (
    <div class="hud hud-dials">
      <p>
        <strong>{Math.round(KMH_PER_METRE_PER_SECOND * speedOf(body))}</strong> <small>km/h</small>
        <b title="Gear">{dot(body.velocity, forwardOf(body)) < -0.5 ? 'R' : gear}</b>
      </p>
      <div class="hud-revs" style={{ '--revs': `${Math.round(100 * revs)}%` }} />
      <small>{surfaceText(body.surface)}</small>
    </div>
  );
}

function LapMap({ lap, car: [x, , z] }: { lap: readonly Vec3[]; car: Vec3 }) {
  const { viewBox, points } = useMemo(() => {
    const { min, max } = boundsOf(lap);
    return {
      viewBox: [min[0], -max[2], max[0] - min[0], max[2] - min[2]].join(' '),
      points: lap.map(([east, , north]) => `${east},${-north}`).join(' '),
    };
  }, [lap]);
  return (
    <svg class="hud hud-map" viewBox={viewBox} aria-hidden="true">
      <polygon points={points} />
      <path d={`M${x},${-z}h0.01`} />
    </svg>
  );
}

/** It reads the signal itself, so that each frame redraws nothing else. */
export function Hud({
  telemetry,
  lap,
}: {
  telemetry: ReadonlySignal<Telemetry | undefined>;
  lap: readonly Vec3[];
}) {
  if (!telemetry.value) return null;
  const { body, timer, car } = telemetry.value;
  return (
    <>
      <Times {...timer} />
      <Dials body={body} car={car} />
      <LapMap lap={lap} car={body.position} />
    </>
  );
}
