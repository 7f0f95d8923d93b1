import { execFile } from 'node:child_process';
import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { readRecords } from '../../src/external/json-lines.ts';
import { logPath } from '../../src/guard/log/record.ts';
import { githubToken } from '../support/fake-secrets.ts';
import { CHECKOUT, Project } from '../support/project.ts';
import { ask, configured, event, logOf, refusal } from './support.ts';

test('records changes, refusals and failures in order, for its owner alone, and no reads', async () => {
  const project = configured();
  for (const call of [
    'ls',
    ['Read', { file_path: 'a' }],
    ['Write', { file_path: 'a', content: 'x' }],
    'git stash',
    'mv a b',
  ])
    await refusal(project, call);
  await ask(project, event(project, 'mv a b', { hook_event_name: 'PostToolUseFailure' }));
  expect(logOf(project)).toMatchObject([
    { version: 1, outcome: 'allowed', actions: ['write a'], host: 'claude', session: 's1', project: project.root },
    { outcome: 'refused', actions: ['git stash'], rules: ['git-tree'] },
    { outcome: 'allowed', actions: ['mv a b'] },
    { outcome: 'failed', actions: ['mv a b'] },
  ]);
  expect(statSync(logPath(project.env)).mode & 0o777).toBe(0o600);
  expect(project.given('git status --porcelain')).toBe('');
});

test('masks secrets, also one that the length limit would cut or JSON would hide', async () => {
  const project = configured();
  const token = githubToken();
  await refusal(project, `git stash; echo ${'a'.repeat(8150)} ${token} ${'b'.repeat(99)}`);
  await refusal(project, ['mcp__db__run_sql', { sql: 'DROP TABLE a', note: `x\n${token}` }]);
  await refusal(project, 'PGPASSWORD=tr0ub4dor psql -c "DROP TABLE a"');
  expect(logOf(project)).toHaveLength(3);
  expect(JSON.stringify(logOf(project))).not.toMatch(new RegExp(`${token.slice(0, 12)}|tr0ub4dor`));
});

test("keeps a host's ids as they are, and masks a secret in the place of one", async () => {
  const project = configured();
  const session = '0c5e1a7e-52f1-4d0a-9c53-7d1f0b6a2e44';
  await refusal(project, 'git stash', { session_id: session, tool_use_id: githubToken() });
  expect(logOf(project)).toMatchObject([{ session, call: 'ghp_****' }]);
});

test('a log that cannot be written changes no verdict, and is remarked on', async () => {
  const project = configured().write({ '../.local/state': 'not a folder' });
  expect(await refusal(project, 'git stash')).toContain('[git-tree]');
  const { reply, remarks } = await ask(project, event(project, 'touch a'));
  expect([reply, remarks[0]]).toEqual([undefined, expect.stringContaining('cannot keep its record')]);
});

test('50 writers at once lose and tear no line', async () => {
  const { root } = new Project();
  const [module, file] = [join(root, 'lines.cjs'), join(root, 'new/log.jsonl')];
  buildSync({
    entryPoints: [join(CHECKOUT, 'src/external/json-lines.ts')],
    bundle: true,
    platform: 'node',
    outfile: module,
  });
  const script = `const [, module, file, writer] = process.argv;
    for (let n = 0; n < 20; n++) require(module).appendRecord(file, { id: writer + ' ' + n, text: 'é'.repeat(5000) });`;
  await Promise.all(
    Array.from({ length: 50 }, (_, writer) =>
      promisify(execFile)(process.execPath, ['-e', script, module, file, `${writer}`], { env: {} }),
    ),
  );
  const records = [...readRecords(file)];
  expect(records.filter((record) => record?.text === 'é'.repeat(5000))).toHaveLength(1000);
  expect(new Set(records.map(({ id }) => id)).size).toBe(1000);
}, 60_000);

test('guard log filters, shows a call once, gets past a torn line, and keeps commands as text', async () => {
  const project = configured();
  project.given('git init -q ../other');
  await refusal(project, 'touch "a\u001b[2J\nb"');
  appendFileSync(logPath(project.env), '{"version":1,"ti');
  for (const isUsers of [false, true]) await refusal(project, 'git stash', { session_id: 's2' }, { isUsers });
  await refusal(project, 'touch elsewhere', { cwd: `${project.home}/other` });
  const log = (...args) => project.gates(['guard', 'log', ...args]);
  const { stdout, stderr } = log();
  expect(stdout.replace(/^\S+ +/gm, '')).toBe(
    'allowed  claude/s1  touch "a\\x1b[2J\\x0ab"\nrefused  claude/s2  git stash  [git-tree]\n',
  );
  expect(stderr).toContain('Left out 1 damaged line');
  for (const filter of ['--outcome=refused', '--rule=git-tree', '--session=s2', '--last=1']) {
    expect(JSON.parse(log(filter, '--since=1h', '--format=json').stdout)).toMatchObject({ actions: ['git stash'] });
  }
  expect(log('--all').stdout).toContain('touch elsewhere');
  expect(log('--since=2999-01-01')).toMatchObject({ status: 0, stdout: '' });
  expect(log('--since=soon').status).toBe(2);
});
