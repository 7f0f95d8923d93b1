import { GatesError } from '../model/error.ts';
import { quote, shortId } from '../model/words.ts';
import { readCommit } from './commit.ts';
import { gitFailure, readGit, tryGit } from './process.ts';
import type { Repository } from './repository.ts';

export interface ListedCommit {
  readonly oid: string;
  readonly parents: readonly string[];
}

export interface Selection {
  readonly heads: readonly string[];
  /** Their ancestors are left out. Those that this clone lacks are ignored. */
  readonly bases: readonly string[];
  readonly leavesOutRemotes?: boolean;
  /** Only the newest so many. */
  readonly last?: number;
}

const FULL_CLONE_IN_CI = 'On GitHub Actions, check out with fetch-depth: 0. On GitLab, set GIT_DEPTH: 0.';

export function isFullId(text: string): boolean {
  return /^(?:[\da-f]{40}|[\da-f]{64})$/i.test(text);
}

export function isZeroId(oid: string): boolean {
  return /^0{40,64}$/.test(oid);
}

export function findCommit({ objects }: Repository, revision: string): Promise<string | undefined> {
  return objects.resolve(`${revision}^{commit}`);
}

export async function resolveCommit(repository: Repository, revision: string): Promise<string> {
  const oid = await findCommit(repository, revision);
  if (oid) return oid;
  throw missingCommit(repository, revision);
}

/** `remoteRef` is what to fetch, where the revision does not say. */
export function missingCommit({ isShallow }: Repository, revision: string, remoteRef?: string): GatesError {
  const [name = revision] = revision.split(/[~^]/);
  const branch = name.replace(/^(?:refs\/remotes\/)?origin\//, '');
  const refspec = remoteRef ?? (branch === name ? name : `+refs/heads/${branch}:refs/remotes/origin/${branch}`);
  const fetch = `git fetch${isShallow ? ' --unshallow' : ''} origin${name === 'HEAD' ? '' : ` ${quote(refspec)}`}`;
  return new GatesError(
    `"${revision}" names no commit in this ${isShallow ? 'shallow ' : ''}clone.`,
    `Check the name, or fetch it: ${fetch}${isShallow ? `\n${FULL_CLONE_IN_CI}` : ''}`,
  );
}

/** Newest first, and no parent before its child. Refuses a selection that a shallow clone would get wrong. */
export async function listCommits(repository: Repository, selection: Selection): Promise<ListedCommit[]> {
  const { heads, bases, leavesOutRemotes, last } = selection;
  const options = [...(last ? [`--max-count=${last}`] : []), ...(leavesOutRemotes ? ['--not', '--remotes'] : [])];
  const input = [...heads, ...bases.map((base) => `^${base}`)].map((line) => `${line}\n`).join('');
  const output = await readGit(
    repository.place,
    ['rev-list', '--parents', '--date-order', '--ignore-missing', '--stdin', ...options],
    input,
  );
  const commits = output
    .split('\n')
    .slice(0, -1)
    .map((line) => {
      const ids = line.split(' ');
      return { oid: ids[0] ?? '', parents: ids.slice(1) };
    });
  if (repository.isShallow) await refuseCutHistory(repository, selection, commits);
  return commits;
}

async function refuseCutHistory(
  repository: Repository,
  selection: Selection,
  commits: readonly ListedCommit[],
): Promise<void> {
  for (const { oid } of commits.filter(({ parents }) => parents.length === 0)) {
    const isCut = (await readCommit(repository.objects, oid)).parents.length > 0;
    // A true first commit in the range means that the base's own history was cut, or the walk would have stopped.
    if (isCut || (selection.bases.length > 0 && !selection.leavesOutRemotes)) {
      throw new GatesError(
        `This clone is too shallow to hold the range: its history ends at ${shortId(oid)}.`,
        `Run: git fetch --unshallow\n${FULL_CLONE_IN_CI}`,
      );
    }
  }
}

/** False also when this clone lacks the supposed ancestor. */
export async function isAncestor(repository: Repository, ancestor: string, descendant: string): Promise<boolean> {
  const args = ['merge-base', '--is-ancestor', ancestor, descendant] as const;
  const { status, stderr } = await tryGit(repository.place, args);
  if (status === 0 || status === 1 || /not a valid commit name/i.test(stderr)) return status === 0;
  throw gitFailure(args, stderr);
}

/** The commit where two histories part, if they share any. */
export async function findMergeBase({ place }: Repository, one: string, other: string): Promise<string | undefined> {
  const args = ['merge-base', one, other] as const;
  const { status, stdout, stderr } = await tryGit(place, args);
  if (status === 0 || status === 1) return stdout.trim() || undefined;
  throw gitFailure(args, stderr);
}
