import type { Trailer } from './subjects.ts';

// The space in the key is the one exception that Conventional Commits makes. "https://…" is no trailer.
const TRAILER = /^(BREAKING CHANGE|[A-Za-z\d][A-Za-z\d-]*)[ \t]?:(?!\/\/)(.*)$/s;

// What git and forges put after or between trailers: a note on conflicts, a cherry-pick's origin, a rule.
const FILLER = /^(?:#|\(cherry picked from commit |-{3,}$)/;

/**
 * The `Key: value` lines of the closing paragraphs. Git's own parser is of no use here: it obeys personal config,
 * and drops the whole paragraph for one line such as "Closes #12".
 */
export function parseTrailers(lines: readonly string[]): Trailer[] {
  const footers: Trailer[][] = [];
  if (lines.length < 3) return [];
  for (const { start, end } of paragraphs(lines).slice(1).reverse()) {
    const paragraph = lines.slice(start, end);
    const trailers = trailersIn(paragraph, start + 1);
    if (trailers.length === 0 && !paragraph.every((line) => FILLER.test(line))) break;
    footers.push(trailers);
  }
  return footers.reverse().flat();
}

/** Keys are not case-sensitive, as in git. */
export function trailersNamed(trailers: readonly Trailer[], key: string): Trailer[] {
  return trailers.filter((trailer) => trailer.key.toLowerCase() === key.toLowerCase());
}

function paragraphs(lines: readonly string[]): { start: number; end: number }[] {
  const found: { start: number; end: number }[] = [];
  lines.forEach((line, index) => {
    if (line.trim() === '') return;
    const last = found.at(-1);
    if (last?.end === index) last.end += 1;
    else found.push({ start: index, end: index + 1 });
  });
  return found;
}

function trailersIn(paragraph: readonly string[], firstLine: number): Trailer[] {
  const found: { key: string; parts: string[]; line: number }[] = [];
  let open: string[] | undefined;
  paragraph.forEach((line, index) => {
    if (open && /^[ \t]/.test(line)) {
      open.push(line.trim());
      return;
    }
    const match = TRAILER.exec(line);
    open = match ? [(match[2] ?? '').trim()] : undefined;
    if (match?.[1] && open) found.push({ key: match[1], parts: open, line: firstLine + index });
  });
  return found.map(({ key, parts, line }) => ({ key, value: parts.join(' ').trim(), line }));
}
