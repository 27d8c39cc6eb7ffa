import type { Line } from '../../formats/viper/line.ts';
import { boundsOf } from '../../geometry/vector.ts';
import { type Point, drawLine, filledImage } from '../../media/draw.ts';
import type { Colour, Image } from '../../media/image.ts';

const [WIDTH, HEIGHT, BORDER] = [300, 200, 16];
const ROAD: Colour = [240, 192, 0];
const MARKS: Colour = [255, 255, 255];

/** The pre-race map, north up, in the colours of the shipped ones, with the start line and an arrow. */
export function drawMap({ nodes }: Line): Image {
  const { min, max } = boundsOf(nodes.map(({ x, z }) => [x, 0, z]));
  const scale = Math.min((WIDTH - 2 * BORDER) / (max[0] - min[0]), (HEIGHT - 2 * BORDER) / (max[2] - min[2]));
  const points = [...nodes, nodes[0]].map(({ x, z }): Point => [
    WIDTH / 2 + scale * (x - (min[0] + max[0]) / 2),
    HEIGHT / 2 - scale * (z - (min[2] + max[2]) / 2),
  ]);
  const image = filledImage(WIDTH, HEIGHT, [0, 0, 0]);
  drawLine(image, points, 5, ROAD);

  const { tangentX, tangentZ, segmentLength } = nodes[0];
  const [dx, dy] = [tangentX / segmentLength, -tangentZ / segmentLength];
  const mark = (ahead: number, right: number): Point => [
    points[0][0] + ahead * dx - right * dy,
    points[0][1] + ahead * dy + right * dx,
  ];
  drawLine(image, [mark(0, -7), mark(0, 7)], 3, MARKS);
  drawLine(image, [mark(7, -5), mark(12, 0), mark(7, 5)], 2, MARKS);
  return image;
}
