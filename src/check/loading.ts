// Where the game's loaders are more forgiving than Paddock's readers (docs/formats/viper-resources.md).
import { viewOf } from '../base/bytes.ts';
import { formatNumber } from '../base/words.ts';
import type { Member } from '../formats/viper/archive.ts';
import { driversFormat } from '../formats/viper/drivers.ts';
import { groundFormat } from '../formats/viper/ground.ts';
import { LINE_HEADER, lineFormat } from '../formats/viper/line.ts';
import { setupFormat } from '../formats/viper/setup.ts';

const OPTIONAL_TYPES = [
  { format: lineFormat },
  { format: setupFormat, size: 140 },
  { format: driversFormat, size: 69_664 },
];

function lineHeaderFault(payload: Uint8Array): string | undefined {
  if (payload.length < 8) return undefined;
  const [marker, nodeSize] = [0, 4].map((offset) => viewOf(payload).getInt32(offset, true));
  const isRight = marker === LINE_HEADER.marker && nodeSize === LINE_HEADER.nodeSize;
  return isRight ? undefined : `Its header words are ${marker} and ${nodeSize}, not -2 and 68.`;
}

/** Why the game carries on as if this member were not there, if it does. */
export function whyIgnored({ tag, version, payload }: Member): string | undefined {
  const { format, size = payload.length } = OPTIONAL_TYPES.find((type) => type.format.tag === tag) ?? {};
  if (!format) return undefined;
  if (version !== format.version) return `Its version is ${version}, not ${format.version}.`;
  if (payload.length !== size)
    return `It has ${formatNumber(payload.length)} bytes, not ${formatNumber(size)}.`;
  return format === lineFormat ? lineHeaderFault(payload) : undefined;
}

const GROUND_BYTES = { header: 20, triangle: 56, node: 28 };

/** The member as the game takes it: a ground's nodes run to its end, whatever count its header gives. */
export function asLoaded(member: Member): Member {
  const { header, triangle, node } = GROUND_BYTES;
  if (member.tag !== groundFormat.tag || member.payload.length < header) return member;
  const stated = viewOf(member.payload);
  const nodeCount = (member.payload.length - header - triangle * stated.getInt32(0, true)) / node;
  if (!Number.isInteger(nodeCount) || nodeCount < 1 || nodeCount === stated.getInt32(4, true)) return member;
  const payload = Uint8Array.from(member.payload);
  viewOf(payload).setInt32(4, nodeCount, true);
  return { ...member, payload };
}
