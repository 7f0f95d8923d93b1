/** Runs gates on ordinary work in a throwaway repository, so that a runtime can learn which code a start needs. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const SOURCE = "// See https://example.com/a_rather_long_name_of_a_page_2\nexport const key = 'task-1';\n";

const filesOf = (version: number): Record<string, string> => ({
  'gates.config.json': '{ "gates": {} }\n',
  'package.json': `{ "name": "sample", "scripts": { "test": "step ${version}" } }\n`,
  'README.md': `# Sample ${version}\n\nSee [the code](src/a${version}.ts).\n`,
  'ci.yaml': `# Steps\nsteps:\n  - run: "step ${version}"\n    with: { a: [1] }\n  - run: |\n      done\n`,
  'Cargo.toml': `[package]\nname = "sample${version}"\n`,
  [`src/a${version}.ts`]: SOURCE,
  'src/b.ts': `${SOURCE}export const version = ${version};\n`,
});

const COMMIT = ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'commit', '-qm', 'feat(a): add\n\nRefs: 1'];
const SESSION = '1b9d6bcd-bbfd-4b2d-9b5d-ab8dfbbd4bed';
const SHELL_COMMAND = 'cd src && git status -s; grep -rn "a $B" . 2>&1 | head -3 > out.txt && npm run build -- -q';

/** `start` is the words that start gates. The runs that come most often are first. Throws if one fails. */
export function rehearse(start: readonly string[], variablesOfNextRun = (): NodeJS.ProcessEnv => ({})): void {
  const home = mkdtempSync(join(tmpdir(), 'gates-rehearsal-'));
  const cwd = join(home, 'sample');
  const { PATH, SystemRoot } = process.env;
  const plain = { PATH, SystemRoot, HOME: home, GIT_CONFIG_NOSYSTEM: '1', DOCS_AUDITED: '1' };
  const run = ([program = '', ...args]: readonly string[], input = '', env: NodeJS.ProcessEnv = plain): string => {
    const { status, error, stderr, stdout } = spawnSync(program, args, { cwd, env, input, encoding: 'utf8' });
    if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error?.message ?? stdout + stderr}`);
    return stdout.trim();
  };
  const git = (...args: string[]): string => run(['git', ...args]);
  const gates = (args: string, input?: string): string =>
    run([...start, ...args.split(' ')], input, { ...plain, ...variablesOfNextRun() });
  const guard = (tool_name: string, tool_input: object): string =>
    gates(
      'guard --host claude',
      JSON.stringify({ hook_event_name: 'PreToolUse', session_id: SESSION, cwd, tool_name, tool_input }),
    );
  const stage = (version: number): void => {
    for (const [path, text] of Object.entries(filesOf(version))) writeFileSync(join(cwd, path), text);
    git('add', '-A');
  };

  try {
    mkdirSync(join(cwd, 'src'), { recursive: true });
    git('init', '-q');
    stage(1);
    git(...COMMIT);
    guard('Bash', { command: SHELL_COMMAND });
    guard('Edit', { file_path: join(cwd, 'src/b.ts'), old_string: 'a', new_string: 'b' });
    guard('mcp__notes__search', { query: 'a' });
    stage(2);
    gates('run pre-commit');
    gates('run commit-msg .git/COMMIT_EDITMSG');
    git(...COMMIT);
    const [base, head] = git('rev-parse', 'HEAD~1', 'HEAD').split('\n');
    gates('run pre-push origin', `refs/heads/main ${head} refs/heads/main ${base}\n`);
    gates('check --all');
    gates('check-message', 'feat: add');
    gates('replay HEAD~1..HEAD');
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
