import { Cache } from '../model/cache.ts';
import { contentOf, isBinary, READ_LIMIT, SNIFF_LENGTH } from '../model/content.ts';
import { GatesError, isGatesError } from '../model/error.ts';
import { KIB, MIB } from '../model/size.ts';
import type { Content, TreeEntry } from '../model/subjects.ts';
import { Conversation } from './conversation.ts';
import type { Inbox } from './inbox.ts';
import { isExecutable, kindOf } from './modes.ts';
import { FETCH_MISSING_OBJECTS, type Place, startGit } from './process.ts';

export type Folder = ReadonlyMap<string, TreeEntry>;

/** All that facts are built from. */
export interface ObjectReader {
  sizes(oids: readonly string[]): Promise<number[]>;
  /** Its size, where that is known, saves asking. */
  content(oid: string, size?: number): Promise<Content>;
  folder(oid: string): Promise<Folder>;
}

/** The bytes are lent: it copies what it keeps. */
type Parser<Parsed> = (bytes: Buffer, header: { readonly oid: string; readonly size: number }) => Parsed;

const NEWLINE = 0x0a;
const NO_BYTES: Buffer = Buffer.alloc(0);

/** Reads objects by id, through one `git cat-file`. It never touches the index or the work tree. */
export class ObjectStore implements ObjectReader {
  readonly #place: Place;
  readonly #catFile: Conversation;
  readonly #sizes = new Cache<number>(2000);
  readonly #contents = new Cache<Promise<Content>>(16 * MIB);
  readonly #folders = new Cache<Promise<Folder>>(8000);

  constructor(place: Place) {
    this.#place = place;
    this.#catFile = new Conversation(place, ['cat-file', '--batch-command', '--buffer'], 'flush\n');
  }

  /** Has git start and open its packs while other work goes on, on a folder that is likely to be wanted. */
  warmUp(): void {
    // A branch with no commit has none.
    this.folder('HEAD^{tree}').catch(() => {});
    this.#catFile.flush();
  }

  close(): void {
    this.#catFile.close();
  }

  async sizes(oids: readonly string[]): Promise<number[]> {
    const known = oids.map((oid) => this.#sizes.get(oid));
    const unknown = oids.filter((_, index) => known[index] === undefined);
    const measured = await this.#ask('info', unknown, (_, header) => header.size);
    let next = 0;
    return oids.map((oid, index) => known[index] ?? this.#sizes.set(oid, measured[next++] as number));
  }

  content(oid: string, size = this.#sizes.get(oid)): Promise<Content> {
    const cached = this.#contents.get(oid);
    if (cached) return cached;
    if (size === undefined) return this.sizes([oid]).then(([measured]) => this.content(oid, measured));
    return this.#contents.set(oid, size > READ_LIMIT ? this.#sniff(oid) : this.read(oid, contentOf), size + KIB);
  }

  /** Makes room: this content is not likely to be asked for again. */
  forget(oid: string): void {
    this.#contents.delete(oid);
  }

  folder(oid: string): Promise<Folder> {
    const cached = this.#folders.get(oid);
    if (cached) return cached;
    const folder: Promise<Folder> = this.read(oid, (bytes, header) => {
      const entries = parseFolder(bytes, header.oid.length / 2);
      this.#folders.set(oid, folder, entries.size);
      return entries;
    });
    return this.#folders.set(oid, folder);
  }

  read<Parsed>(name: string, parse: Parser<Parsed>): Promise<Parsed> {
    return this.#ask('contents', [name], parse).then(([parsed]) => parsed as Parsed);
  }

  readAll<Parsed>(names: readonly string[], parse: Parser<Parsed>): Promise<Parsed[]> {
    return this.#ask('contents', names, parse);
  }

  /** The id of the object that a revision names, if it names one. */
  async resolve(revision: string): Promise<string | undefined> {
    // It would be read as two questions.
    if (revision.includes('\n')) return undefined;
    return this.#ask('info', [revision], (_, { oid }) => oid).then(
      ([oid]) => oid,
      () => undefined,
    );
  }

  #ask<Parsed>(command: 'info' | 'contents', names: readonly string[], parse: Parser<Parsed>): Promise<Parsed[]> {
    if (names.length === 0) return Promise.resolve([]);
    const lines = `${command} ${names.join(`\n${command} `)}\n`;
    return this.#catFile.ask(lines, (inbox) => readReplies(inbox, names.length, command === 'contents', parse));
  }

  /** Git streams a single blob, so it can be stopped once enough has come to tell text from binary. */
  async #sniff(oid: string): Promise<Content> {
    const child = startGit(this.#place, ['cat-file', 'blob', oid]);
    let start = Buffer.alloc(0);
    for await (const chunk of child.stdout) {
      start = Buffer.concat([start, chunk]);
      if (start.length >= SNIFF_LENGTH) break;
    }
    child.kill();
    return { content: isBinary(start) ? 'binary' : 'too-large', text: '', hasByteOrderMark: false };
  }
}

export async function sizeOf(objects: ObjectReader, oid: string): Promise<number> {
  return (await objects.sizes([oid]))[0] as number;
}

/** The text of a blob. A partial clone may lack one that the change does not touch, which is no reason to block. */
export async function textIfHeld(objects: ObjectReader, oid: string): Promise<string | undefined> {
  try {
    const { content, text } = await objects.content(oid);
    return content === 'text' ? text : undefined;
  } catch (error) {
    if (isGatesError(error) && error.fix === FETCH_MISSING_OBJECTS) return undefined;
    throw error;
  }
}

// Each is "<oid> <type> <size>" and any content, or "<name> missing": https://git-scm.com/docs/git-cat-file#_batch_output
function* readReplies<Parsed>(
  inbox: Inbox,
  count: number,
  hasContent: boolean,
  parse: Parser<Parsed>,
): Generator<undefined, Parsed[]> {
  const replies: Parsed[] = [];
  let failure: unknown;
  for (let index = 0; index < count; index += 1) {
    let line = inbox.takeUntil(NEWLINE);
    for (; line === undefined; line = inbox.takeUntil(NEWLINE)) yield;
    const header = { oid: line.slice(0, line.indexOf(' ')), size: Number(line.slice(line.lastIndexOf(' '))) };
    if (Number.isNaN(header.size)) {
      failure ??= new GatesError(`This clone lacks the object ${header.oid}.`, FETCH_MISSING_OBJECTS);
      continue;
    }
    let bytes = hasContent ? inbox.take(header.size, 1) : NO_BYTES;
    for (; !bytes; bytes = inbox.take(header.size, 1)) yield;
    try {
      replies.push(parse(bytes, header));
    } catch (error) {
      failure ??= error;
    }
  }
  if (failure) throw failure;
  return replies;
}

// Each entry is "<mode> <name>\0" and then the raw bytes of its id.
function parseFolder(bytes: Buffer, idLength: number): Folder {
  const entries = new Map<string, TreeEntry>();
  for (let start = 0; start < bytes.length; ) {
    const idStart = bytes.indexOf(0, start) + 1;
    const label = bytes.toString('utf8', start, idStart - 1);
    const space = label.indexOf(' ');
    start = idStart + idLength;
    const mode = label.slice(0, space);
    const oid = bytes.toString('hex', idStart, start);
    entries.set(label.slice(space + 1), { kind: kindOf(mode), isExecutable: isExecutable(mode), oid });
  }
  return entries;
}
