import { DOMParser, type Document } from '@xmldom/xmldom';
import { PaddockError, messageOf } from '../../base/error.ts';
import { enforceCount, enforceLimit } from '../../base/limits.ts';

/** The libraries recurse, and need about a kilobyte for each element. */
function enforceXmlLimits(text: string): void {
  enforceCount('xmlElements', text, /<\w/g);
  let depth = 0;
  const tags = text.replace(/<!\[CDATA\[[^]*?(\]\]>|$)|<!--[^]*?(-->|$)/g, '');
  for (const [mark] of tags.matchAll(/<[\w/]|\/>/g)) {
    depth = Math.max(0, depth + (mark.includes('/') ? -1 : 1));
    enforceLimit('nesting', depth);
  }
}

/** Scripts write `<ns0:gpx>` for `<gpx>`, and togeojson goes by the whole name. */
function withoutRootPrefix(text: string): string {
  const prefix = /<(\w+:)?(?:gpx|kml|svg)[\s>]/.exec(text)?.[1];
  return prefix ? text.replaceAll(`<${prefix}`, '<').replaceAll(`</${prefix}`, '</') : text;
}

/** A drawing copied out of a web page uses prefixes that it never declares. Nothing here needs their meaning. */
function namespacesFor(text: string): Record<string, string> {
  const namespaces: Record<string, string> = {};
  for (const [, prefix] of text.matchAll(/[<\s](?!xml)([a-z][\w-]{0,30}):[a-z]/gi))
    namespaces[prefix] = prefix;
  return namespaces;
}

export function parseXml(given: string): Document {
  enforceXmlLimits(given);
  const text = withoutRootPrefix(given.trimStart());
  try {
    // Only fatal errors throw; the lesser ones would otherwise be printed.
    return new DOMParser({ onError() {}, xmlns: namespacesFor(text) }).parseFromString(text, 'text/xml');
  } catch (cause) {
    throw new PaddockError(`This is not valid XML (${messageOf(cause).split('\n')[0]}).`, {
      remedy: 'It may be cut short. Export it again.',
      cause,
    });
  }
}
