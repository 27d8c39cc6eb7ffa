import { computed, signal } from '@preact/signals';

/** The states that something has been through, and which of them is on show. */
export class UndoStack<State> {
  readonly #history = signal<{ states: readonly State[]; at: number }>({ states: [], at: 0 });

  /** What undo leads to, what is on show, and what redo leads to. */
  readonly previous = this.#stateAt(-1);
  readonly current = this.#stateAt(0);
  readonly next = this.#stateAt(1);

  /** Shows a new state, in place of any that were undone. Only the latest `most` are kept. */
  push(state: State, most = Infinity): void {
    const { states, at } = this.#history.peek();
    const kept = [...states.slice(0, at + 1), state].slice(-most);
    this.#history.value = { states: kept, at: kept.length - 1 };
  }

  /** Undoes for -1 and redoes for 1. Gives whether there was anything to. */
  move(by: -1 | 1): boolean {
    const { states, at } = this.#history.peek();
    const isPossible = at + by >= 0 && at + by < states.length;
    if (isPossible) this.#history.value = { states, at: at + by };
    return isPossible;
  }

  find(isWanted: (state: State) => boolean): State | undefined {
    return this.#history.peek().states.find(isWanted);
  }

  /** Changes the states without moving among them. */
  rewrite(changed: (state: State) => State): void {
    const { states, at } = this.#history.peek();
    this.#history.value = { states: states.map(changed), at };
  }

  clear(): void {
    this.#history.value = { states: [], at: 0 };
  }

  #stateAt(offset: number) {
    return computed<State | undefined>(() => this.#history.value.states[this.#history.value.at + offset]);
  }
}
