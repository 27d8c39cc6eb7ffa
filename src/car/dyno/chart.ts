// A dyno run as a picture: torque and power against revs, and revs against road speed in each gear.
import { largest } from '../../geometry/series.ts';
import { INK, drawAxes } from '../../media/axes.ts';
import { drawLine, filledImage } from '../../media/draw.ts';
import type { Colour, Image } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import type { Dyno } from './dyno.ts';

const colours = {
  torque: [30, 100, 200],
  power: [210, 60, 40],
  gear: [30, 130, 80],
} satisfies Record<string, Colour>;

const PLOT = { top: 100, width: 400, height: 330 };

function drawCurves(image: Image, left: number, { curve, redline, peakTorque, peakPower }: Dyno): void {
  const at = drawAxes(
    image,
    { ...PLOT, left },
    [redline, Math.max(peakTorque.newtonMetres, peakPower.hp)],
    'RPM',
  );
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
  const at = drawAxes(image, { ...PLOT, left }, [largest([1, ...speeds]), 1.06 * redline], 'KM/H');
  speeds.forEach((kmh, gear) => {
    const entry = speeds[gear - 1] ?? 0;
    const shift = [at(entry, gear === 0 ? 0 : redline), at(entry, (redline * entry) / kmh)];
    drawLine(image, [...shift, at(kmh, redline)], 2, colours.gear);
    const [x, y] = at(kmh, redline);
    drawText(image, String(gear + 1), [x, y - 11], { size: 10, colour: colours.gear, align: 'centre' });
  });
  const top = estimates.topSpeed.kmh;
  drawLine(image, [at(top, 0), at(top, redline)], 1.5, INK);
  drawText(image, `Revs in each gear. Simulated top speed ${top.toFixed(0)} km/h`, [left, PLOT.top - 20], {
    size: 11,
    colour: INK,
    mostWidth: PLOT.width,
  });
}

export function dynoChart(dyno: Dyno, title: string): Image {
  const image = filledImage(1000, 490, [255, 255, 255]);
  drawText(image, title, [60, 36], { size: 20, colour: INK, mostWidth: 880 });
  drawCurves(image, 60, dyno);
  drawGears(image, 560, dyno);
  return image;
}
