import { isRecord } from '../../base/is-record.ts';

/** Fields that were renamed in format version 2, by the id of their format. */
const RENAMED_IN_2: Readonly<Record<string, ReadonlyMap<string, string>>> = {
  'viper/line': new Map([
    ['unknown12', 'toApex'],
    ['unknown15', 'offset'],
  ]),
};

function renameFields(value: unknown, names: ReadonlyMap<string, string>): unknown {
  if (Array.isArray(value)) return value.map((item) => renameFields(item, names));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [names.get(name) ?? name, renameFields(field, names)]),
  );
}

/** The `value` of a JSON file of any format version, with today's field names. */
export function upgradeValue(value: unknown, formatId: string, formatVersion: number): unknown {
  const names = formatVersion < 2 && RENAMED_IN_2[formatId];
  return names ? renameFields(value, names) : value;
}
