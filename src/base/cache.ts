/**
 * Lets a job that runs again and again reuse what its last run made. The results of those runs then share
 * parts, so they must not be changed. A name must always be given as many inputs.
 */
export class Cache {
  readonly #last = new Map<string, { inputs: readonly unknown[]; result: unknown }>();

  /** What `make` gave last time for `name`, if the very same inputs were given; otherwise what it gives now. */
  get<T>(name: string, inputs: readonly unknown[], make: () => T): T {
    const last = this.#last.get(name);
    if (last?.inputs.every((input, i) => input === inputs[i])) return last.result as T;
    const result = make();
    this.#last.set(name, { inputs, result });
    return result;
  }
}
