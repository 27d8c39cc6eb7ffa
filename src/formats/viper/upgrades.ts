import {
  type Infer,
  type Layout,
  type Reader,
  type Writer,
  array,
  bytes,
  countOf,
  described,
  f32,
  fixedString,
  i32,
  mapped,
  struct,
} from '../../binary/index.ts';
import { type PhysicsField, physicsFieldNames } from './physics.ts';
import { resourceFormat } from './resource.ts';

const SLOTS = 256;

/** A `.cf` offset, as the name of the field there. One that names no field stays a number. */
const physicsOffset = mapped(
  described(i32, 'offset of a `.cf` field, shown by its name'),
  (offset): PhysicsField | number => physicsFieldNames[offset / 4] ?? offset,
  (field, writer) => {
    if (typeof field === 'number') return field;
    if (!physicsFieldNames.includes(field)) writer.refuse(field, 'the name of a .cf field');
    return 4 * physicsFieldNames.indexOf(field);
  },
);

const floatChange = struct({ field: physicsOffset, value: described(f32, 'an i32 for `num_gears`') });
const wholeChange = struct({ field: physicsOffset, value: i32 });
const changeOf = (field: PhysicsField | number) => (field === 'num_gears' ? wholeChange : floatChange);

const change: typeof floatChange = {
  ...floatChange,
  read(reader) {
    const field = physicsOffset.read(reader);
    reader.offset -= physicsOffset.leastSize;
    return changeOf(field).read(reader);
  },
  write: (writer, value) => changeOf(value?.field).write(writer, value),
};

const upgrade = struct({
  name: described(fixedString(32), 'its texts are the language keys `Upgrades:<name>:Name` and `:Desc`'),
  family: described(fixedString(32), "a family, or another part's name; its use is open"),
  requires: described(fixedString(32), 'an upgrade that must be owned first'),
  summaryList: described(i32, '0 power, 2 handling, 1 the rest'),
  classNeeded: described(i32, 'from 1 to 4'),
  price: described(i32, 'in the shop', 'dollars'),
  changeCount: countOf('changes', i32),
  changes: array(change),
});

/** `gap` holds any bytes before the record that nothing uses. */
export type Upgrade = Infer<typeof upgrade> & { gap?: Uint8Array };

/** A career's shop. Saves record ownership by index, so never reorder `upgrades`. */
export interface Upgrades {
  upgrades: Upgrade[];
  /** The indices of `upgrades` as their records lie in the file, when that is not in order. */
  storedOrder?: number[];
  /** The offset slots past the last upgrade, when they are not all zero. */
  unusedOffsets?: number[];
  trailing: Uint8Array;
}

const headerFields = {
  count: described(i32, 'of upgrades'),
  offsets: described(array(i32, SLOTS), 'of each upgrade, from the end of this list; unused ones are 0'),
};
const header = struct(headerFields);

function readUpgrades(reader: Reader): Upgrades {
  const start = reader.offset;
  const { count, offsets } = header.read(reader);
  if (count < 0 || count > SLOTS) {
    reader.failIn('count', `There can be 0 to ${SLOTS} upgrades, not ${count}.`, start);
  }
  const base = reader.offset;
  const order = [...offsets.slice(0, count).keys()].sort((a, b) => offsets[a] - offsets[b]);
  const upgrades = new Array<Upgrade>(count);
  for (const index of order) {
    upgrades[index] = reader.inside(['upgrades', index], () => {
      const gapSize = base + offsets[index] - reader.offset;
      if (gapSize < 0) reader.fail('This upgrade starts inside what comes before it.');
      const gap = reader.take(gapSize);
      return { ...upgrade.read(reader), ...(gapSize > 0 && { gap }) };
    });
  }
  const unusedOffsets = offsets.slice(count);
  return {
    upgrades,
    ...(order.some((index, place) => index !== place) && { storedOrder: order }),
    ...(unusedOffsets.some((offset) => offset !== 0) && { unusedOffsets }),
    trailing: reader.take(reader.remaining),
  };
}

function writeUpgrades(writer: Writer, value: Upgrades): void {
  const { upgrades, storedOrder = [], unusedOffsets = [], trailing } = writer.expectObject(value);
  writer.expectLists({ upgrades, storedOrder, unusedOffsets });
  if (upgrades.length > SLOTS) writer.fail(`There can be at most ${SLOTS} upgrades.`);

  const start = writer.offset;
  const zeros = (count: number) => new Array<number>(count).fill(0);
  const offsets = [...zeros(upgrades.length), ...unusedOffsets, ...zeros(SLOTS)].slice(0, SLOTS);
  header.write(writer, { count: upgrades.length, offsets });
  const base = writer.offset;
  for (const index of new Set([...storedOrder.filter((each) => each in upgrades), ...upgrades.keys()])) {
    writer.inside(['upgrades', index], () => {
      const gap = upgrades[index]?.gap;
      if (gap !== undefined) writer.writeField('gap', bytes(), gap);
      writer.view.setInt32(start + 4 + 4 * index, writer.offset - base, true);
      upgrade.write(writer, upgrades[index]);
    });
  }
  writer.writeField('trailing', bytes(), trailing);
}

const layout: Layout<Upgrades> = {
  leastSize: header.leastSize,
  shape: struct({ ...headerFields, upgrades: array(upgrade) }).shape,
  read: readUpgrades,
  write: writeUpgrades,
};

/** `.ugs`: a career's upgrades. */
export const upgradesFormat = resourceFormat({
  id: 'viper/upgrades',
  name: 'Viper Racing career upgrades',
  extensions: ['.ugs'],
  tag: 'SGPU',
  version: 1,
  layout,
  summarise: ({ upgrades }) => ({
    upgrades: upgrades.map(({ name, price, classNeeded, changes }) => ({
      name,
      price,
      classNeeded,
      changes: changes.length,
    })),
  }),
});
