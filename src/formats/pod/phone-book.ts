// Com\modem.ann, the modem's phone book (docs/formats/pod.md).
import { unlessRefused } from '../../base/refusal.ts';
import { array, decode, u32, written } from '../../binary/index.ts';
import type { WritableFormat } from '../format.ts';
import { countedText, misfit } from './fields.ts';

const PHONE_BOOK_ENTRIES = 3;

export interface PhoneBook {
  /** The last lacks its number if the file ends early. */
  entries: { name: string; number?: string }[];
  /** Whether each text ends with a zero that its length counts. If only some do, those keep it in the text. */
  zeroEnded: boolean;
}

const storedText = countedText(u32, Infinity);

const LARGEST_BOOK = 4096;

function readPhoneBook(data: Uint8Array): PhoneBook {
  if (data.length < 4 || data.length > LARGEST_BOOK)
    throw misfit(`Three names and numbers cannot take ${data.length} bytes.`, {
      offset: Math.min(data.length, LARGEST_BOOK),
    });
  const stored = decode(array(storedText), data);
  const zeroEnded = stored.every((text) => text.endsWith('\0'));
  const texts = zeroEnded ? stored.map((text) => text.slice(0, -1)) : stored;
  const entries = texts.flatMap((name, at) => (at % 2 === 0 ? [{ name, number: texts.at(at + 1) }] : []));
  return { entries, zeroEnded };
}

function writePhoneBook(value: PhoneBook): Uint8Array {
  return written((writer) => {
    const { entries, zeroEnded } = writer.expectObject(value);
    writer.expectLists({ entries });
    const end = writer.expectChoice('zeroEnded', zeroEnded, [true, false]) ? '\0' : '';
    for (const [index, entry] of entries.entries()) {
      for (const field of ['name', 'number'] as const) {
        writer.inside(['entries', index, field], () => {
          const text = writer.expectObject(entry)[field];
          if (typeof text === 'string') storedText.write(writer, text + end);
          else if (text !== undefined || field === 'name' || index < entries.length - 1)
            writer.refuse(text, 'text');
        });
      }
    }
    if (entries.length === 0 || writer.offset > LARGEST_BOOK)
      writer.fail('There should be three short entries.');
  });
}

export const isWholeBook = ({ entries }: PhoneBook): boolean =>
  entries.length === PHONE_BOOK_ENTRIES && entries.every(({ number }) => number !== undefined);

export const phoneBookFormat: WritableFormat<PhoneBook> = {
  id: 'pod/phone-book',
  name: 'POD phone book',
  extensions: ['.ann'],
  fileName: /^modem\.ann$/i,
  detect(data) {
    const book = unlessRefused(() => readPhoneBook(data));
    return !!book && isWholeBook(book) && /^\P{Cc}+$/u.test(book.entries.flatMap(Object.values).join(''));
  },
  read: readPhoneBook,
  write: writePhoneBook,
  summarise: ({ entries }) => ({ entries }),
};
