import { DOMParser, type Document } from '@xmldom/xmldom';
import { PaddockError, messageOf } from '../../base/error.ts';
import { enforceCount, enforceLimit } from '../../base/limits.ts';

/** The libraries recurse, and need about a kilobyte for each element. */
function enforceXmlLimits(text: string): void {
  enforceCount('xmlElements', text, /<\w/g);
  let depth = 0;
  for (const [mark] of text
    .replace(/<!\[CDATA\[[^]*?(\]\]>|$)|<!--[^]*?(-->|$)/g, '')
    .matchAll(/<[\w/]|\/>/g)) {
    depth = Math.max(0, depth + (mark.includes('/') ? -1 : 1));
    enforceLimit('nesting', depth);
  }
}

export function parseXml(text: string): Document {
  enforceXmlLimits(text);
  try {
    // Only fatal errors throw; the lesser ones would otherwise be printed.
    return new DOMParser({ onError() {} }).parseFromString(text.trimStart(), 'text/xml');
  } catch (cause) {
    throw new PaddockError(`This is not valid XML (${messageOf(cause).split('\n')[0]}).`, {
      remedy: 'It may be cut short. Export it again.',
      cause,
    });
  }
}
