import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Need } from '../model/gate.ts';
import type { Change, FileChange, Identity } from '../model/subjects.ts';
import { changeOf } from './change.ts';
import { parseIdentity } from './commit.ts';
import { differingFromAll, diffIndex } from './diff.ts';
import { readGit, tryGit } from './process.ts';
import { ObjectTree } from './tree.ts';
import type { WorkTree } from './work-tree.ts';

/** The commit that the index would make now. */
export async function readStagedChange(workTree: WorkTree): Promise<Change> {
  try {
    return await readIndex(workTree, ['HEAD', ...otherParents(workTree)]);
  } catch (error) {
    if ((await workTree.open()).head) throw error;
    return readWholeIndex(workTree);
  }
}

/** Every file in the index, as a first commit would add them. */
export function readWholeIndex(workTree: WorkTree): Promise<Change> {
  return readIndex(workTree, []);
}

/** Adds the facts that cost a git process each, and that few configs need. */
export async function withCircumstances(workTree: WorkTree, change: Change, needs: ReadonlySet<Need>): Promise<Change> {
  const [author, branch] = await Promise.all([
    needs.has('author') ? readAuthor(workTree) : undefined,
    needs.has('branch') ? readBranch(workTree) : undefined,
  ]);
  return { ...change, author, branch };
}

export async function readBranch({ place }: WorkTree): Promise<string | undefined> {
  const { stdout } = await tryGit(place, ['symbolic-ref', '-q', 'HEAD']);
  return /^refs\/heads\/(.+)/.exec(stdout)?.[1];
}

export async function readAuthor({ place }: WorkTree): Promise<Identity> {
  return parseIdentity(await readGit(place, ['var', 'GIT_AUTHOR_IDENT']));
}

async function readIndex(workTree: WorkTree, parents: readonly string[]): Promise<Change> {
  const { objects, open } = workTree;
  const diffs = await diffIndexAgainst(workTree, parents.length > 0 ? parents : [(await open()).emptyTree]);
  const parentTrees = parents.map((parent) => `${parent}^{tree}`);
  return changeOf(objects, {
    files: differingFromAll(diffs),
    isMerge: parents.length > 1,
    tree: new ObjectTree(objects, parentTrees[0], diffs[0]),
    parentTrees: parentTrees.map((tree) => new ObjectTree(objects, tree)),
  });
}

function otherParents({ gitDir, place }: WorkTree): string[] {
  const mergeHead = join(gitDir, 'MERGE_HEAD');
  if (existsSync(mergeHead)) return readFileSync(mergeHead, 'utf8').split('\n').filter(Boolean);
  // A clean merge runs its first hook before it writes MERGE_HEAD, and names the other parents in variables.
  return Object.keys(place.env).flatMap((name) => /^GITHEAD_([\da-f]{40,64})$/i.exec(name)?.[1]?.toLowerCase() ?? []);
}

async function diffIndexAgainst({ place, gitDir, open }: WorkTree, bases: readonly string[]): Promise<FileChange[][]> {
  const diffAll = (env: NodeJS.ProcessEnv): Promise<FileChange[][]> =>
    Promise.all(bases.map((base) => diffIndex({ ...place, env }, base)));
  if (!existsSync(join(gitDir, 'info/sparse-checkout'))) return diffAll(place.env);

  // Before 2.47, git writes tree objects when it expands a sparse index. They go to a scratch folder.
  const { commonDir } = await open();
  const scratch = mkdtempSync(join(process.getBuiltinModule('node:os').tmpdir(), 'gates-objects-'));
  const { GIT_OBJECT_DIRECTORY = join(commonDir, 'objects'), GIT_ALTERNATE_OBJECT_DIRECTORIES } = place.env;
  // The quotes keep a colon in the path from ending it.
  const stores = [JSON.stringify(GIT_OBJECT_DIRECTORY), GIT_ALTERNATE_OBJECT_DIRECTORIES]
    .filter(Boolean)
    .join(delimiter);
  try {
    return await diffAll({ ...place.env, GIT_OBJECT_DIRECTORY: scratch, GIT_ALTERNATE_OBJECT_DIRECTORIES: stores });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
