import type { Passage } from '../subjects.ts';
import { findConnectionPasswords, mayHoldConnectionPassword } from './connection-strings.ts';
import { findSecrets } from './index.ts';
import { longWords } from './long-words.ts';
import type { SecretMatch, Span } from './match.ts';
import { findArmouredKeys, findEncodedKeys, mayHoldPartOfKey } from './private-keys.ts';
import { findTokens } from './tokens.ts';

// A new line may be a secret only by what stands near it: the armour of a key that is replaced, or a host.
const MARGIN = 1024;

/** A first look, at the added lines and at no more of their surroundings than each kind needs. Nearly every change ends here. */
export function mayAddSecret(text: string, added: readonly Passage[]): boolean {
  const nearKeys: Span[] = [];
  const nearPasswords: Span[] = [];
  for (const passage of added) {
    const start = passage.offset;
    const end = start + passage.text.length;
    const words = longWords(text, start, end);
    if (findTokens(text, words).length > 0) return true;
    if (mayHoldPartOfKey(passage.text, words)) addWindow(nearKeys, start, end);
    if (mayHoldConnectionPassword(passage.text)) addWindow(nearPasswords, start, end);
  }
  return (
    nearKeys.some(({ start, end }) => holdsKey(text.slice(start, end))) ||
    nearPasswords.some(({ start, end }) => findConnectionPasswords(text.slice(start, end)).length > 0)
  );
}

function holdsKey(text: string): boolean {
  return findArmouredKeys(text).length > 0 || findEncodedKeys(text, longWords(text)).length > 0;
}

function addWindow(windows: Span[], start: number, end: number): void {
  const last = windows.at(-1);
  const joined = last && start - MARGIN <= last.end ? windows.pop() : undefined;
  windows.push({ start: joined?.start ?? Math.max(start - MARGIN, 0), end: end + MARGIN });
}

/**
 * The secrets on added lines, less those that an earlier version had, each of which accounts for one copy. So a line
 * may be edited around its secret.
 */
export function newSecrets(text: string, added: readonly Passage[], earlierTexts: readonly string[]): SecretMatch[] {
  const inherited = new Map<string, number>();
  for (const { value } of earlierTexts.flatMap(findSecrets)) inherited.set(value, (inherited.get(value) ?? 0) + 1);
  const inherit = ({ value }: SecretMatch): boolean => {
    const copies = inherited.get(value) ?? 0;
    inherited.set(value, copies - 1);
    return copies > 0;
  };

  const isAdded = overlapFinder(added);
  const onAddedLines: SecretMatch[] = [];
  for (const secret of findSecrets(text)) {
    if (isAdded(secret)) onAddedLines.push(secret);
    else inherit(secret);
  }
  return onAddedLines.filter((secret) => !inherit(secret));
}

/** Ask it in rising order. */
function overlapFinder(passages: readonly Passage[]): (span: Span) => boolean {
  let next = 0;
  return ({ start, end }) => {
    let passage = passages[next];
    while (passage && passage.offset + passage.text.length <= start) passage = passages[++next];
    return passage !== undefined && passage.offset < end;
  };
}
