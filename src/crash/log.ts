import { decodeText } from '../base/text.ts';

export interface LoggedFrame {
  address?: number;
  /** As the game's own `trace:` line gives it. */
  symbol?: string;
  offset?: number;
}

/** What `log.log` and `except.log` say, together. Builds differ in which line goes to which file. */
export interface Log {
  /** Up to the crash, without separator lines, frames or traces. */
  messages: string[];
  /** The text of the message that ended the game on purpose. */
  panic?: string;
  fault?: { task?: string; address: number; exception: string };
  /** Innermost first. */
  frames: LoggedFrame[];
  /** Whether the 1.0 `race.exe` wrote it, if its opening banner tells. */
  isFromExe?: boolean;
  /** The game stopped logging at its size limit. */
  isFull: boolean;
}

/** The game's own messages are at most 255 characters long. */
const LONGEST_LINE = 512;

const PANIC = /^(?:Panic ?:|Hang!|ASSERTION FAILURE:) *(.*)/;
const FAULT = /^EXCEPTION: Task "(.*)" @ ([\da-f]+) : (\S+)/i;
const FRAME = /^\( *([\da-f]{8}) *, *([^\s,]+) *, *(\S+) *\)/i;
const TRACE = /^trace: (?:byte 0x([\da-f]+) of "(.*)"|Can't find 0x([\da-f]+) in mapfile)/i;

const banners = [
  { date: 'Oct 21 1998 08:49:56', isFromExe: true },
  { date: 'Jan 25 1999 11:47:39', isFromExe: false },
];

// eslint-disable-next-line no-control-regex -- the escape that starts a terminal's colour code
const COLOUR_CODE = /\x1b\[[\d;]*[a-z]/gi;

/** What a forum, a mail or a terminal puts before a line: quoting marks, BBCode, a time of day. */
const LEAD_IN = /^(?:[\s>]|\[(?:code|quote)[^\]]*\]|\[?\d\d:\d\d:\d\d[.\d]*\]?)+/i;

/** A log that was copied from a forum also has curly quotes and unbreakable spaces. */
function linesOf(bytes: Uint8Array): string[] {
  return decodeText(bytes)
    .replaceAll('\0', '')
    .replace(COLOUR_CODE, '')
    .replaceAll('\u00a0', ' ')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .split(/[\r\n]+/)
    .map((line) => line.trim().slice(0, LONGEST_LINE).replace(LEAD_IN, ''))
    .filter((line) => !/^(=*|NON-DEBUG)$/.test(line));
}

const hex = (digits: string | undefined) => (digits === undefined ? undefined : parseInt(digits, 16));
const matches = (lines: readonly string[], pattern: RegExp) =>
  lines.map((line) => pattern.exec(line)).filter((match) => match !== null);

export function parseLog(files: readonly Uint8Array[]): Log {
  const byFile = files.map(linesOf);
  const lines = byFile.flat();
  // Should both files hold the frames, one list is enough.
  const fromOneFile = (pattern: RegExp) =>
    byFile.map((each) => matches(each, pattern)).find((found) => found.length > 0) ?? [];
  const stack = fromOneFile(FRAME).filter(([, , , handler]) => handler !== 'my_handler');
  const traces = fromOneFile(TRACE);
  // The dump's header is no frame, but may have been given a trace line.
  const named = traces.slice(stack.length > 0 ? Math.max(0, traces.length - stack.length) : 0);
  const frames = Array.from({ length: Math.max(stack.length, named.length) }, (_, index) => ({
    address: hex(stack[index]?.[1] ?? named[index]?.[3]),
    symbol: named[index]?.[2],
    offset: hex(named[index]?.[1]),
  }));

  const [panic] = matches(lines, PANIC);
  const [stated] = matches(lines, FAULT);
  const fault = stated
    ? { task: stated[1], address: parseInt(stated[2], 16), exception: stated[3] }
    : stack[0] && { address: parseInt(stack[0][1], 16), exception: stack[0][2] };
  const messages = byFile.flatMap((each) => {
    const end = each.findIndex((line) => PANIC.test(line) || FAULT.test(line));
    return each.slice(0, end < 0 ? undefined : end).filter((line) => !FRAME.test(line) && !TRACE.test(line));
  });
  return {
    messages,
    panic: panic?.[1],
    // A panic ends by writing to address 0 on purpose, which is no cause.
    fault: panic ? undefined : fault,
    // When `except.log` cannot be made, only the EXCEPTION line is written.
    frames: frames.length === 0 && fault ? [{ address: fault.address }] : frames,
    isFromExe: banners.find(({ date }) => lines.some((line) => line.includes(date)))?.isFromExe,
    isFull: lines.some((line) => line.includes('Maximum logfile size reached')),
  };
}
