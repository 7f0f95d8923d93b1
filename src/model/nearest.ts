import { distance } from 'fastest-levenshtein';

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: { candidate: string; slips: number } | undefined;
  for (const candidate of candidates) {
    const slips = slipsBetween(typed, candidate.toLowerCase());
    const isClose = slips <= Math.max(1, Math.floor(candidate.length / 3));
    if (isClose && (!best || slips < best.slips)) best = { candidate, slips };
  }
  return best?.candidate;
}

function slipsBetween(typed: string, meant: string): number {
  if (typed === meant) return 0;
  if (typed.length > 2 * meant.length + 4) return Number.POSITIVE_INFINITY;
  // Edit distance overrates swapped letters ("fxi") and a word that is spelt out or cut short ("feature").
  const isShuffled = typed.length === meant.length && [...typed].sort().join('') === [...meant].sort().join('');
  const isPrefix = Math.min(typed.length, meant.length) >= 3 && (typed.startsWith(meant) || meant.startsWith(typed));
  return isShuffled || isPrefix ? 1 : distance(typed, meant);
}
