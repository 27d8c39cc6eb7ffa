import { Parser } from 'htmlparser2';
import { PaddockError } from './error.ts';
import { enforceCount, enforceLimit } from './limits.ts';
import { lineAt } from './text.ts';

export interface XmlElement {
  /** Without its prefix, since scripts write `<ns0:gpx>` for `<gpx>`. */
  name: string;
  attributes: Partial<Record<string, string>>;
  /** What follows its last child. */
  text: string;
  parent: XmlElement | undefined;
  /** Where its opening tag ends. */
  offset: number;
}

/**
 * Gives `take` each element as it ends, so children come before their parent, and keeps none of them.
 * Entities that the file declares are not expanded.
 */
export function walkXml(text: string, take: (element: XmlElement) => void): void {
  enforceCount('xmlElements', text, /<\w/g);
  let open: XmlElement | undefined;
  let depth = 0;
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        enforceLimit('nesting', ++depth);
        if (open) open.text = '';
        const name = tag.slice(tag.indexOf(':') + 1);
        open = { name, attributes, text: '', parent: open, offset: parser.endIndex };
      },
      ontext(part) {
        if (open) open.text += part;
      },
      onclosetag(tag, isImplied) {
        // The parser supplies a missing end tag, and says the same of `<a/>`, which ends where it opened.
        if (!open || (isImplied && open.offset !== parser.endIndex)) {
          throw new PaddockError(`This is not valid XML (<${tag.slice(0, 60)}> is never closed).`, {
            code: 'file/invalid-xml',
            line: lineAt(text, open?.offset ?? text.length),
            remedy: 'It may be cut short. Export it again.',
          });
        }
        take(open);
        open = open.parent;
        depth--;
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
}
