import { decodeText } from '../model/content.ts';
import type { Change, Identity } from '../model/subjects.ts';
import { changeOf } from './change.ts';
import { type CommitDiffer, differingFromAll, parseRawDiff } from './diff.ts';
import type { ObjectStore } from './objects.ts';
import { ObjectTree } from './tree.ts';

export interface Commit {
  readonly oid: string;
  readonly tree: string;
  /** As the commit records them, even where a shallow clone hides them. */
  readonly parents: readonly string[];
  readonly author: Identity;
  /** Seconds since 1970. */
  readonly authoredAt: number;
  readonly message: string;
}

const HEADERS = /^tree (.+)\n((?:parent .+\n)*)(?:author ([^\n]*))?/;
const ENCODING = /^(?:[^\n]+\n)*?encoding (.+)/;

export async function readCommit(objects: ObjectStore, oid: string): Promise<Commit> {
  return (await readCommits(objects, [oid]))[0] as Commit;
}

export async function readCommits(objects: ObjectStore, oids: readonly string[]): Promise<Commit[]> {
  const commits = await objects.readAll(oids, (bytes, { oid }) => {
    const text = bytes.toString();
    const encoding = text.includes('\nencoding ') ? ENCODING.exec(text)?.[1] : undefined;
    if (encoding === undefined) return parseCommit(oid, text);
    const kept = Buffer.from(bytes);
    return decoderFor(encoding).then((decode) => parseCommit(oid, decode(kept)));
  });
  return Promise.all(commits);
}

/** A commit object is "<key> <value>" lines, a blank line and the message, in the encoding that a header may name. */
function parseCommit(oid: string, text: string): Commit {
  const headers = HEADERS.exec(text);
  const author = headers?.[3] ?? '';
  const blankLine = text.indexOf('\n\n');
  return {
    oid,
    tree: headers?.[1] ?? '',
    parents: headers?.[2]?.match(/[\da-f]{40,}/g) ?? [],
    author: parseIdentity(author),
    authoredAt: Number.parseInt(author.slice(author.lastIndexOf('>') + 1), 10),
    message: blankLine === -1 ? '' : text.slice(blankLine + (text.startsWith('\ufeff', blankLine + 2) ? 3 : 2)),
  };
}

export async function readCommitChange(objects: ObjectStore, commit: Commit, differ: CommitDiffer): Promise<Change> {
  const { oid, tree, parents, author } = commit;
  return changeOf(objects, {
    files: differingFromAll((await differ.diff(oid, parents)).map(parseRawDiff)),
    isMerge: parents.length > 1,
    tree: new ObjectTree(objects, tree),
    parentTrees: parents.map((parent) => treeOfCommit(objects, parent)),
    author,
  });
}

export function treeOfCommit(objects: ObjectStore, commit: string): ObjectTree {
  return new ObjectTree(objects, `${commit}^{tree}`);
}

/** "A Name <a@example.com> 1700000000 +0100" */
export function parseIdentity(line: string): Identity {
  const parts = /^([^<]*)<([^>]*)>/.exec(line);
  return { name: parts?.[1]?.trim() ?? '', email: parts?.[2] ?? '' };
}

/** For the values of `i18n.commitEncoding`, which are iconv's names. Like git, it takes an unknown one for UTF-8. */
export async function decoderFor(encoding: string | undefined): Promise<(bytes: Buffer) => string> {
  if (encoding === undefined || /^utf-?8$/i.test(encoding)) return decodeText;
  const { default: iconv } = await import('iconv-lite');
  return iconv.encodingExists(encoding) ? (bytes) => iconv.decode(bytes, encoding) : decodeText;
}
