import { type NamedFile, baseName } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import { type CheckOptions, checkFile } from '../check/check.ts';
import { type Finding, isError } from '../check/finding.ts';
import { defaultEngine } from '../engine/builds.ts';
import { type Archive, archiveFormat, newArchive } from '../formats/viper/archive.ts';
import { memberFromFile, memberToFile } from '../formats/viper/resource.ts';
import { repairs } from './repairs/index.ts';
import type { Repair } from './repairs/repair.ts';

export interface FixOptions extends CheckOptions {
  /** Also make the repairs that lose detail. */
  lossy?: boolean;
}

/** A repair that was made, or why it could not be. */
export interface RepairNote {
  code: string;
  file: string;
  member?: string;
  isDone: boolean;
  message: string;
}

export interface Fixed {
  /** The very array that was given, if nothing was repaired. */
  bytes: Uint8Array;
  repairs: RepairNote[];
  /** What is still wrong. */
  findings: Finding[];
}

/** Repairs work on archives, so a standalone resource is wrapped in one. */
function opened({ name, bytes }: NamedFile): { archive: Archive; write: (archive: Archive) => Uint8Array } {
  if (archiveFormat.detect(bytes, name))
    return { archive: archiveFormat.read(bytes), write: (archive) => archiveFormat.write(archive) };
  return {
    archive: newArchive([memberFromFile(baseName(name), bytes)]),
    write: ({ members }) => memberToFile(members[0]),
  };
}

/** Makes one kind of repair wherever it is called for, once in each member. */
async function repaired(
  file: NamedFile,
  repair: Repair,
  findings: readonly Finding[],
  { engine = defaultEngine }: FixOptions,
) {
  const { archive: original, write } = opened(file);
  let archive = original;
  const notes: RepairNote[] = [];
  for (const { code, member } of new Map(findings.map((finding) => [finding.member, finding])).values()) {
    const about = { code, file: file.name, member };
    const site = { member: member ?? baseName(file.name), fileName: file.name, engine };
    const result = await unlessRefused(
      () => repair(archive, site),
      ({ problem }) => notes.push({ ...about, isDone: false, message: problem }),
    );
    if (!result) continue;
    archive = result.archive;
    notes.push({ ...about, isDone: true, message: result.done });
  }
  return { bytes: archive === original ? file.bytes : write(archive), notes };
}

export const isFixable = ({ fix }: Finding, { lossy = false }: FixOptions): boolean =>
  fix === 'safe' || (fix === 'lossy' && lossy);

const errorCount = (findings: readonly Finding[]) => findings.filter(isError).length;

/** Repairs what has one right answer, and checks again after each kind, since one fault can hide another. */
export async function fixFile(file: NamedFile, options: FixOptions = {}): Promise<Fixed> {
  const fixed: Fixed = { bytes: file.bytes, repairs: [], findings: checkFile(file, options) };
  const tried = new Set<string>();
  const keyOf = ({ code, member }: Finding) => `${code} ${member}`;
  const isOpen = (finding: Finding) => isFixable(finding, options) && !tried.has(keyOf(finding));

  for (let next; (next = fixed.findings.find(isOpen));) {
    const repair = repairs[next.code];
    const batch = fixed.findings.filter((finding) => isOpen(finding) && repairs[finding.code] === repair);
    for (const finding of batch) tried.add(keyOf(finding));

    const { bytes, notes } = await repaired({ ...file, bytes: fixed.bytes }, repair, batch, options);
    const findings = bytes === fixed.bytes ? fixed.findings : checkFile({ ...file, bytes }, options);
    if (!batch.some(isError) && errorCount(findings) > errorCount(fixed.findings)) {
      const message = 'The repair would have brought an error in place of this warning.';
      fixed.repairs.push(...notes.map((note) => ({ ...note, isDone: false, message })));
    } else Object.assign(fixed, { bytes, findings, repairs: [...fixed.repairs, ...notes] });
  }
  return fixed;
}
