import { formatCount, formatNumber } from '../../base/words.ts';
import { NARROWEST_METRES } from '../../check/rules/centre-line.ts';
import { hasWidth } from '../../engine/line-query.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { groundFormat } from '../../formats/viper/ground.ts';
import { lapLength, lineFormat } from '../../formats/viper/line.ts';
import { solidsFormat } from '../../formats/viper/solids.ts';
import { claimOrigin } from '../../track/lines/origin.ts';
import { drivableSpans } from '../../track/lines/road.ts';
import { needContent, repairOf } from './repair.ts';

const SPACING_METRES = 5;

export const bringOriginBeside = repairOf(lineFormat, (centre) => [
  claimOrigin(centre),
  'Turned two tangents slightly, so that a segment claims the origin. No node moved.',
]);

/** The first and the last stay as they are, since the grid stands in them. */
export const joinMiddleSectors = repairOf(lineFormat, (centre) => {
  const last = centre.nodes[centre.nodes.length - 1].sector;
  const nodes = centre.nodes.map((node) => ({
    ...node,
    sector: node.sector === last ? 3 : Math.min(node.sector, 2),
  }));
  return [{ ...centre, nodes }, `Joined sectors 2 to ${last - 1}.`];
});

export const measureCorridor = repairOf(lineFormat, (centre, _, archive) => {
  const ground = needContent(archive, trackMembers.ground, groundFormat);
  const spans = drivableSpans(
    { centre, ground, solids: needContent(archive, trackMembers.solids, solidsFormat) },
    SPACING_METRES,
  );
  const measured: number[] = [];
  const nodes = centre.nodes.map((node) => {
    if (hasWidth(node)) return node;
    const { left, right } =
      spans.at(Math.round((spans.length * node.distance) / lapLength(centre)) % spans.length) ?? spans[0];
    // The corridor is the same on both sides, and reset cars are put near its edge: the nearer edge decides.
    const width = Math.max(NARROWEST_METRES, 2 * Math.min(-left, right));
    measured.push(width);
    return { ...node, width };
  });
  const range = [Math.min(...measured), Math.max(...measured)].map((metres) => formatNumber(metres, 1));
  return [
    { ...centre, nodes },
    `Gave ${formatCount(measured.length, 'node')} the width of the road there, from ${range[0]} to ${range[1]} m.`,
  ];
});
