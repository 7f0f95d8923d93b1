/** Cuts YAML between the entries of its block mappings, by indentation alone. Only a parser can confirm a cut. */
import { KIB } from '../size.ts';

export interface Cut {
  /** `entry` is one or a few keys with their values. `opening` is a key alone, whose value is a mapping too long to be one piece. */
  readonly kind: 'entry' | 'opening' | 'comments' | 'document';
  readonly indent: number;
  readonly length: number;
  /** The length with what follows, up to the character that shows where the piece ends. */
  readonly reach: number;
}

const SHORTEST_PIECE = 128;
const LONGEST_WHOLE_MAPPING = KIB;
const DEEPEST_INDENT = 40;
const DOCUMENT_START = /---\r?\n/y;
const INDENT = / */y;
const COMMENTS = /(?: *(?:#[^\r\n]*)?\r?\n){1,200}/y;
const OPENING = /^ *(?:[\w./@][\w./@()-]*|'[^'\r\n]*'):\r?\n(?: *(?:#[^\r\n]*)?\r?\n)*(?=( +)[^\s#-])/;

const entryEnds: RegExp[] = [];

/** The piece that starts at an offset, unless it lies too deep. */
export function cutAt(text: string, at: number): Cut | undefined {
  const indent = endOf(INDENT, text, at) - at;
  const cut = (kind: Cut['kind'], end: number): Cut => {
    return { kind, indent, length: end - at, reach: endOf(INDENT, text, end) + 1 - at };
  };
  if (endOf(DOCUMENT_START, text, at) < text.length) return cut('document', DOCUMENT_START.lastIndex);
  if (endOf(COMMENTS, text, at) < text.length) return cut('comments', COMMENTS.lastIndex);
  if (indent > DEEPEST_INDENT) return undefined;

  // A dash in the keys' column starts an item of the entry above it.
  entryEnds[indent] ??= new RegExp(`\\n(?= {0,${indent}}[^\\s#-]|---)`, 'g');
  const start = text.slice(at, at + LONGEST_WHOLE_MAPPING);
  const length = lengthOfEntries(start, indent, entryEnds[indent]);
  if (length > 0) return cut('entry', at + length);
  const [opening, innerIndent = ''] = OPENING.exec(start) ?? [];
  if (opening && innerIndent.length > indent) return cut('opening', at + opening.length);
  return cut('entry', endOf(entryEnds[indent], text, at));
}

/** Of the first entry, if it ends in the text. Short ones are taken together, as each piece has a price. */
function lengthOfEntries(text: string, indent: number, entryEnd: RegExp): number {
  let length = 0;
  do {
    const end = endOf(entryEnd, text, length);
    if (end === text.length) break;
    length = end;
  } while (length < SHORTEST_PIECE && endOf(INDENT, text, length) - length === indent && text[length] !== '-');
  return length;
}

/** Where the next match ends, or else the text. */
function endOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : text.length;
}
