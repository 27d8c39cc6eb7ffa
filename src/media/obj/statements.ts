import { decimalOf } from '../../base/decimal.ts';
import { PaddockError } from '../../base/error.ts';
import { decodeText } from '../../base/text.ts';

/** One line of an OBJ or MTL file. */
export interface Statement {
  /** In lower case. */
  keyword: string;
  /** All that follows, trimmed. Names may hold spaces and `#`. */
  rest: string;
  line: number;
}

export function* statementsOf(bytes: Uint8Array): Generator<Statement> {
  const lines = decodeText(bytes).split(/\r\n?|\n/);
  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    const pieces = [lines[index].trim()];
    for (
      let last = pieces[0];
      last.endsWith('\\') && last[0] !== '#' && index + 1 < lines.length;
      pieces.push(last)
    ) {
      pieces[pieces.length - 1] = last.slice(0, -1);
      last = lines[++index].trim();
    }
    const text = pieces.join(' ');
    const gap = text.search(/\s|$/);
    if (text) yield { keyword: text.slice(0, gap).toLowerCase(), rest: text.slice(gap).trim(), line };
  }
}

/** The words before any comment. */
export function wordsOf({ rest }: Statement): string[] {
  const comment = rest.indexOf('#');
  return (comment < 0 ? rest : rest.slice(0, comment)).match(/\S+/g) ?? [];
}

/** The statement's numbers, of which there must be at least `least`. */
export function numbersOf(statement: Statement, least: number): number[] {
  const numbers = wordsOf(statement).map(decimalOf);
  if (numbers.length >= least && numbers.every(Number.isFinite)) return numbers;
  const { keyword, rest, line } = statement;
  throw new PaddockError(`"${keyword}" needs ${least} numbers, but has "${rest.slice(0, 60)}".`, {
    line,
    remedy: 'Correct this line, or export the model again.',
  });
}

export const unquoted = (text: string): string => text.replace(/^"(.*)"$/, '$1');
