import { matchAt, matchesAtEach, type SecretMatch, type Span, textBefore } from './match.ts';
import { isDeclaredExample, looksGenerated } from './randomness.ts';

interface Body extends Span {
  /** Its lines joined, without the last if that is short. */
  readonly base64: string;
}

const LABELS = /PRIVATE KEY|Private-/;

// An encrypted PEM key, PGP and SSH2 put "Name: value" lines before the body.
const HEADER_LINES =
  /(?:(?:(?!---|[\w+/]{44}).){0,100}?(?:Proc-Type|DEK-Info|Version|Comment|Subject|Charset):(?:(?![\w+/]{44})[^\n\\]){0,160}){0,8}/sy;

// What may stand between two lines of a body: line ends in any spelling, indentation, quotes and code that joins strings.
const ESCAPED_SPACE = /\\{1,4}[nrt]|\\u000[aAdD]/y;
const ARMOUR_ENDS = ['---', '...', 'Private-'];
// Without armour, a body also ends where the next setting starts.
const VALUE_ENDS = [...ARMOUR_ENDS, ':', '='];
const LONGEST_GAP = 160;
const MOST_LETTERS_IN_A_GAP = 32;

// JSON writers may escape "/" and "+".
const LINE = /[A-Za-z\d+/]{0,4096}(?:(?:\\\/|\\u002[Bb])[A-Za-z\d+/]{0,4096}){0,64}/y;
const SHORTEST_LINE = 30;
const LAST_LINE = /(?:[^-.…]|\.[a-z]){0,240}?(?=-{4,5} ?END|Private-MAC)/y;
const ELLIPSIS = /^.{0,80}?(?:\.\.\.|…|[[<(](?:snip|truncated|redacted))/is;

// "PRIVATE KEY" in base64, at each of the three offsets that it can have.
const WRAPPED_LABEL = /UFJJVkFURSBLRV|BSSVZBVEUgS0VZ|QUklWQVRFIEtFW/;

// How a body starts: PKCS #8 (RSA, EC, Ed25519), PKCS #1, SEC 1 and OpenSSH.
const BARE_KEY =
  /MI[IG].{3}IBADANBgkqhkiG9w0BAQEFAAS|MI[GH].AgEAMB.GByqGSM49|MC4CAQAwBQYDK2V[uw]BCIEI|MII.{3}IBAAK[BC]|MH[cQ]CAQEEI|b3BlbnNzaC1rZXktdjE/y;

// In characters of base64: PuTTY's Ed25519 key, a line and a half, and the most that a manual shows before "...".
const SHORTEST_BODY = 48;
const MORE_THAN_A_LINE = 100;
const LONGEST_EXCERPT = 400;

/** Whether some lines could be part of a key that starts or ends beyond them. */
export function mayHoldPartOfKey(lines: string, words: readonly Span[]): boolean {
  return words.some(({ start, end }) => end - start >= SHORTEST_LINE) || LABELS.test(lines);
}

/** Keys in armour: PEM of every kind, OpenSSH, SSH2, PGP and PuTTY. */
export function findArmouredKeys(text: string): SecretMatch[] {
  return [
    ...keysAfter(text, 'PRIVATE KEY', /(?<=BEGIN [A-Z\d ]{0,24})PRIVATE KEY(?: BLOCK)? ?-{4,5}/y),
    ...keysAfter(text, 'Private-Lines: ', /Private-Lines: \d{1,3}/y),
  ];
}

function keysAfter(text: string, label: string, opening: RegExp): SecretMatch[] {
  if (!text.includes(label)) return [];
  return Array.from(matchesAtEach(text, label, opening)).flatMap(({ index, 0: line }) => {
    const headers = matchAt(HEADER_LINES, text, index + line.length)?.[0] ?? '';
    const body = readBody(text, index + line.length + headers.length, ARMOUR_ENDS);
    // It starts on the opening line, as a waiver cannot stand inside the armour.
    return keyOf(text, body).map((key) => ({ ...key, start: index + line.length }));
  });
}

/** Keys that have lost their armour, and whole key files in base64, as Kubernetes and CI settings hold them. */
export function findEncodedKeys(text: string, words: readonly Span[]): SecretMatch[] {
  const keys: SecretMatch[] = [];
  let readUpTo = 0;
  for (const { start, end } of words) {
    if (start < readUpTo || end - start < SHORTEST_BODY) continue;
    const isBare = matchAt(BARE_KEY, text, start) !== null;
    if (!isBare && !WRAPPED_LABEL.test(text.slice(start, end))) continue;
    const body = readBody(text, start, VALUE_ENDS);
    readUpTo = body.end;
    keys.push(...(isBare ? keyOf(text, body) : wrappedKeyOf(body)));
  }
  return keys;
}

function wrappedKeyOf({ start, end, base64 }: Body): SecretMatch[] {
  const [key] = findArmouredKeys(Buffer.from(base64, 'base64').toString('latin1'));
  return key ? [{ ...key, name: 'base64-encoded private key', start, end }] : [];
}

function keyOf(text: string, { start, end, base64 }: Body): SecretMatch[] {
  if (base64.length < SHORTEST_BODY) return [];
  const lastLine = matchAt(LAST_LINE, text, end)?.[0];
  const isClosed = lastLine !== undefined;
  if (isExcerpt(base64, isClosed, text.slice(end, end + MORE_THAN_A_LINE))) return [];
  if (isDeclaredExample(base64) || !hasRandomStretch(base64)) return [];
  // The first lines identify it, whatever the width at which it is wrapped.
  return [{ name: 'private key', start, end: end + (lastLine?.length ?? 0), value: base64.slice(0, 200), shown: 0 }];
}

/** Manuals show a line or two of a key. */
function isExcerpt(base64: string, isClosed: boolean, following: string): boolean {
  // Only an Edwards key ("MC4C") is whole in one line, and "MI" starts a longer one.
  if (base64.length < MORE_THAN_A_LINE) return isClosed ? base64.startsWith('MI') : !base64.startsWith('MC4C');
  return !isClosed && base64.length < LONGEST_EXCERPT && ELLIPSIS.test(following);
}

// Much of a small key is structure and padding.
function hasRandomStretch(base64: string): boolean {
  const STRETCH = 40;
  for (let end = Math.min(base64.length, 10 * STRETCH); end >= STRETCH; end -= STRETCH / 2) {
    if (looksGenerated(textBefore(base64, end, STRETCH))) return true;
  }
  return false;
}

/** Gathers lines of base64 for as long as nothing but a line break, in some spelling, parts them. */
function readBody(text: string, from: number, ends: readonly string[]): Body {
  const lines: string[] = [];
  let [start, end, lettersInGap] = [from, from, 0];
  for (let at = from; at < text.length && at - end < LONGEST_GAP && lettersInGap < MOST_LETTERS_IN_A_GAP; ) {
    if (ends.some((mark) => text.startsWith(mark, at))) break;
    const line = matchAt(LINE, text, at)?.[0] ?? '';
    if (line.length >= SHORTEST_LINE) {
      if (lines.length === 0) start = at;
      lines.push(line);
      [end, lettersInGap] = [at + line.length, 0];
    } else lettersInGap += line.length;
    at += line.length || (matchAt(ESCAPED_SPACE, text, at)?.[0].length ?? 1);
  }
  const escaped = lines.join('');
  return { start, end, base64: escaped.replaceAll('\\/', '/').replace(/\\u002b/gi, '+') };
}
