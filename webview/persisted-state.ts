/** Where the view keeps its own state while it is hidden, and across a reload. */
export interface StateStorage {
  read(): Readonly<Record<string, unknown>> | undefined;
  write(state: Readonly<Record<string, unknown>>): void;
}

/** Small choices, such as the open tab. What an older release stored may be anything, so it is checked. */
export class PersistedState {
  private state: Readonly<Record<string, unknown>>;

  constructor(private readonly storage?: StateStorage) {
    this.state = storage?.read() ?? {};
  }

  /** The stored choice, or the first one. */
  choice<Value extends string>(key: string, choices: readonly Value[]): Value {
    return choices.find((choice) => choice === this.state[key]) ?? choices[0];
  }

  number(key: string): number | null {
    const value = this.state[key];
    return typeof value === "number" ? value : null;
  }

  /** For a caller that checks the shape itself. */
  raw(key: string): unknown {
    return this.state[key];
  }

  set(key: string, value: unknown): void {
    this.state = { ...this.state, [key]: value };
    this.storage?.write(this.state);
  }
}
