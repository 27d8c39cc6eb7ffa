import { groupBy, sumBy } from '../base/collections.ts';
import { describePlace } from '../base/error.ts';
import { formatCount, formatNumber, formatList } from '../base/words.ts';
import { type Finding, SEVERITIES } from '../check/finding.ts';
import type { RoundTrips } from '../jobs/round-trip.ts';
import { aligned } from './terminal.ts';

const EVIDENCE = {
  engine: "read from the game's code",
  derived: "reasoned from the game's code",
  observed: 'seen in use',
  reported: "reported by other tools' authors",
};

const FIX_FLAGS = { safe: '--fix', lossy: '--fix --lossy' };

/** A finding inside a pack, where `--fix` cannot reach. */
export function insidePack({ fix, ...finding }: Finding): Finding {
  if (!fix) return finding;
  return {
    ...finding,
    remedy: `${finding.remedy} Once the pack is extracted, ${FIX_FLAGS[fix]} on the folder does this, and install takes that folder.`,
  };
}

const PLACES_SHOWN = 3;

/** The findings of one code in one file: their places, then the effect and the remedy once. */
function linesOf(findings: readonly Finding[], showAll: boolean): string[] {
  const [{ severity, code, effect, evidence, remedy, fix }] = findings;
  const firsts = findings.map((finding) => ({ ...finding, file: undefined }));
  const repeats = findings.flatMap(({ member, others }) => others.map((other) => ({ ...other, member })));
  const shown = [...firsts, ...repeats].slice(0, showAll ? Infinity : PLACES_SHOWN);
  const hidden = sumBy(findings, ({ count }) => count) - shown.length;
  const lines = [
    ...shown.map((place) => [describePlace(place), place.message].filter(Boolean).join(': ')),
    ...(hidden > 0 ? [`... and ${formatCount(hidden, 'more place')}`] : []),
    `Effect: ${effect}${code === 'file/not-opened' ? '' : ` (${EVIDENCE[evidence]})`}`,
    `Remedy: ${remedy}${fix ? ` ${FIX_FLAGS[fix]} does this.` : ''}`,
  ];
  return [`  ${severity} ${code}`, ...lines.map((line) => `    ${line}`)];
}

/** Findings for people, file by file. Without `showAll`, only the first few places of each. */
export function findingsText(findings: readonly Finding[], showAll = false): string {
  return [...groupBy(findings, ({ file }) => file)]
    .map(([file, ofFile]) => {
      const groups = [...groupBy(ofFile, ({ code }) => code).values()];
      return [file, ...groups.flatMap((group) => linesOf(group, showAll))].join('\n');
    })
    .join('\n\n');
}

/** `1 error, 2 warnings and 0 notes`. */
export function tally(findings: readonly Pick<Finding, 'severity'>[]): string {
  return formatList(
    SEVERITIES.map((severity) =>
      formatCount(findings.filter((each) => each.severity === severity).length, severity),
    ),
  );
}

/** A table by format, then each file or member that did not come back the same. */
export function roundTripText(rows: readonly RoundTrips[]): string {
  const table = rows.map(({ format, files, members, read, identical }) => [
    format,
    ...[files, members, read, identical].map((count) => formatNumber(count)),
  ]);
  const failures = rows.flatMap((row) => row.failures);
  const identical = sumBy(rows, (row) => row.identical);
  return [
    aligned([['Format', 'Files', 'Members', 'Read', 'Written back unchanged'], ...table]),
    ...failures.map((place) => `Not written back: ${describePlace(place)}`),
    `${formatNumber(identical)} of ${formatNumber(identical + failures.length)} files and members were read and written back byte for byte, in memory.`,
  ].join('\n');
}
