/** Keeps what was used lately, up to about twice `capacity` in weight, so that a long replay stays small. */
export class Cache<Value> {
  readonly #capacity: number;
  #recent = new Map<string, { value: Value; weight: number }>();
  #older = new Map<string, { value: Value; weight: number }>();
  #weight = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(key: string): Value | undefined {
    const recent = this.#recent.get(key);
    if (recent) return recent.value;
    const older = this.#older.get(key);
    return older && this.set(key, older.value, older.weight);
  }

  set(key: string, value: Value, weight = 1): Value {
    if (this.#weight + weight > this.#capacity)
      [this.#older, this.#recent, this.#weight] = [this.#recent, new Map(), 0];
    this.#recent.set(key, { value, weight });
    this.#weight += weight;
    return value;
  }

  delete(key: string): void {
    this.#weight -= this.#recent.get(key)?.weight ?? 0;
    this.#recent.delete(key);
    this.#older.delete(key);
  }
}

/** A copy to keep, as a piece of a string holds the whole of it in memory. */
export function detached(text: string): string {
  // Joining copies. With `+`, JavaScriptCore would hand back the same piece.
  return [' ', text].join('').slice(1);
}
