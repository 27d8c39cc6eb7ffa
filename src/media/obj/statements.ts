import { parseDecimal } from '../../base/decimal.ts';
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

/** A line that ends with a backslash goes on in the next. */
export function* statementsOf(bytes: Uint8Array): Generator<Statement> {
  const text = decodeText(bytes);
  const lines = /([^\r\n]*)(?:\r\n?|\n|$)/y;
  let line = 0;
  function nextLine(): string {
    line++;
    return lines.exec(text)?.[1].trim() ?? '';
  }
  while (lines.lastIndex < text.length) {
    const first = line + 1;
    let [earlier, last] = ['', nextLine()];
    while (last.endsWith('\\') && !last.startsWith('#'))
      [earlier, last] = [`${earlier}${last.slice(0, -1)} `, nextLine()];
    const whole = earlier + last;
    const gap = whole.search(/\s|$/);
    if (whole)
      yield { keyword: whole.slice(0, gap).toLowerCase(), rest: whole.slice(gap).trim(), line: first };
  }
}

export const isBlenderHeader = ({ keyword, rest }: Statement): boolean =>
  keyword === '#' && rest.startsWith('Blender');

/** The words before any comment. */
export function wordsOf({ rest }: Statement): string[] {
  const comment = rest.indexOf('#');
  return (comment < 0 ? rest : rest.slice(0, comment)).match(/\S+/g) ?? [];
}

/** The statement's numbers, of which there must be at least `least`. */
export function numbersOf(statement: Statement, least: number): number[] {
  const numbers = wordsOf(statement).map(parseDecimal);
  if (numbers.length >= least && numbers.every(Number.isFinite)) return numbers;
  const { keyword, rest, line } = statement;
  throw new PaddockError(`"${keyword}" needs ${least} numbers, but has "${rest.slice(0, 60)}".`, {
    code: 'model/bad-statement',
    line,
    remedy: 'Correct this line, or export the model again.',
  });
}

export const unquoted = (text: string): string => text.replace(/^"(.*)"$/, '$1');
