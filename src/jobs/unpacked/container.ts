import type { NamedFile } from '../../base/files.ts';
import type { Format, WritableFormat } from '../../formats/format.ts';

/** A member that is about to be packed. */
export interface PackedMember extends NamedFile {
  /** The index of the original's member that this is, or replaces. */
  origin?: number;
}

export interface RebuildOptions {
  /** How to arrange the members, in the container's own terms. When absent, the original's is kept. */
  layout?: string;
  /** The members are in an order that the user chose. */
  keepOrder?: boolean;
}

/** A format that holds other files. Once it is listed in `containers.ts`, `info`, `diff`, `unpack` and `pack` look inside it. */
export interface Container<T = unknown> {
  readonly format: WritableFormat<T>;
  /** The formats of its members. Other game files in a folder are left out of it. */
  readonly holds: readonly Format[];
  /** Each member as a standalone file that the registry can detect. Names need not be unique. */
  members(value: T): NamedFile[];
  /** All else that it holds, for `diff`. When absent, its summary tells that. */
  withoutMembers?(value: T): unknown;
  /** Refuses a file that cannot become a member. */
  admit(member: PackedMember): void;
  /** `original`, or else a new container, holding just `members`. New ones come last. */
  rebuild(original: T | undefined, members: readonly PackedMember[], options: RebuildOptions): T;
  /** What the user should know when just these members have changed. */
  advice?(changed: readonly string[]): string[];
}
