// The games' text files, as lines that each hold their own ending, so that comments and spacing are kept.
import { decodeGameText, encodeGameText, written } from '../../binary/index.ts';

export interface Lines {
  lines: string[];
}

const CRLF = Uint8Array.of(13, 10);

export function readLines(data: Uint8Array): Lines {
  return { lines: decodeGameText(data).match(/[^\n]*\n|[^\n]+/g) ?? [] };
}

export function writeLines(value: Lines): Uint8Array {
  return written((writer) => {
    const { lines } = writer.expectObject(value);
    writer.expectLists({ lines });
    for (const [index, line] of lines.entries()) {
      writer.put(writer.inside(['lines', index], () => encodeGameText(writer, line)));
      // A line that was added by hand usually comes without its ending.
      if (index < lines.length - 1 && !line.endsWith('\n'))
        writer.put(CRLF.subarray(line.endsWith('\r') ? 1 : 0));
    }
  });
}
