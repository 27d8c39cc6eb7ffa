// Every file of a POD folder, with how well Paddock's readings fit it.
import { join, relative } from 'pathe';
import { PaddockError } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { FindingList } from '../../check/finding-list.ts';
import { podFolderRules } from '../../check/rules/pod/folder.ts';
import { type ReadOptions, readNamed } from '../../formats/format.ts';
import { isRecord } from '../../base/is-record.ts';
import { CIRCUIT_LIST } from '../../formats/pod/lists.ts';
import { detectFormat, formatsNamedBy } from '../../formats/registry.ts';
import { type Game, locate } from '../../install/game.ts';
import { POD_FOLDERS, listPath, podFiles } from '../../install/pod/folder.ts';
import { readPodStatus } from '../../install/pod/status.ts';
import { type Checked, checkOne, notOpened, mergeChecked } from '../check-files.ts';
import { writesBack } from '../round-trip.ts';

export interface InventoryRow {
  /** From the game's folder. */
  file: string;
  bytes: number;
  /** The format's id; absent for a kind of file that Paddock does not know. */
  format?: string;
  edition?: string;
  /** Whether writing what was read gives the same bytes. Absent for what Paddock only reads, or cannot read. */
  roundTrips?: boolean;
  /** The share of its bytes that lie in fields with a known purpose, from 0 to 1. */
  understood: number;
  /** Why it cannot be read, or where reading stopped. */
  problem?: string;
}

/** Layouts give these names to fields of unknown purpose. Numbers under them are 4-byte words. */
const NOT_UNDERSTOOD = /^(unknown|spare|trailing|gaps|parameters$|rest$)/;

function bytesNotUnderstood(value: unknown, isInside = false): number {
  if (typeof value === 'number') return isInside ? 4 : 0;
  if (ArrayBuffer.isView(value)) return isInside ? value.byteLength : 0;
  let sum = 0;
  if (Array.isArray(value)) for (const item of value) sum += bytesNotUnderstood(item, isInside);
  else if (isRecord(value))
    for (const name in value) sum += bytesNotUnderstood(value[name], isInside || NOT_UNDERSTOOD.test(name));
  return sum;
}

/** How well Paddock knows one file. */
function inventoryRow(file: NamedFile, options?: ReadOptions): InventoryRow {
  const format = detectFormat(file);
  const row = { file: file.name, bytes: file.bytes.length, format: format?.id, understood: 0 };
  if (!format) return row;
  try {
    const value = readNamed(format, file, options);
    const { edition } = format.summarise(value);
    return {
      ...row,
      edition: typeof edition === 'string' ? edition : undefined,
      roundTrips: format.write && writesBack(format, value, file.bytes),
      understood: format.id === 'pod/blocks' ? 0 : Math.max(0, 1 - bytesNotUnderstood(value) / row.bytes),
      problem: format.warnings?.(value).at(0),
    };
  } catch (error) {
    if (!(error instanceof PaddockError)) throw error;
    return { ...row, problem: error.message };
  }
}

async function folderFindings(game: Game, inventory: readonly InventoryRow[], options?: ReadOptions) {
  const findings = new FindingList();
  const report = findings.reporter(podFolderRules, { file: game.root });
  const circuitList = await locate(game, listPath(CIRCUIT_LIST));
  if (!(await game.fs.stat(circuitList)))
    report('pod/file-missing', 'It is not there.', { file: circuitList });
  // A damaged list has a finding of its own.
  const { circuits, cars } = await readPodStatus(game, options);
  for (const [kind, items] of [
    ['circuit', circuits],
    ['car', cars],
  ] as const) {
    const folder = await locate(game, POD_FOLDERS[kind]);
    for (const { stem, lists, files } of items) {
      if (files.length === 0)
        report('pod/file-missing', `${POD_FOLDERS[kind]} has no ${stem}.`, {
          file: await locate(game, listPath(lists[0])),
        });
      if (lists.length === 0)
        report('pod/not-listed', `No list has ${stem}.`, { file: join(folder, files[0]) });
    }
  }
  for (const { file, roundTrips } of inventory)
    if (roundTrips === false)
      report('pod/round-trip', 'It does not round-trip.', { file: join(game.root, file) });
  return findings.all();
}

/** Checks each file that Paddock knows and the folder as a whole, and lists every file. */
export async function checkPodFolder(
  game: Game,
  options?: ReadOptions,
): Promise<Checked & { inventory: InventoryRow[] }> {
  const inventory: InventoryRow[] = [];
  const checked: Checked[] = [];
  for (const path of await podFiles(game)) {
    const file = relative(game.root, path);
    const size = (await game.fs.stat(path))?.size ?? 0;
    try {
      enforceLimit('fileBytes', size);
      const bytes = await game.fs.read(path);
      const row = inventoryRow({ name: file, bytes }, options);
      inventory.push(row);
      // A program that the walker cannot follow, such as a 16-bit installer, is no fault of the game.
      if (row.format && row.format !== 'common/pe') checked.push(checkOne({ name: path, bytes }, options));
    } catch (error) {
      if (!(error instanceof PaddockError)) throw error;
      inventory.push({ file, bytes: size, understood: 0, problem: error.problem });
      if (formatsNamedBy(file).length > 0) checked.push(notOpened(path, error));
    }
  }
  const all = mergeChecked(checked);
  return {
    ...all,
    fileCount: inventory.length,
    podFileCount: inventory.length,
    findings: [...all.findings, ...(await folderFindings(game, inventory, options))],
    inventory,
  };
}
