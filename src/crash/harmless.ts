const routine = [
  /No mapfile present|try triple buffer|vid: triple buffer on|setting driving video mode|DDERR_WRONGMODE/,
  /vid: [1-9]\d* meg card|\.csu--using default|Couldn't open options file|Can't XLAT|Max alloc:|^Config Dir:/,
];

/** The game asks for each opponent's paint, `<car><number>.tex`, and does without if there is none. */
const PAINT_PROBE = /tex not found: (\S*\d\.tex)/i;
const FAILED_LOOKUP = /ResourceGet\("([^"]*)"\) returning NULL/i;
const FAILED_SURFACE = /Unable to create surface/i;

/** The first surface that fails while triple buffering is tried is made again without it. */
function isRetried(lines: readonly string[], index: number): boolean {
  if (!FAILED_SURFACE.test(lines[index])) return false;
  const before = lines.slice(Math.max(0, index - 3), index);
  const previous = before.findLast((line) => line.includes('triple buffer') || FAILED_SURFACE.test(line));
  return previous?.includes('try triple buffer') ?? false;
}

/** The lines that could bear on a crash. */
export function withoutHarmless(lines: readonly string[]): string[] {
  const probed = new Set(lines.flatMap((line) => PAINT_PROBE.exec(line)?.[1] ?? []));
  const isProbe = (line: string) => PAINT_PROBE.test(line) || probed.has(FAILED_LOOKUP.exec(line)?.[1] ?? '');
  return lines.filter(
    (line, index) =>
      !routine.some((pattern) => pattern.test(line)) && !isProbe(line) && !isRetried(lines, index),
  );
}
