// BETAMNU.BIN, the menu tree (docs/formats/pod.md).
import { viewOf } from '../../base/bytes.ts';
import { maxBy, sumBy } from '../../base/collections.ts';
import type { PaddockError } from '../../base/error.ts';
import { unlessRefused } from '../../base/refusal.ts';
import {
  type Infer,
  type Layout,
  array,
  countOf,
  decode,
  described,
  fixedString,
  i16,
  i32,
  mapped,
  struct,
  u32,
  written,
} from '../../binary/index.ts';
import type { ReadOptions, WritableFormat } from '../format.ts';
import { EDITIONS, type Edition } from './edition.ts';
import { misfit } from './fields.ts';

const HEADER_SIZE = 12;
const SIZE_OFFSET = 8;
const ITEM_SLOTS: Record<Edition, number> = { first: 90, retail: 200 };

/** A fixed run of words, shown without the zeros at its end. */
const zeroFilled = (length: number) =>
  mapped(
    array(i32, length),
    (all) => all.slice(0, all.findLastIndex((word) => word !== 0) + 1),
    (words, writer) => {
      if (!Array.isArray(words) || words.length > length) writer.refuse(words, `up to ${length} numbers`);
      return [...words, ...new Array<number>(length - words.length).fill(0)];
    },
  );

const item = struct({
  top: described(i32, 'on a screen of 640 x 480', 'px'),
  bottom: described(i32, '', 'px'),
  left: described(i32, '', 'px'),
  right: described(i32, '', 'px'),
  label: described(fixedString(0x40), "the editor's; the game shows text from its DICOS tables"),
  unknown50: described(array(i32, 6), 'from the fourth on, perhaps the neighbouring items'),
  action: described(i32, "index into the game's table of functions"),
  unknown6c: array(i32, 2),
  type: described(i32, '6 and 10 carry a list'),
  listLength: described(i32, 'entries in the list'),
  listTable: described(i32, "index into the game's table of lists"),
  unknown80: array(i32, 20),
  listActions: described(zeroFilled(11), "one for each entry; type 10's begin at the second word"),
});

function menuOf(slots: number): Layout<Menu> {
  const menu = menuRecord(slots);
  const tooMany = (count: number) => `A menu has room for ${slots} items, not ${count}.`;
  return {
    ...menu,
    read(reader) {
      const start = reader.offset;
      const value = menu.read(reader);
      return value.items.length > slots ? reader.fail(tooMany(value.items.length), start) : value;
    },
    write(writer, value) {
      menu.write(writer, value);
      if (value.items.length > slots) writer.fail(tooMany(value.items.length));
    },
  };
}

function menuRecord(slots: number) {
  return struct({
    name: described(fixedString(0x44), "the editor's, in French"),
    number: described(i16, 'by which the game finds the menu'),
    handler: described(i16, "index into the game's table of functions; -1 for none"),
    unknown48: array(i32, 2),
    itemCount: countOf('items', u32),
    addresses: described(zeroFilled(slots), "the editor's stale pointers; 200 slots in the retail edition"),
    items: array(item),
  });
}

const treeOf = (edition: Edition) =>
  struct({
    unknownWords: described(array(u32, 2), 'shipped as 32 and 1'),
    size: described(u32, 'of the rest of the file'),
    menus: array(menuOf(ITEM_SLOTS[edition])),
  });

export type MenuItem = Infer<typeof item>;
export type Menu = Infer<ReturnType<typeof menuRecord>>;
export type MenuTree = { edition: Edition } & Omit<Infer<ReturnType<typeof treeOf>>, 'size'>;

const statedLength = (data: Uint8Array) => HEADER_SIZE + viewOf(data).getUint32(SIZE_OFFSET, true);

function readMenus(data: Uint8Array, { edition: chosen }: ReadOptions = {}): MenuTree {
  if (data.length <= HEADER_SIZE)
    throw misfit('The file ends before its first menu.', { offset: data.length });
  if (statedLength(data) !== data.length) {
    throw misfit(`The header gives the file ${statedLength(data)} bytes, but it has ${data.length}.`, {
      offset: Math.min(statedLength(data), data.length),
    });
  }
  const errors: PaddockError[] = [];
  for (const edition of chosen ? [chosen] : EDITIONS) {
    const tree = unlessRefused(
      () => decode(treeOf(edition), data),
      (error) => errors.push(error),
    );
    if (tree) return { edition, unknownWords: tree.unknownWords, menus: tree.menus };
  }
  throw maxBy(errors, ({ place }) => place.offset ?? 0);
}

function writeMenus(value: MenuTree): Uint8Array {
  const data = written((writer) => {
    const edition = writer.expectChoice('edition', writer.expectObject(value).edition, EDITIONS);
    treeOf(edition).write(writer, { ...value, size: 0 });
    if (value.menus.length === 0) writer.fail('There must be at least one menu.');
  });
  viewOf(data).setUint32(SIZE_OFFSET, data.length - HEADER_SIZE, true);
  return data;
}

/** The actions that an item's type has room for in its list. */
export const listRoomOf = ({ type }: MenuItem): number | undefined => ({ 6: 11, 10: 10 })[type];

export const menusFormat: WritableFormat<MenuTree> = {
  id: 'pod/menus',
  name: 'POD menu tree',
  extensions: ['.bin'],
  fileName: /^betamnu\.bin$/i,
  layout: treeOf('first'),
  detect: (data) =>
    data.length > HEADER_SIZE &&
    statedLength(data) === data.length &&
    unlessRefused(() => readMenus(data)) !== undefined,
  read: readMenus,
  write: writeMenus,
  summarise: ({ edition, menus }) => ({
    edition,
    menuCount: menus.length,
    itemCount: sumBy(menus, ({ items }) => items.length),
    menus: menus.map(({ number, name, handler, items }) => ({ number, name, handler, items: items.length })),
  }),
};
