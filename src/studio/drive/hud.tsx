import type { ReadonlySignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { formatLapTime } from '../../base/lap-time.ts';
import { capitalised } from '../../base/words.ts';
import { groundAt } from '../../engine/ground-query.ts';
import { Surface, surfaceEffect, surfaceName } from '../../engine/surfaces.ts';
import { KMH_PER_METRE_PER_SECOND } from '../../engine/units.ts';
import { smallest } from '../../geometry/series.ts';
import { type Vec3, boundsOf } from '../../geometry/vector.ts';
import type { Outing } from './play.ts';
import type { CarPose, Frame } from './run.ts';

function Times({ title, seconds, lapSeconds }: Frame) {
  const times = { Last: lapSeconds[lapSeconds.length - 1], Best: smallest(lapSeconds) };
  return (
    <div class="hud hud-times">
      <small>{title}</small>
      <strong role="timer">{formatLapTime(seconds)}</strong>
      <dl>
        {Object.entries(times).map(([name, time]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{lapSeconds.length > 0 ? formatLapTime(time) : '–'}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function surfaceText(surface: number | undefined): string {
  if (surface === undefined) return 'No ground';
  const name = capitalised(surfaceName(surface) ?? `surface ${surface}`);
  return surface === Surface.road ? name : `${name}, grip ${surfaceEffect(surface).grip}`;
}

function Dials({ pose, outing: { car, course } }: { pose: CarPose; outing: Outing }) {
  const { speed, gear, rpm, position } = pose;
  return (
    <div class="hud hud-dials">
      <p>
        <strong title="Speed">{Math.round(KMH_PER_METRE_PER_SECOND * speed)}</strong> <small>km/h</small>
        <b title="Gear">{gear < 0 ? 'R' : gear || 'N'}</b>
      </p>
      <div class="hud-revs" style={{ '--revs': `${Math.round((100 * rpm) / car.redline)}%` }} />
      <small>{surfaceText(groundAt(course.ground, position[0], position[2])?.surface)}</small>
    </div>
  );
}

function LapMap({ lap, frame: { poses, viewed } }: { lap: readonly Vec3[]; frame: Frame }) {
  const { viewBox, points } = useMemo(() => {
    const { min, max } = boundsOf(lap);
    return {
      viewBox: [min[0], -max[2], max[0] - min[0], max[2] - min[2]].join(' '),
      points: lap.map(([east, , north]) => `${east},${-north}`).join(' '),
    };
  }, [lap]);
  const dot = ({ position: [x, , z] }: CarPose) => `M${x},${-z}h0.01`;
  return (
    <svg class="hud hud-map" viewBox={viewBox} aria-hidden="true">
      <polygon points={points} />
      <path class="others" d={poses.map(dot).join('')} />
      <path d={dot(poses[viewed])} />
    </svg>
  );
}

interface HudProps {
  shown: ReadonlySignal<Frame | undefined>;
  outing: Outing;
  lap?: readonly Vec3[];
}

/** It reads the signal itself, so that each frame redraws nothing else. */
export function Hud({ shown: { value: frame }, outing, lap }: HudProps) {
  if (!frame) return null;
  return (
    <>
      <Times {...frame} />
      <Dials pose={frame.poses[frame.viewed]} outing={outing} />
      {lap && <LapMap lap={lap} frame={frame} />}
      {frame.message && <p class="hud hud-message">{frame.message}</p>}
    </>
  );
}
