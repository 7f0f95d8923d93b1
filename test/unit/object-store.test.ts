import { expect, test } from 'vitest';
import { withRepository } from '../../src/git/repository.ts';
import { Project } from '../support/project.ts';

const MISSING = 'f'.repeat(40);

function withObjects(use) {
  const project = new Project().write({ a: 'one\n', b: 'three\n' });
  const ids = project
    .given('git init -q; git add -A; git commit -qm first; git rev-parse HEAD:a HEAD:b HEAD')
    .split('\n');
  return withRepository({ cwd: project.root, env: project.env }, ({ objects }) => use(objects, ids));
}

test('a missing object fails its own question, and the replies that follow stay in step', () =>
  withObjects(async (objects, [a, b]) => {
    const answers = await Promise.allSettled([
      objects.readAll([a, MISSING, b], String),
      objects.sizes([b, a, b]),
      objects.readAll([b, a], String),
    ]);
    expect(answers).toMatchObject([
      { reason: { message: expect.stringContaining(MISSING) } },
      { value: [6, 4, 6] },
      { value: ['three\n', 'one\n'] },
    ]);
  }));

test('a revision that names nothing, or that git dies on, or that spans lines, resolves to nothing', () =>
  withObjects(async (objects, [, , head]) => {
    const revisions = ['no such name', '@{upstream}', 'HEAD\ninfo HEAD:a', 'HEAD'];
    const found = await Promise.all(revisions.map((revision) => objects.resolve(revision)));
    expect(found).toEqual([undefined, undefined, undefined, head]);
  }));
