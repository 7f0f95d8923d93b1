import { GatesError } from '../model/error.ts';
import type { FileChange, FileVersion } from '../model/subjects.ts';
import { pathArgument } from '../model/words.ts';
import { Conversation } from './conversation.ts';
import type { Inbox } from './inbox.ts';
import { isExecutable, kindOf } from './modes.ts';
import { type Place, readGit } from './process.ts';

// The index and commits are compared under the same options, none of which personal config can change.
const DIFF_OPTIONS = ['--raw', '-z', '--no-abbrev', '-M', '-l1000', '--ignore-submodules=none'];

const STATUSES: Readonly<Record<string, FileChange['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };

/** What is staged, against one tree. Files that `git add -N` only announced are left out, as they are from a commit. */
export async function diffIndex(place: Place, base: string): Promise<FileChange[]> {
  const args = ['diff-index', '--cached', '--ita-invisible-in-index', ...DIFF_OPTIONS, base, '--'] as const;
  return parseRawDiff(await readGit(place, args));
}

/** Compares commits with their parents, through one `git diff-tree`. */
export class CommitDiffer {
  // diff-tree echoes a line that is no commit id. No path can be made to hold this one.
  readonly #endOfReply = `end of reply ${Math.random()}\n`;
  readonly #delimiter = Buffer.from(this.#endOfReply);
  readonly #diffTree: Conversation;

  constructor({ cwd, env }: Place, gitDir: string) {
    // It needs no index, and reading a split or sparse one has side effects.
    const place = { cwd, env: { ...env, GIT_INDEX_FILE: `${gitDir}/gates-reads-no-index` } };
    this.#diffTree = new Conversation(place, [
      'diff-tree',
      '--stdin',
      '-r',
      '--root',
      '--no-commit-id',
      ...DIFF_OPTIONS,
    ]);
  }

  /** The raw diff of a commit against each parent, or against nothing if it has none. */
  diff(commit: string, parents: readonly string[]): Promise<string[]> {
    const pairs = parents.length > 0 ? parents.map((parent) => `${commit} ${parent}`) : [commit];
    const lines = pairs.map((pair) => `${pair}\n${this.#endOfReply}`).join('');
    return this.#diffTree.ask(lines, (inbox) => readDelimited(inbox, pairs.length, this.#delimiter));
  }

  close(): void {
    this.#diffTree.close();
  }
}

function* readDelimited(inbox: Inbox, count: number, delimiter: Buffer): Generator<undefined, string[]> {
  const replies: string[] = [];
  while (replies.length < count) {
    const reply = inbox.takeUntil(delimiter);
    if (reply === undefined) yield;
    else replies.push(reply);
  }
  return replies;
}

/**
 * ":100644 100755 <old id> <new id> M\0path\0", with the old path and then the new one after an R.
 * https://git-scm.com/docs/git-diff-index#_raw_output_format
 */
export function parseRawDiff(raw: string): FileChange[] {
  const fields = raw.split('\0');
  const files: FileChange[] = [];
  for (let index = 0; index + 1 < fields.length; ) {
    const [oldMode = '', newMode = '', oldOid = '', newOid = '', score = ''] = (fields[index++] ?? '')
      .slice(1)
      .split(' ');
    const letter = score.charAt(0);
    const oldPath = fields[index++] ?? '';
    const path = letter === 'R' ? (fields[index++] ?? '') : oldPath;
    if (letter === 'U')
      throw new GatesError(`${path} is still unmerged.`, `Resolve it, then run: git add ${pathArgument(path)}`);
    const before = letter === 'A' ? undefined : versionOf(oldPath, oldMode, oldOid);
    const { kind, isExecutable, oid } = before && letter === 'D' ? before : versionOf(path, newMode, newOid);
    files.push({
      path,
      kind,
      isExecutable,
      oid,
      status: STATUSES[letter] ?? 'modified',
      earlier: before ? [before] : [],
    });
  }
  return files;
}

function versionOf(path: string, mode: string, oid: string): FileVersion {
  return { path, kind: kindOf(mode), isExecutable: isExecutable(mode), oid } as FileVersion;
}

/** What a merge itself brings is what differs from every parent. The rest was judged where it was first committed. */
export function differingFromAll([first = [], ...others]: readonly (readonly FileChange[])[]): readonly FileChange[] {
  if (others.length === 0) return first;
  const otherDiffs = others.map((files) => new Map(files.map((file) => [file.path, file])));
  return first.flatMap((file) => {
    const views = [file, ...otherDiffs.map((diff) => diff.get(file.path))];
    if (!views.every((view) => view !== undefined)) return [];
    const earlier = views.flatMap((view) => view.earlier);
    const status = views.find((view) => view.status === 'modified' || view.status === 'deleted')?.status;
    return [{ ...file, earlier, status: status ?? (earlier.length > 0 ? 'renamed' : 'added') }];
  });
}
