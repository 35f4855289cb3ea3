// The current state, and the drafts that undo and redo lead to.

import type { Draft, State, View } from "./state.ts";

const MOST_UNDOS = 200;

export class Store {
  #state: State;
  #past: Draft[] = [];
  #future: Draft[] = [];
  #gesture: unknown;
  readonly #listeners: ((state: State) => void)[] = [];

  constructor(state: State) {
    this.#state = state;
  }

  get draft(): Draft {
    return this.#state.draft;
  }

  get view(): View {
    return this.#state.view;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls `listener` now and after every change. */
  watch(listener: (state: State) => void): void {
    this.#listeners.push(listener);
    listener(this.#state);
  }

  /** Edits in a row with the same `gesture`, such as one stroke, are undone together. */
  edit(draft: Draft, gesture: unknown = {}): void {
    if (draft !== this.draft) this.open({ draft, view: this.view }, gesture);
  }

  open(state: State, gesture: unknown = {}): void {
    if (gesture !== this.#gesture) this.#past = [...this.#past, this.draft].slice(-MOST_UNDOS);
    this.#gesture = gesture;
    this.#future = [];
    this.#set(state);
  }

  look(change: Partial<View>): void {
    this.#set({ draft: this.draft, view: { ...this.view, ...change } });
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Draft[], to: Draft[]): void {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.#gesture = undefined;
    this.#set({ draft, view: this.view });
  }

  #set(state: State): void {
    this.#state = state;
    for (const listener of this.#listeners) listener(state);
  }
}
