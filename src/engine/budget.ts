/** Lets tasks overlap until their costs add up to a limit. One that costs more than the limit runs alone. */
export class Budget {
  readonly #limit: number;
  readonly #waiting: { cost: number; start: () => void }[] = [];
  #next = 0;
  #spent = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Settles when the task may start. It must then `release` the same cost. */
  reserve(cost: number): Promise<void> {
    return new Promise((start) => {
      this.#waiting.push({ cost, start });
      this.#admit();
    });
  }

  release(cost: number): void {
    this.#spent -= cost;
    this.#admit();
  }

  #admit(): void {
    for (let first = this.#waiting[this.#next]; first; first = this.#waiting[++this.#next]) {
      if (this.#spent > 0 && this.#spent + first.cost > this.#limit) return;
      this.#spent += first.cost;
      first.start();
    }
    this.#waiting.length = 0;
    this.#next = 0;
  }
}
