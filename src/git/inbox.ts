/** Gathers a stream's chunks until a whole piece can be taken, in time that is linear however they are cut. */
export class Inbox {
  #buffer = Buffer.alloc(0);
  /** The part of the buffer that has been filled. */
  #held = this.#buffer;
  #start = 0;
  #searched = 0;

  add(chunk: Buffer): void {
    let end = this.#held.length;
    if (this.#start === end || end + chunk.length > this.#buffer.length) {
      const room = 2 * (end - this.#start + chunk.length);
      if (room > this.#buffer.length) this.#buffer = Buffer.allocUnsafe(room);
      end = this.#held.copy(this.#buffer, 0, this.#start);
      this.#start = 0;
    }
    this.#buffer.set(chunk, end);
    this.#held = this.#buffer.subarray(0, end + chunk.length);
  }

  /** The next bytes, as a view that the next `add` may overwrite. What follows them is dropped, up to `skipped` bytes. */
  take(length: number, skipped = 0): Buffer | undefined {
    const start = this.#start;
    if (start + length + skipped > this.#held.length) return undefined;
    this.#start += length + skipped;
    return this.#held.subarray(start, start + length);
  }

  /** The text before a delimiter, which is one byte or several. */
  takeUntil(delimiter: number | Buffer): string | undefined {
    const start = this.#start;
    const width = typeof delimiter === 'number' ? 1 : delimiter.length;
    const end = this.#held.indexOf(delimiter, start + this.#searched);
    this.#searched = end === -1 ? Math.max(this.#held.length - start - width, 0) : 0;
    if (end === -1) return undefined;
    this.#start = end + width;
    return this.#held.toString('utf8', start, end);
  }
}
