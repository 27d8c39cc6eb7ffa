import { DOMParser, type Document } from '@xmldom/xmldom';
import { PaddockError, messageOf } from '../../base/error.ts';

export function parseXml(text: string): Document {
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
