/** Where in the user's input something is, from the file down to the byte. */
export interface Place {
  file?: string;
  member?: string;
  /** A path such as `materials[2].texture`. */
  field?: string;
  /** Bytes from the start of the member's payload or, with no member, of the file. */
  offset?: number;
  /** Counted from 1. */
  line?: number;
  /** Metres, in the game's frame. */
  position?: readonly [number, number, number];
}

/** The one error that Paddock raises on purpose. Anything else that escapes is a bug. */
export class PaddockError extends Error {
  override readonly name = 'PaddockError';
  readonly problem: string;
  readonly place: Place;
  readonly remedy: string | undefined;

  constructor(
    problem: string,
    { remedy, cause, ...place }: Place & { remedy?: string; cause?: unknown } = {},
  ) {
    const where = describePlace(place);
    super([where && `${where}:`, problem, remedy].filter(Boolean).join(' '), { cause });
    this.problem = problem;
    this.place = place;
    this.remedy = remedy;
  }

  /** The same error with the outer parts of its place filled in. What is already known is kept. */
  within(outer: Place): PaddockError {
    const place = { ...outer, ...this.place };
    return new PaddockError(this.problem, { ...place, remedy: this.remedy, cause: this.cause });
  }
}

export function describePlace({ file, member, field, offset, line, position }: Place): string {
  return [
    file,
    member,
    line !== undefined && `line ${line}`,
    field,
    offset !== undefined && `offset 0x${offset.toString(16)}`,
    position && `at (${position.map((metres) => metres.toFixed(1)).join(', ')})`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Runs `work`, which may be asynchronous, and adds `place` to any Paddock error that it raises. */
export function within<T>(place: Place, work: () => T): T {
  const relocate = (error: unknown): never => {
    throw error instanceof PaddockError ? error.within(place) : error;
  };
  try {
    const result = work();
    return result instanceof Promise ? (result.catch(relocate) as T) : result;
  } catch (error) {
    return relocate(error);
  }
}

/** What a library said when it failed, for quoting in an error of our own. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `['materials', 2, 'texture']` as `materials[2].texture`. */
export function fieldPath(steps: readonly PropertyKey[]): string {
  return steps
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : `${index ? '.' : ''}${String(step)}`))
    .join('');
}
