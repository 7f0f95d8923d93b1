/** What gates are shown. Everything here is read-only, and the same whether it came from the index or a commit. */

export type FileKind = 'file' | 'symlink' | 'submodule';

/** A path as one tree holds it. */
export interface FileVersion {
  /** From the repository's root, with forward slashes. */
  readonly path: string;
  readonly kind: FileKind;
  readonly isExecutable: boolean;
  readonly oid: string;
}

/** A path that the change touches. For a deleted path, the version is the one that goes. */
export interface FileChange extends FileVersion {
  readonly status: 'added' | 'modified' | 'renamed' | 'deleted';
  /** The file in each parent that had it, under the name it had there. */
  readonly earlier: readonly FileVersion[];
}

/** A run of whole lines. */
export interface Passage {
  readonly text: string;
  /** The number of its first line, from 1. */
  readonly line: number;
  /** Where it starts in the text that it was cut from. */
  readonly offset: number;
}

/** One line, without its line end. */
export interface Line {
  readonly text: string;
  readonly line: number;
}

/** `too-large` is text past the reading limit. Its `text` is empty, as is that of a binary past the limit. */
export type ContentKind = 'text' | 'binary' | 'link' | 'lfs-pointer' | 'too-large';

export interface Content {
  readonly content: ContentKind;
  /** Decoded, without a byte order mark. For a link, its target. For a binary, what text it holds. */
  readonly text: string;
  readonly hasByteOrderMark: boolean;
}

/** What each name in a gate's `needs` adds to the file that it is shown. */
export interface FileFacts {
  size: { readonly size: number };
  text: Content;
  /** The lines that no parent's version has, in runs: search these, as one call covers many lines. */
  addedText: Content & { readonly addedText: readonly Passage[] };
  /** The same lines, one by one. */
  addedLines: Content & { readonly addedLines: readonly Line[] };
}

export interface Identity {
  readonly name: string;
  readonly email: string;
}

export interface TreeEntry {
  readonly kind: FileKind | 'folder';
  readonly isExecutable: boolean;
  readonly oid: string;
}

/** A whole tree, read on demand, so that a gate pays only for the folders that it opens. */
export interface Tree {
  /** The entries of a folder by name. The root is `''`. A folder that does not exist is empty. */
  list(folder: string): Promise<ReadonlyMap<string, TreeEntry>>;
  entry(path: string): Promise<TreeEntry | undefined>;
  /** The text of a file, if there is one and it is text. */
  text(path: string): Promise<string | undefined>;
  /** Every file whose base name passes the test. Pass the same function each time: answers are kept by it. */
  find(isWanted: (name: string) => boolean): Promise<readonly FileVersion[]>;
}

export interface Change {
  /** In a merge, only what differs from every parent. Narrowed by the gate's `include` and `exclude`. */
  readonly files: readonly FileChange[];
  /** Where `files` has been narrowed, all of them. */
  readonly allFiles?: readonly FileChange[];
  readonly isMerge: boolean;
  /** The tree that the change leaves. */
  readonly tree: Tree;
  /** The tree of each parent; none for a first commit. */
  readonly parentTrees: readonly Tree[];
  /** Needs `author`. */
  readonly author?: Identity;
  /** Needs `branch`. Known only while the commit is being made, and not on a detached HEAD. */
  readonly branch?: string;
  /** The text of any version, if it is text and this clone holds it. */
  textOf(version: Pick<FileVersion, 'oid'>): Promise<string | undefined>;
  sizeOf(version: Pick<FileVersion, 'oid'>): Promise<number>;
}

export interface Trailer {
  readonly key: string;
  readonly value: string;
  readonly line: number;
}

/** A message as git stores it, with LF line ends. */
export interface Message {
  readonly text: string;
  readonly lines: readonly string[];
  readonly subject: string;
  readonly trailers: readonly Trailer[];
  /** A pull request's title, which has no room for a body or trailers. */
  readonly isTitle: boolean;
  /** The value of `DOCS_AUDITED`, empty when unset. Absent once the commit exists, as the variable leaves no trace. */
  readonly auditVariable?: string;
  /** While a commit is being made: whether it amends HEAD, so that the change is only the latest part of it. */
  isAmending?(): Promise<boolean>;
  /** Known once the commit exists. Until then, only the change can say. */
  readonly isMerge?: boolean;
  /** Needs `author`. Unknown for a message that is checked on its own. */
  readonly author?: Identity;
  /** What the message describes, which most verdicts do without. Empty for a message that is checked on its own. */
  readChange(): Promise<Change>;
}

/** One ref that a push would move. */
export interface RefUpdate {
  /** The remote's name, or its URL where it has none. */
  readonly remote: string;
  /** In full, as in `refs/heads/main`. */
  readonly ref: string;
  readonly kind: 'create' | 'fast-forward' | 'rewrite' | 'delete';
}
