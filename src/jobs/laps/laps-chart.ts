// One lap or two as a picture: their paths, their speeds, and the pedals of one or the gap between two.
import { formatLapTime } from '../../base/lap-time.ts';
import { KMH_PER_METRE_PER_SECOND as KMH } from '../../engine/units.ts';
import { largest } from '../../geometry/series.ts';
import { INK, drawAxes, mapProjection, seriesColour } from '../../media/axes.ts';
import { drawLine, fillCircle, filledImage } from '../../media/draw.ts';
import type { Colour, Image } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import type { LapComparison } from './compare-laps.ts';
import type { ChosenLap } from './recorded-laps.ts';

const MAP = { left: 70, top: 100, width: 1260, height: 440 };
const SPEEDS = { left: 70, top: 590, width: 1260, height: 230 };
const BENEATH = { left: 70, top: 900, width: 1260, height: 170 };
const THROTTLE: Colour = [0, 158, 115];
const BRAKE: Colour = [214, 40, 40];

function drawGaps(image: Image, { gaps }: LapComparison, length: number): void {
  const milliseconds = gaps.map(({ seconds }) => 1000 * Math.abs(seconds));
  const caption = 'Milliseconds between them, in the colour of the lap that leads';
  const at = drawAxes(image, BENEATH, [length, largest(milliseconds)], caption);
  const points = gaps.map(({ metres }, i) => at(metres, milliseconds[i]));
  gaps.forEach(({ seconds }, i) =>
    drawLine(image, [points[Math.max(0, i - 1)], points[i]], 2, seriesColour(seconds < 0 ? 1 : 0)),
  );
}

function drawPedals(image: Image, { samples }: ChosenLap, length: number): void {
  const at = drawAxes(image, BENEATH, [length, 100], 'Throttle (green) and brake (red), in percent');
  const traceOf = (pedal: 'throttle' | 'brake') =>
    samples.map((sample) => at(sample.metres, Math.min(100, 100 * sample[pedal])));
  drawLine(image, traceOf('throttle'), 1.5, THROTTLE);
  drawLine(image, traceOf('brake'), 1.5, BRAKE);
}

/** A picture of one lap, or of two and where one loses time. */
export function lapsChart([first, second]: readonly ChosenLap[], comparison?: LapComparison): Image {
  const image = filledImage(1400, 1130, [255, 255, 255]);
  const laps = second ? [first, second] : [first];
  const onMap = mapProjection(
    MAP,
    laps.flatMap(({ samples }) => samples.map(({ position }) => position)),
  );
  laps.forEach(({ title, seconds, samples }, i) => {
    const colour = seriesColour(i);
    drawText(image, `${formatLapTime(seconds)}  ${title}`, [MAP.left, 34 + 30 * i], {
      size: 16,
      colour,
      mostWidth: MAP.width,
    });
    const path = samples.map(({ position: [x, , z] }) => onMap(x, z));
    drawLine(image, path, 1.5, colour);
  });
  const length = first.samples[first.samples.length - 1].metres;
  const step = 500 * Math.ceil(length / 6000);
  for (let mark = 0; mark < length; mark += step) {
    const [x, , z] = (first.samples.find(({ metres }) => metres >= mark) ?? first.samples[0]).position;
    const [across, down] = onMap(x, z);
    fillCircle(image, [across, down], 3.5, INK);
    drawText(image, `${mark} m`, [across + 8, down - 10], { size: 9, colour: INK });
  }

  const traces = comparison ? [first.samples, comparison.gaps] : [first.samples];
  const fastest = largest(traces.flat().map(({ speed }) => KMH * speed));
  const onSpeeds = drawAxes(image, SPEEDS, [length, fastest], 'Speed in km/h, by metres into the lap');
  traces.forEach((trace, i) => {
    const points = trace.map(({ metres, speed }) => onSpeeds(metres, KMH * speed));
    drawLine(image, points, 1.5, seriesColour(i));
  });

  if (comparison) drawGaps(image, comparison, length);
  else drawPedals(image, first, length);
  return image;
}
