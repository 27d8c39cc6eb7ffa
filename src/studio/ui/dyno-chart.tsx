import 'uplot/dist/uPlot.min.css';
import { useEffect, useRef } from 'preact/hooks';
import UPlot from 'uplot';
import { formatNumber } from '../../base/words.ts';
import type { Dyno } from '../../car/dyno/dyno.ts';
import { theme, themeColour } from '../shell/theme.ts';
import { Facts } from './layout.tsx';

const HEIGHT = 210;

function chartOptions(width: number): UPlot.Options {
  const axis = {
    stroke: themeColour('--muted'),
    grid: { stroke: themeColour('--line'), width: 1 },
    ticks: { show: false },
  };
  const curve = (label: string, colour: string) => ({
    label,
    stroke: themeColour(colour),
    width: 2,
    points: { show: false },
    value: (_: UPlot, value: number | null) => (value === null ? '' : formatNumber(value)),
  });
  return {
    width,
    height: HEIGHT,
    cursor: { drag: { x: false }, y: false },
    scales: { x: { time: false }, y: { range: (_, __, most) => [0, 1.08 * most] } },
    axes: [
      { ...axis, size: 28 },
      { ...axis, size: 40 },
    ],
    series: [curve('rpm', '--muted'), curve('hp', '--accent'), curve('lb·ft', '--warning')],
  };
}

const seconds = (time: number | null) => (time === null ? 'never' : `${formatNumber(time, 1)} s`);

/** Power and torque over engine speed, with the peaks and the estimates beneath. */
export function DynoChart({ dyno }: { dyno: Dyno }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const column = (key: 'rpm' | 'hp' | 'poundFeet') => dyno.curve.map((point) => point[key]);
    const chart = new UPlot(
      chartOptions(element.clientWidth),
      [column('rpm'), column('hp'), column('poundFeet')],
      element,
    );
    const observer = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [dyno, theme.value]);

  const { peakPower: power, peakTorque: torque, estimates } = dyno;
  const facts = {
    Power: `${formatNumber(power.hp)} hp · ${formatNumber(power.kW)} kW`,
    Torque: `${formatNumber(torque.poundFeet)} lb·ft · ${formatNumber(torque.newtonMetres)} Nm`,
    'Peaks at': `${formatNumber(power.rpm)} and ${formatNumber(torque.rpm)} rpm`,
    Mass: `${formatNumber(dyno.massKg)} kg`,
    'Top speed': `${formatNumber(estimates.topSpeed.mph)} mph · ${formatNumber(estimates.topSpeed.kmh)} km/h`,
    '0 to 60 mph': seconds(estimates.zeroToSixtySeconds),
    'Quarter mile': seconds(estimates.quarterMileSeconds),
    '100 km/h to 0':
      estimates.brakingMetres === null ? 'never' : `${formatNumber(estimates.brakingMetres)} m`,
    Cornering: `${formatNumber(estimates.corneringG, 2)} g`,
  };
  return (
    <div class="stack">
      <div ref={holder} class="dyno-chart" role="img" aria-label="Power and torque curves" />
      <Facts facts={Object.entries(facts)} />
      <p class="field-hint">
        Simulated by the game's laws{estimates.usesStandInTyre && ', on a stand-in for its tyre'}.
      </p>
    </div>
  );
}
