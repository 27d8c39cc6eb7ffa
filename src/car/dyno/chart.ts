// A dyno run as a picture: torque and power against revs, and revs against road speed in each gear.
import { largest } from '../../geometry/series.ts';
import { type Point, drawLine, filledImage } from '../../media/draw.ts';
import type { Colour, Image } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import type { Dyno } from './dyno.ts';

const colours = {
  ink: [40, 44, 52],
  grid: [222, 225, 230],
  torque: [30, 100, 200],
  power: [210, 60, 40],
  gear: [30, 130, 80],
} satisfies Record<string, Colour>;

const PLOT = { top: 100, width: 400, height: 330 };

/** Round numbers from 0 to `most` or just past it. */
function ticksUpTo(most: number): number[] {
  const steps = [1, 10, 100, 1000, 10_000].flatMap((decade) => [decade, 2 * decade, 5 * decade]);
  const step = steps.find((each) => most / each <= 9) ?? most / 9;
  return Array.from({ length: Math.max(1, Math.ceil(most / step) || 1) + 1 }, (_, index) => index * step);
}

/** Draws a grid with its numbers, and gives the way from values to pixels. */
function axes(image: Image, left: number, most: Point, caption: string): (x: number, y: number) => Point {
  const [across, up] = most.map(ticksUpTo);
  const [right, top] = [largest(across), largest(up)];
  const at = (x: number, y: number): Point => [
    left + (PLOT.width * x) / right,
    PLOT.top + PLOT.height * (1 - Math.max(0, y) / top),
  ];
  const label = { size: 9, colour: colours.ink };
  for (const x of across) {
    drawLine(image, [at(x, 0), at(x, top)], 1, colours.grid);
    drawText(image, x.toFixed(0), [at(x, 0)[0], at(x, 0)[1] + 14], { ...label, align: 'centre' });
  }
  for (const y of up) {
    drawLine(image, [at(0, y), at(right, y)], 1, colours.grid);
    drawText(image, y.toFixed(0), [left - 8, at(0, y)[1]], { ...label, align: 'right' });
  }
  drawText(image, caption, [left + PLOT.width / 2, PLOT.top + PLOT.height + 38], {
    ...label,
    size: 11,
    align: 'centre',
  });
  return at;
}

function drawCurves(image: Image, left: number, { curve, redline, peakTorque, peakPower }: Dyno): void {
  const at = axes(image, left, [redline, Math.max(peakTorque.newtonMetres, peakPower.hp)], 'RPM');
  const plots = [
    { of: 'newtonMetres', unit: 'Nm', peak: peakTorque, colour: colours.torque, x: left, align: 'left' },
    { of: 'hp', unit: 'hp', peak: peakPower, colour: colours.power, x: left + PLOT.width, align: 'right' },
  ] as const;
  for (const { of, unit, peak, colour, x, align } of plots) {
    const line = curve.map((point) => at(point.rpm, point[of]));
    drawLine(image, line, 2.5, colour);
    drawText(image, `${peak[of].toFixed(0)} ${unit} at ${peak.rpm}`, [x, PLOT.top - 20], {
      size: 11,
      colour,
      align,
    });
  }
}

function drawGears(image: Image, left: number, { gears, redline, estimates }: Dyno): void {
  const speeds = gears.map(({ atRedline }) => atRedline.kmh);
  const at = axes(image, left, [largest([1, ...speeds]), 1.06 * redline], 'KM/H');
  speeds.forEach((kmh, gear) => {
    const entry = speeds[gear - 1] ?? 0;
    const shift = [at(entry, gear === 0 ? 0 : redline), at(entry, (redline * entry) / kmh)];
    drawLine(image, [...shift, at(kmh, redline)], 2, colours.gear);
    const [x, y] = at(kmh, redline);
    drawText(image, String(gear + 1), [x, y - 11], { size: 10, colour: colours.gear, align: 'centre' });
  });
  const top = estimates.topSpeed.kmh;
  drawLine(image, [at(top, 0), at(top, redline)], 1.5, colours.ink);
  drawText(image, `Revs in each gear. Top speed about ${top.toFixed(0)} km/h`, [left, PLOT.top - 20], {
    size: 11,
    colour: colours.ink,
    mostWidth: PLOT.width,
  });
}

export function dynoChart(dyno: Dyno, title: string): Image {
  const image = filledImage(1000, 490, [255, 255, 255]);
  drawText(image, title, [60, 36], { size: 20, colour: colours.ink, mostWidth: 880 });
  drawCurves(image, 60, dyno);
  drawGears(image, 560, dyno);
  return image;
}
