import { type BareFormat, bareFormats, SHORTEST_BARE_TOKEN } from './bare-formats.ts';
import { matchAt, type SecretMatch, type Span, textAround, textBefore } from './match.ts';
import { type PrefixedFormat, prefixedFormats } from './prefixed-formats.ts';
import { isPlaceholder, looksGenerated } from './randomness.ts';

interface Marker {
  readonly text: string;
  readonly format: PrefixedFormat;
}

interface Catalogue {
  /** By their first two characters. */
  readonly markers: ReadonlyMap<number, readonly Marker[]>;
  readonly startsMarker: Uint8Array;
  readonly bare: readonly BareFormat[];
}

const LOOK_BACK = 120;
const NEARBY = 400;

// \n, \x22, \u0022, %3D and a terminal's colour code end in a letter or digit, yet part words.
const WORD_BREAK = /(?:^|[^A-Za-z\d]|\\[nrt]|(?:%|\\x|\\u00)[\dA-Fa-f]{2}|\[[\d;]{1,12}m)$/;
const ENCODED_DATA = /[\w+/-]{32}$/;

let catalogue: Catalogue | undefined;

// Not one pattern of all the markers, which takes longer to compile than a tool call to judge, and is slower to run.
function loadCatalogue(): Catalogue {
  const markers = new Map<number, Marker[]>();
  const startsMarker = new Uint8Array(1 << 14);
  for (const format of prefixedFormats()) {
    for (const text of format.markers.split(' ')) {
      const pair = pairAt(text, 0);
      const alike = markers.get(pair) ?? [];
      alike.push({ text, format });
      markers.set(pair, alike);
      startsMarker[pair] = 1;
    }
  }
  return { markers, startsMarker, bare: bareFormats() };
}

/** Two characters of a word as one number. Words are in ASCII. */
function pairAt(text: string, index: number): number {
  return (text.charCodeAt(index) << 7) | text.charCodeAt(index + 1);
}

export function findTokens(text: string, words: readonly Span[]): SecretMatch[] {
  const found: SecretMatch[] = [];
  let judgedUpTo = 0;
  for (const { start, end } of words) {
    if (end <= judgedUpTo) continue;
    catalogue ??= loadCatalogue();
    const { markers, startsMarker, bare } = catalogue;
    for (let at = start; at < end - 1; at += 1) {
      const pair = pairAt(text, at);
      const marker = startsMarker[pair] ? longestAt(text, at, end, markers.get(pair) ?? []) : undefined;
      if (!marker) continue;
      const candidate = readPrefixed(text, at, marker.text, marker.format);
      if (candidate?.isReal) found.push(candidate.match);
      // What a pattern has read is not read again, even if it was a placeholder.
      if (candidate) judgedUpTo = candidate.match.end;
      at = Math.max(judgedUpTo - 1, at);
    }
    if (end - start < SHORTEST_BARE_TOKEN) continue;
    // In a shell's ${NAME:-default}, the hyphen is no part of the value.
    const isDefault = text.startsWith(':-', start - 1);
    found.push(...readBare(text, start + Number(isDefault), bare));
  }
  return found;
}

/** "sk-ant-" goes before "sk-". */
function longestAt(text: string, at: number, end: number, markers: readonly Marker[]): Marker | undefined {
  let longest: Marker | undefined;
  for (const marker of markers) {
    const { length } = marker.text;
    if (length >= (longest?.text.length ?? 0) && at + length <= end && text.startsWith(marker.text, at))
      longest = marker;
  }
  return longest;
}

function readPrefixed(
  text: string,
  at: number,
  marker: string,
  { name, body, head, publicWhen }: PrefixedFormat,
): { match: SecretMatch; isReal: boolean } | undefined {
  const tail = matchAt(body, text, at + marker.length);
  const lead = tail && (head ? head.exec(textBefore(text, at, LOOK_BACK))?.[0] : '');
  if (!tail || typeof lead !== 'string') return undefined;
  const [start, end] = [at - lead.length, body.lastIndex];
  const match = { name, start, end, value: text.slice(start, end), shown: head ? 0 : marker.length };
  const isReal =
    startsAToken(textBefore(text, start, 32), marker) &&
    !isPlaceholder(lead + (tail[1] ?? tail[0])) &&
    !(publicWhen && isPublic(text, match, publicWhen));
  return { match, isReal };
}

function isPublic(text: string, token: Span, { label, near }: NonNullable<PrefixedFormat['publicWhen']>): boolean {
  return label.test(textBefore(text, token.start, LOOK_BACK)) && (near?.test(textAround(text, token, NEARBY)) ?? true);
}

/** A telling marker may follow other letters, as in a database file. Amid encoded data, any marker is chance. */
function startsAToken(before: string, marker: string): boolean {
  return WORD_BREAK.test(before) || (/^.{3,}[_-]$/.test(marker) && !ENCODED_DATA.test(before));
}

function readBare(text: string, start: number, formats: readonly BareFormat[]): SecretMatch[] {
  for (const { name, shape, label } of formats) {
    if (label && start === 0) continue;
    const value = matchAt(shape, text, start)?.[0];
    if (!value || (label && !label.test(textBefore(text, start, LOOK_BACK)))) continue;
    return looksGenerated(value) ? [{ name, start, end: start + value.length, value, shown: 0 }] : [];
  }
  return [];
}
