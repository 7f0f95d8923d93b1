import { distance } from 'fastest-levenshtein';
import type { Line, Message } from '../subjects.ts';

const KEYWORD = 'BREAKING CHANGE';
const CORRECT = /^BREAKING[ -]CHANGE:(?: |$)/;
const LABELLED = /^(b[a-z]{4,9}(?:[ _-]{0,2}[a-z]{4,8})?) ?:\s*(.*)$/is;
const UNLABELLED = /^(BREAKING[ _-]CHANGES?)(?: +-)?(?: +(.*))?$/s;

/** Lines that were meant as a `BREAKING CHANGE:` footer but that release tools would miss, each as it should read. */
export function misspeltBreakingFooters({ text, lines, trailers }: Message): Line[] {
  const found: Line[] = [];
  if (!/\nb/i.test(text)) return found;
  const trailerLines = new Set(trailers.map(({ line }) => line));
  for (const [index, written] of lines.entries()) {
    if (index === 0 || CORRECT.test(written)) continue;
    const [, label, rest = ''] = LABELLED.exec(written) ?? UNLABELLED.exec(written) ?? [];
    if (!label) continue;
    const upper = label.toUpperCase();
    // Prose can wrap so that a line starts with "breaking change:".
    const standsOut = label === upper || lines[index - 1] === '' || trailerLines.has(index);
    if (standsOut && (upper === 'BREAKING' || distance(upper, KEYWORD) <= 3)) {
      found.push({ line: index + 1, text: `${KEYWORD}: ${rest}`.trimEnd() });
    }
  }
  return found;
}
