import { lineEnd, locator, withoutLineEnd } from './lines.ts';
import { sharedLength } from './shared-text.ts';
import type { Passage } from './subjects.ts';

// Two texts count as back in step where this much agrees. One line is too little: "}" is everywhere.
const ANCHOR_LENGTH = 120;

/**
 * The lines of `text` that none of the earlier versions has, each earlier line accounting for one copy. So a line that
 * only moved or changed its line end is not new. Unlike a patch from git, no attribute or setting can hide a line.
 */
export function addedText(text: string, earlierTexts: readonly string[]): Passage[] {
  const [first, ...others] = earlierTexts.map((earlier) => newLineStarts(text, earlier));
  if (!first) return text === '' ? [] : [{ text, line: 1, offset: 0 }];
  const otherSets = others.map((starts) => new Set(starts));
  return joinLines(
    text,
    first.filter((start) => otherSets.every((starts) => starts.has(start))),
  );
}

/** Skips what the texts share in bulk, and compares line by line only around the edits. */
function newLineStarts(text: string, earlier: string): number[] {
  const unmatched: number[] = [];
  const removed = new Map<string, number>();
  let [at, was] = [0, 0];
  while (at < text.length || was < earlier.length) {
    const shared = sharedLinesLength(text, at, earlier, was);
    at += shared;
    was += shared;
    const [nextAt, nextWas] = nextAnchor(text, at, earlier, was);
    for (; at < nextAt; at = lineEnd(text, at)) unmatched.push(at);
    for (; was < nextWas; was = lineEnd(earlier, was)) {
      const line = lineAt(earlier, was);
      removed.set(line, (removed.get(line) ?? 0) + 1);
    }
  }
  if (removed.size === 0) return unmatched;
  return unmatched.filter((start) => {
    const line = lineAt(text, start);
    const copies = removed.get(line);
    if (copies) removed.set(line, copies - 1);
    return !copies;
  });
}

function sharedLinesLength(text: string, at: number, earlier: string, was: number): number {
  const shared = sharedLength(text, at, earlier, was);
  if (at + shared === text.length && was + shared === earlier.length) return shared;
  return shared === 0 ? 0 : Math.max(text.lastIndexOf('\n', at + shared - 1) + 1 - at, 0);
}

/** The nearest pair of line starts from which both texts read the same, or else the end of each. */
function nextAnchor(text: string, at: number, earlier: string, was: number): [number, number] {
  const inText = new Map<number, number>();
  const inEarlier = new Map<number, number>();
  const isEitherSpent = at === text.length || was === earlier.length;
  while (!isEitherSpent && (at < text.length || was < earlier.length)) {
    if (at < text.length) {
      const print = fingerprintAt(text, at);
      const match = inEarlier.get(print);
      if (match !== undefined && anchorAt(text, at) === anchorAt(earlier, match)) return [at, match];
      inText.set(print, at);
      at = lineEnd(text, at);
    }
    if (was < earlier.length) {
      const print = fingerprintAt(earlier, was);
      const match = inText.get(print);
      if (match !== undefined && anchorAt(text, match) === anchorAt(earlier, was)) return [match, was];
      inEarlier.set(print, was);
      was = lineEnd(earlier, was);
    }
  }
  return [text.length, earlier.length];
}

/** From a sample of an anchor's characters. Where two share one by chance, the texts are only found in step later. */
function fingerprintAt(text: string, start: number): number {
  let print = 0;
  const end = Math.min(start + ANCHOR_LENGTH, text.length);
  for (let index = start; index < end; index += 7) print = (print * 31 + text.charCodeAt(index)) & 0xffffff;
  return print;
}

function anchorAt(text: string, start: number): string {
  return text.slice(start, Math.max(lineEnd(text, start), start + ANCHOR_LENGTH));
}

function lineAt(text: string, start: number): string {
  return withoutLineEnd(text.slice(start, lineEnd(text, start)));
}

function joinLines(text: string, starts: readonly number[]): Passage[] {
  const runs: { offset: number; end: number }[] = [];
  for (const start of starts) {
    const last = runs.at(-1);
    if (last?.end === start) last.end = lineEnd(text, start);
    else runs.push({ offset: start, end: lineEnd(text, start) });
  }
  const locate = locator(text);
  return runs.map(({ offset, end }) => ({
    text: text.slice(offset, end),
    offset,
    // Counting the lines above it takes longer than finding it, and most passages are never pointed at.
    get line() {
      return locate(offset).line;
    },
  }));
}
