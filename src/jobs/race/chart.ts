// A race as a picture: the map with every car's path and the incidents, above their speeds round the lap.
import { besideLine, placesAlong, pointOnLine } from '../../engine/line-query.ts';
import type { Pose } from '../../engine/race/recording.ts';
import { KMH_PER_METRE_PER_SECOND as KMH } from '../../engine/units.ts';
import type { Line } from '../../formats/viper/line.ts';
import { largest } from '../../geometry/series.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { INK, drawAxes, mapProjection, seriesColour } from '../../media/axes.ts';
import { type Point, drawLine, drawLines, fillCircle, filledImage } from '../../media/draw.ts';
import type { Colour, Image } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import type { IncidentGroup } from './places.ts';
import type { RaceRecording, RaceResult } from './race-track.ts';

const MAP = { left: 70, top: 110, width: 1260, height: 720 };
const TRACE = { left: 70, top: 900, width: 1260, height: 230 };

const ROAD_EDGE: Colour = [150, 154, 162];
const FAULT: Colour = [214, 40, 40];
const RACING_INCIDENT: Colour = [110, 116, 128];

/** A car's path, cut wherever `isBreak` says. */
function strokes(poses: readonly Pose[], at: (pose: Pose) => Point, isBreak: (a: Pose, b: Pose) => boolean) {
  const lines: Point[][] = [];
  poses.forEach((pose, i) => {
    if (i === 0 || isBreak(poses[i - 1], pose)) lines.push([]);
    lines[lines.length - 1].push(at(pose));
  });
  return lines;
}

/** Numbered as in the list of incidents. Faults are drawn last, so that they lie on top. */
function markIncidents(
  image: Image,
  groups: readonly IncidentGroup[],
  at: (group: IncidentGroup) => Point,
): void {
  for (const [index, group] of [...groups.entries()].reverse()) {
    fillCircle(image, at(group), 10, group.isRacingIncident ? RACING_INCIDENT : FAULT);
    drawText(image, String(index + 1), at(group), { size: 9, align: 'centre', weight: 0.18 });
  }
}

function roadEdges(centre: Line): Vec2[][] {
  const places = placesAlong(centre, 5);
  return [-0.5, 0.5].map((side) =>
    [...places, places[0]].map((place) =>
      besideLine(pointOnLine(centre, place), side * Math.max(0, centre.nodes[place.segment].width || 0)),
    ),
  );
}

function drawMap(image: Image, { incidents }: RaceResult, { centre, poses }: RaceRecording): void {
  const edges = roadEdges(centre);
  const at = mapProjection(
    MAP,
    edges.flat().map(([x, z]) => [x, 0, z]),
  );
  drawLines(
    image,
    edges.map((edge) => edge.map((point) => at(...point))),
    1,
    ROAD_EDGE,
  );
  poses.forEach((path, car) => {
    const lines = strokes(
      path,
      ({ position }) => at(position[0], position[2]),
      (a, b) => a.resets !== b.resets,
    );
    drawLines(image, lines, 0.9, seriesColour(car));
  });

  const { position, heading } = pointOnLine(centre, { segment: 0, t: 0 });
  const [x, y] = at(...position);
  const mark = (ahead: number, right: number): Point => [
    x + ahead * heading[0] + right * heading[1],
    y - ahead * heading[1] + right * heading[0],
  ];
  drawLines(
    image,
    [
      [mark(0, -14), mark(0, 14)],
      [mark(8, -9), mark(17, 0), mark(8, 9)],
    ],
    2,
    INK,
  );

  // Each number stands off from its place, which it would otherwise hide.
  const placeOf = (group: IncidentGroup) => at(group.position[0], group.position[2]);
  const labelOf = (group: IncidentGroup): Point => {
    const [across, down] = placeOf(group);
    const angle = 2.4 * incidents.indexOf(group);
    return [across + 26 * Math.cos(angle), down + 26 * Math.sin(angle)];
  };
  for (const group of incidents) {
    const colour = group.isRacingIncident ? RACING_INCIDENT : FAULT;
    drawLine(image, [placeOf(group), labelOf(group)], 1, colour);
    for (const event of group.events)
      fillCircle(image, at(event.position[0], event.position[2]), 2.5, colour);
  }
  markIncidents(image, incidents, labelOf);
}

function drawSpeeds(
  image: Image,
  { incidents, lapMetres, laps }: RaceResult,
  { poses }: RaceRecording,
): void {
  const racing = poses.map((path) => path.filter(({ lap }) => lap >= 1 && lap <= laps));
  const fastest = largest([1, ...racing.map((path) => largest(path.map(({ speed }) => speed)))]);
  const at = drawAxes(image, TRACE, [lapMetres, KMH * fastest], 'Speed in km/h, by metres into the lap');
  racing.forEach((path, car) => {
    const isBreak = (a: Pose, b: Pose) => Math.abs(a.metres - b.metres) > lapMetres / 2;
    drawLines(
      image,
      strokes(path, ({ metres, speed }) => at(metres, KMH * speed), isBreak),
      1,
      seriesColour(car),
    );
  });
  markIncidents(image, incidents, ({ metres, isRacingIncident }) => [
    at(metres, 0)[0],
    TRACE.top - (isRacingIncident ? 14 : 36),
  ]);
}

/** A picture of a recorded race: its paths, incidents and speeds. */
export function raceChart(title: string, result: RaceResult, recording: RaceRecording): Image {
  const image = filledImage(1400, 1190, [255, 255, 255]);
  const text = { colour: INK, mostWidth: MAP.width };
  drawText(image, title, [MAP.left, 34], { ...text, size: 20 });
  const key = 'Red marks a fault, and grey a racing incident.';
  drawText(image, `${key} ${result.caveat}`, [MAP.left, 62], { ...text, size: 9 });
  result.cars.forEach((_, car) =>
    drawText(image, `Car ${car + 1}`, [MAP.left + 78 * car, 84], {
      size: 10,
      colour: seriesColour(car),
      weight: 0.2,
    }),
  );
  drawMap(image, result, recording);
  drawSpeeds(image, result, recording);
  return image;
}
