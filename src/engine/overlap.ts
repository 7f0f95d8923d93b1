/** Ways to keep git at work on what comes next while gates judge what has come. */

/** Runs a task for each item, at most `width` at a time, and starts no more once one has failed. */
export async function forEachAtOnce<Item>(
  items: readonly Item[],
  width: number,
  task: (item: Item, index: number) => Promise<void>,
): Promise<void> {
  let next = 0;
  const work = async (): Promise<void> => {
    try {
      while (next < items.length) await task(items[next] as Item, next++);
    } finally {
      next = items.length;
    }
  };
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, work));
}

export function inPages<Item>(items: readonly Item[], length: number): Item[][] {
  const pages: Item[][] = [];
  for (let start = 0; start < items.length; start += length) pages.push(items.slice(start, start + length));
  return pages;
}

/** Gives each page once it is read, and has the following ones read meanwhile. Ask for them in order. */
export function readingAhead<Item, Read>(
  pages: readonly Item[][],
  lead: number,
  read: (page: Item[]) => Promise<Read>,
): (index: number) => Promise<Read> {
  const started = new Map<number, Promise<Read>>();
  let next = 0;
  return (index) => {
    for (; next <= index + lead && next < pages.length; next += 1) {
      const reading = read(pages[next] as Item[]);
      // A failure is reported by whoever comes to that page, if the run gets so far.
      reading.catch(() => {});
      started.set(next, reading);
    }
    started.delete(index - 1);
    return started.get(index) as Promise<Read>;
  };
}
