import { findConfigInTree } from '../config/source.ts';
import { treeOfCommit } from '../git/commit.ts';
import type { ListedCommit } from '../git/history.ts';
import type { Repository } from '../git/repository.ts';
import { forEachAtOnce } from './overlap.ts';

/** The commits that have a gates config or descend from one that has, so that deleting it lets nothing through. */
export async function sinceAdoption({ objects }: Repository, commits: readonly ListedCommit[]): Promise<string[]> {
  const gated = new Set<string>();
  const candidates = new Set(commits.flatMap(({ oid, parents }) => [oid, ...parents]));
  await forEachAtOnce([...candidates], 256, async (oid) => {
    // A config that cannot be read is a config all the same.
    if (await findConfigInTree(treeOfCommit(objects, oid), oid).catch(() => true)) gated.add(oid);
  });
  for (const { oid, parents } of commits.toReversed()) if (parents.some((parent) => gated.has(parent))) gated.add(oid);
  return commits.map(({ oid }) => oid).filter((oid) => gated.has(oid));
}
