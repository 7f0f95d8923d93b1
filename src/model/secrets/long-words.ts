import type { Span } from './match.ts';

/** No token is shorter. */
const SHORTEST = 20;

const ENOUGH = 4;
const NONE = -1;

/** By ASCII code: how much a character of a token says that its word is no name or path. */
const SCORES = new Int8Array(128)
  .fill(NONE)
  .fill(0, 0x2d, 0x30) // - . /
  .fill(ENOUGH, 0x30, 0x3a) // digits
  .fill(1, 0x41, 0x5b) // capitals
  .fill(0, 0x61, 0x7b); // small letters
for (const sign of '+_~') SCORES[sign.charCodeAt(0)] = 0;

/**
 * The runs of token characters that could hold a token: long, and with a digit or several capitals, which most names
 * and paths lack. This is the one pass that most text gets, so it strides: a word that is long enough must cover the
 * last place that it could, and most characters before a break in that stretch are never looked at.
 */
export function longWords(text: string, from = 0, to = text.length): Span[] {
  const words: Span[] = [];
  for (let start = from; start + SHORTEST <= to; ) {
    let score = 0;
    let index = start + SHORTEST - 1;
    for (let points = 0; index >= start; index -= 1) {
      points = scoreAt(text, index);
      if (points === NONE) break;
      score += points;
    }
    if (index < start) {
      for (index = start + SHORTEST; index < to; index += 1) {
        const points = scoreAt(text, index);
        if (points === NONE) break;
        score += points;
      }
      if (score >= ENOUGH) words.push({ start, end: index });
    }
    start = index + 1;
  }
  return words;
}

function scoreAt(text: string, index: number): number {
  const code = text.charCodeAt(index);
  return code < SCORES.length ? (SCORES[code] as number) : NONE;
}
