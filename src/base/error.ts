import { type Advice, type Wording, worded } from './advice.ts';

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

/** One answer to the question that an error asks: the option to set, and its value. */
export interface Choice {
  option: string;
  value: string | number;
  label: string;
}

export interface ErrorDetails extends Place {
  /** Stable, as in `outline/not-a-loop`. */
  code: string;
  remedy?: Advice;
  /** A PNG of the choices that the error asks about. */
  picture?: Uint8Array;
  /** In the order in which the picture shows them. */
  choices?: Choice[];
  cause?: unknown;
}

/** The one error that Paddock raises on purpose. Anything else that escapes is a bug. */
export class PaddockError extends Error {
  override readonly name = 'PaddockError';
  readonly code: string;
  readonly problem: string;
  readonly place: Place;
  /** The remedy as data, for a front end to word. */
  readonly advice: Advice | undefined;
  /** The remedy as the command words it. */
  readonly remedy: string | undefined;
  /** A PNG of the choices that it asks about. */
  readonly picture: Uint8Array | undefined;
  readonly choices: Choice[] | undefined;

  constructor(problem: string, { code, remedy, picture, choices, cause, ...place }: ErrorDetails) {
    super(describeError(problem, place, remedy), { cause });
    this.code = code;
    this.problem = problem;
    this.place = place;
    this.advice = remedy;
    this.picture = picture;
    this.choices = choices;
    this.remedy = remedy && worded(remedy);
  }

  /** With `problem`, these make the same error again. */
  get details(): ErrorDetails {
    return {
      ...this.place,
      code: this.code,
      remedy: this.advice,
      ...(this.picture && { picture: this.picture }),
      ...(this.choices && { choices: this.choices }),
    };
  }

  describe(wording?: Wording): string {
    return describeError(this.problem, this.place, this.advice, wording);
  }

  /** The same error with the outer parts of its place filled in. What is already known is kept. */
  within(outer: Place): PaddockError {
    return new PaddockError(this.problem, { ...outer, ...this.details, cause: this.cause });
  }
}

function describeError(problem: string, place: Place, remedy: Advice = '', wording?: Wording): string {
  const where = describePlace(place);
  return [where && `${where}:`, problem, worded(remedy, wording)].filter(Boolean).join(' ');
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

/** Runs `work`, which may be asynchronous. If it raises a Paddock error, `handle` gives the result or throws. */
export function catching<T>(work: () => T, handle: (error: PaddockError) => T): T {
  const caught = (error: unknown) => {
    if (error instanceof PaddockError) return handle(error);
    throw error;
  };
  try {
    const result = work();
    return result instanceof Promise ? (result.catch(caught) as T) : result;
  } catch (error) {
    return caught(error);
  }
}

/** Runs `work`, which may be asynchronous, and adds `place` to any Paddock error that it raises. */
export function within<T>(place: Place, work: () => T): T {
  return catching(work, (error) => {
    throw error.within(place);
  });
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
