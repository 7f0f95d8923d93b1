import { sectionsOf } from '../../src/model/files/sections.ts';
import type { Problem } from '../../src/model/finding.ts';
import { defineGate } from '../../src/model/gate.ts';
import type { Change, FileChange, Tree } from '../../src/model/subjects.ts';
import { pathArgument, quote } from '../../src/model/words.ts';

const GITMODULES = '.gitmodules';

export default defineGate({
  id: 'submodule',
  summary: 'a nested repository with no `.gitmodules` entry',
  reason: 'Git records only the id of its commit, so every other clone gets an empty folder.',
  check: {
    change(change) {
      const added = change.files.filter(isNewSubmodule).map(({ path }) => path);
      const editsList = change.files.some(({ earlier }) => earlier.some(({ path }) => path === GITMODULES));
      return added.length > 0 || editsList ? unlisted(change, added, editsList) : [];
    },
  },
});

async function* unlisted(
  { tree, parentTrees }: Change,
  added: readonly string[],
  editsList: boolean,
): AsyncGenerator<Problem> {
  const listed = await listedPaths(tree);
  const listedBefore = editsList ? await Promise.all(parentTrees.map(listedPaths)) : [];
  for (const path of new Set([...added, ...listedBefore.flatMap((paths) => [...paths])])) {
    if (listed.has(path) || (await tree.entry(path))?.kind !== 'submodule') continue;
    yield {
      path,
      message: `This is a repository of its own, and the staged ${GITMODULES} gives no path and URL for it.`,
      fix: `Take it out of the commit: git rm --cached -f -- ${pathArgument(path)}
To keep it as a submodule, then run: git submodule add -- <url> ${quote(path)}`,
    };
  }
}

function isNewSubmodule({ kind, status, path, earlier }: FileChange): boolean {
  if (kind !== 'submodule' || status === 'deleted') return false;
  return !earlier.some((old) => old.kind === 'submodule' && old.path === path);
}

async function listedPaths(tree: Tree): Promise<Set<string>> {
  const entries = sectionsOf((await tree.text(GITMODULES)) ?? '').filter(({ values }) => values.get('url'));
  return new Set(entries.flatMap(({ values }) => values.get('path') ?? []));
}
