import type { ConfiguredGate } from '../model/gate.ts';
import { lineEnd, locator } from '../model/lines.ts';
import type { Message } from '../model/subjects.ts';
import { trailersNamed } from '../model/trailers.ts';

/** What a waiver says: "<id>[,<id>…] <reason>". A reason with no letter in it is none. */
export interface Plea {
  readonly ids: readonly string[];
  readonly reason: string | undefined;
}

export const SKIP_TRAILER = 'Gates-Skip';

const LINE_MARK = /gates:allow[ \t]+/g;
const COMMENT_END = /\*\/|-->|#\}|#>|%>|\?>|\}\}|\*\)|-\}|gates:allow/;
const LONGEST_PLEA = 500;

function parsePlea(text: string): Plea {
  const [, ids = '', rest = ''] = /^([\w-]+(?:, ?[\w-]+)*)[\s:–—-]*(.*)/s.exec(text.trim()) ?? [];
  return { ids: ids.split(/, ?/), reason: /\p{L}/u.test(rest) ? rest.trim() : undefined };
}

/** The `gates:allow` comments of a text, by the lines that they cover. */
export function lineWaiversIn(text: string): Map<number, Plea[]> {
  const byLine = new Map<number, Plea[]>();
  const locate = locator(text);
  for (const { index, 0: mark } of text.matchAll(LINE_MARK)) {
    const { line, column } = locate(index);
    const after = text.slice(index + mark.length, index + LONGEST_PLEA);
    const [words = ''] = after.slice(0, lineEnd(after, 0)).split(COMMENT_END);
    const plea = parsePlea(words);
    // A comment after code speaks for that code alone, not for whatever comes next.
    const standsAlone = column < LONGEST_PLEA && onlyOpensComment(text.slice(index - column + 1, index));
    for (const covered of standsAlone ? [line, line + 1] : [line]) {
      const pleas = byLine.get(covered) ?? [];
      pleas.push(plea);
      byLine.set(covered, pleas);
    }
  }
  return byLine;
}

function onlyOpensComment(text: string): boolean {
  return !/[\p{L}\p{N}]/u.test(text.replace(/\b(?:rem|dnl)\s+$/i, ''));
}

/** The reason that a message's trailers give for skipping each gate. */
export function commitWaiversIn({ trailers }: Message): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const { value } of trailersNamed(trailers, SKIP_TRAILER)) {
    const { ids, reason } = parsePlea(value);
    if (reason) for (const id of ids) reasons.set(id, reason);
  }
  return reasons;
}

/** The gates that `GATES_SKIP` names. */
export function skipsIn(env: NodeJS.ProcessEnv): string[] {
  return env.GATES_SKIP?.split(/[\s,]+/).filter(Boolean) ?? [];
}

export function takesCommitWaivers({ gate, waivable }: ConfiguredGate): boolean {
  return waivable && !gate.takesLineWaiversOnly;
}
