/**
 * History holds hundreds of versions of a lockfile or a values file, which differ in a few entries each.
 * A block mapping is sound if each of its entries is sound alone and their keys differ, so an entry is parsed only once.
 * This can prove a text sound, and no more: any other text is parsed whole.
 */
import { detached } from '../cache.ts';
import { sharedLength } from '../shared-text.ts';
import { KIB, MIB } from '../size.ts';
import { type Cut, cutAt } from './yaml-cuts.ts';

/** The keys of a text that is one block mapping with no fault, or holds only comments. */
export type KeysOf = (text: string) => readonly string[] | undefined;

interface Mapping {
  readonly indent: number;
}

/** There is one for each name at each indent, so a key that is set twice shows without a search. */
interface Key {
  lastSetIn?: Mapping;
}

interface Piece extends Cut {
  readonly keys: readonly Key[];
  /** Its place among the pieces of the text that it was last seen in. */
  index: number;
}

interface Version {
  readonly text: string;
  readonly pieces: readonly Piece[];
  readonly starts: readonly number[];
}

const SHORTEST_TEXT = 16 * KIB;
const MOST_BYTES_KEPT = 24 * MIB;
const BYTES_OF_A_RECORD = 300;
/** Texts that start alike are taken for versions of one file. */
const LIKENESS = 40;

let seen: SeenPieces | undefined;

export function isSoundInPieces(text: string, parse: KeysOf): boolean {
  if (text.length <= SHORTEST_TEXT) return false;
  if (seen?.parse !== parse || seen.bytes > MOST_BYTES_KEPT) seen = new SeenPieces(parse);
  const pieces = seen.cutUp(text);
  return pieces !== undefined && fitTogether(pieces);
}

/** Each entry lines up with the others of its mapping, and has a key of its own there. */
function fitTogether(pieces: readonly Piece[]): boolean {
  const outer: (Mapping | undefined)[] = [];
  let mapping: Mapping | undefined;
  let opensMapping = true;
  for (const { kind, indent, keys } of pieces) {
    if (kind === 'comments') continue;
    if (kind === 'document') mapping = undefined;
    else {
      if (opensMapping) {
        outer.push(mapping);
        mapping = { indent };
      }
      while (mapping && mapping.indent > indent) mapping = outer.pop();
      if (mapping?.indent !== indent) return false;
      for (const key of keys) {
        if (key.lastSetIn === mapping) return false;
        key.lastSetIn = mapping;
      }
    }
    opensMapping = kind !== 'entry';
  }
  return true;
}

/** What has been parsed so far. It is dropped as a whole, as pieces must agree on their keys. */
class SeenPieces {
  bytes = 0;
  readonly parse: KeysOf;
  readonly #pieces = new Map<string, Piece>();
  readonly #keys = new Map<string, Key>();
  readonly #lastVersions = new Map<string, Version>();

  constructor(parse: KeysOf) {
    this.parse = parse;
  }

  /** Nothing if a piece is not sound. */
  cutUp(text: string): Piece[] | undefined {
    const file = detached(text.slice(0, LIKENESS));
    const last = this.#lastVersions.get(file) ?? { text: '', pieces: [], starts: [] };
    const pieces: Piece[] = [];
    const starts: number[] = [];
    for (let at = 0; at < text.length; ) {
      let piece = this.#pieceAt(text, at);
      if (!piece) return undefined;
      let { index } = piece;
      // For as long as the text goes on as the last version did, its pieces need not be cut or looked up.
      const sharedEnd =
        last.pieces[index] === piece ? at + sharedLength(text, at, last.text, last.starts[index] ?? 0) : at;
      do {
        piece.index = pieces.push(piece) - 1;
        starts.push(at);
        at += piece.length;
        piece = last.pieces[++index];
      } while (piece && at + piece.reach <= sharedEnd);
    }
    this.#lastVersions.set(file, { text, pieces, starts });
    this.bytes += text.length - last.text.length;
    return pieces;
  }

  #pieceAt(text: string, at: number): Piece | undefined {
    const cut = cutAt(text, at);
    if (!cut || cut.length > MIB) return undefined;
    const { kind, indent, length, reach } = cut;
    const span = text.slice(at, at + reach);
    const known = this.#pieces.get(span);
    // The same characters may be cut another way where they end a file.
    if (known?.length === length && known.kind === kind) return known;

    const copy = detached(span);
    const keys = kind === 'document' ? [] : this.parse(copy.slice(0, length))?.map((name) => this.#key(indent, name));
    if (!keys) return undefined;
    const piece = { kind, indent, length, reach, keys, index: 0 };
    this.#pieces.set(copy, piece);
    this.bytes += reach + BYTES_OF_A_RECORD;
    return piece;
  }

  #key(indent: number, name: string): Key {
    const place = `${indent} ${name}`;
    const key = this.#keys.get(place) ?? { lastSetIn: undefined };
    this.#keys.set(place, key);
    return key;
  }
}
