/** Each job that a peer also does, timed side by side. */
import { join } from 'node:path';
import { quote } from '../src/model/words.ts';
import { lockfile, sourceFile } from './generate.ts';
import { type Contender, formatTime, printHead, printRow, race } from './measure.ts';
import {
  BUILDS,
  COMMITLINT,
  GITLINT,
  HAS_GITLINT,
  installGates,
  installHook,
  installPrek,
  installPrekAndHook,
  MATCHING_HOOKS,
  PREK,
  registerGuard,
  SAFETY_NET,
} from './tools.ts';
import { type CommandLine, cloneOf, git, home, write } from './workbench.ts';

const REPLAYED = 1000;
const FOUND_OR_NOT = [0, 1];

export function compareWithPeers(source: string, rounds: number, isWanted: (job: string) => boolean): void {
  const clone = (install: (root: string) => void): string => {
    const root = cloneOf(source);
    install(root);
    return root;
  };
  const ours = Object.entries(BUILDS).map(([name, build]) => ({
    name,
    build,
    cwd: clone((root) => installGates(root, build)),
  }));
  const withCommitlint = clone((root) => installPrek(root, [...COMMITLINT, '--edit']));
  const withGitlint = clone((root) => installPrek(root, GITLINT));
  const withOwnCommitlint = clone((root) => installPrekAndHook(root, [...COMMITLINT, '--edit']));
  const withOwnGitlint = clone((root) => installPrekAndHook(root, GITLINT));
  const withEmptyHooks = clone((root) => {
    for (const hook of ['pre-commit', 'commit-msg']) installHook(root, hook, [process.execPath, '-e', '0']);
  });

  const compare = (
    job: string,
    shared: Partial<Contender>,
    command: (build: CommandLine, root: string) => CommandLine,
    allPeers: Contender[],
  ): void => {
    if (!isWanted(job)) return;
    const peers = allPeers.filter(({ name }) => HAS_GITLINT || !name.includes('gitlint'));
    const entrants = [...ours.map(({ name, build, cwd }) => ({ name, cwd, command: command(build, cwd) })), ...peers];
    const times = race(
      entrants.map((entrant) => ({ ...entrant, ...shared })),
      rounds,
    );
    for (const { name } of peers) {
      const peer = times.get(name) ?? Number.NaN;
      const cells = ours
        .map((build) => times.get(build.name) ?? Number.NaN)
        .map((time) => `${formatTime(time)}, ${(peer / time).toFixed(2)}x`);
      printRow(job, `${name}, ${formatTime(peer)}`, ...cells);
    }
  };
  if (!HAS_GITLINT) console.log('gitlint is not on the PATH, so its rows are left out.');
  printHead('Job', 'Beside', ...Object.keys(BUILDS));

  const commit = ['git', 'commit', '-q', '-m', 'feat(core): take the next step'];
  compare('whole `git commit`, 10 files', { prepare: stageTenFiles }, () => commit, [
    { name: 'prek + commitlint', cwd: withCommitlint, command: commit },
    { name: 'prek + gitlint', cwd: withGitlint, command: commit },
    { name: 'prek, and commitlint as a bare hook', cwd: withOwnCommitlint, command: commit },
    { name: 'prek, and gitlint as a bare hook', cwd: withOwnGitlint, command: commit },
    { name: 'two empty Node hooks', cwd: withEmptyHooks, command: commit },
  ]);

  const preCommit = ['git', 'hook', 'run', 'pre-commit'];
  compare('pre-commit hook alone', { prepare: stageTenFiles }, () => preCommit, [
    { name: 'prek', cwd: withGitlint, command: preCommit },
  ]);

  const matching = Object.keys(MATCHING_HOOKS).join(',');
  compare(
    '`check --all`, the matching gates',
    { statuses: FOUND_OR_NOT },
    (build) => [...build, 'check', '--all', '--only', matching],
    [{ name: '`prek run --all-files`', cwd: withGitlint, command: [PREK, 'run', '--all-files'] }],
  );

  const head = git(source, 'rev-parse', 'HEAD');
  const base = baseOfLast(source, REPLAYED);
  const range = `${base}..${head}`;
  const count = Number(git(source, 'rev-list', '--count', range)).toLocaleString('en-US');
  compare(
    `replay of ${count} messages`,
    { statuses: FOUND_OR_NOT },
    (build) => [...build, 'replay', range, '--only', 'message-format'],
    [{ name: 'commitlint', cwd: withCommitlint, command: [...COMMITLINT, '--from', base, '--to', head] }],
  );
  compare(`replay of ${count} commits, all gates`, { statuses: FOUND_OR_NOT }, (build) => [...build, 'replay', range], [
    { name: '`git log -p -U0`', cwd: withEmptyHooks, command: ['sh', '-c', `git log -p -U0 ${range} > /dev/null`] },
  ]);

  const { cwd } = ours[0] ?? { cwd: home };
  const input = shellEvent(cwd, 'git status --short && npm test -- --run 2>&1 | tail -20');
  compare('one guard call', { input, cwd }, (build) => [...build, 'guard', '--host', 'claude'], [
    { name: 'cc-safety-net', cwd, command: SAFETY_NET },
  ]);
  compare(
    'one guard call, through the registered command',
    { input, cwd },
    (build, root) => registerGuard(root, build),
    [{ name: 'cc-safety-net', cwd, command: ['sh', '-c', SAFETY_NET.map(quote).join(' ')] }],
  );
}

/** The first commit down the main line that leaves at least so many after it. A merge may make it more. */
function baseOfLast(source: string, commits: number): string {
  const mainLine = git(source, 'rev-list', '--first-parent', `--max-count=${commits + 1}`, 'HEAD').split('\n');
  const base = mainLine.find((oid) => Number(git(source, 'rev-list', '--count', `${oid}..HEAD`)) >= commits);
  if (!base) throw new Error(`${source} needs more than ${commits} commits.`);
  return base;
}

let edits = 0;

/** Edits seven source files, a doc, a JSON file and a YAML file. */
function stageTenFiles(this: Contender): void {
  edits += 1;
  const sources = Array.from({ length: 7 }, (_, n) => [
    `feature/part${n}.ts`,
    `${sourceFile(n)}export const edit = ${edits};\n`,
  ]);
  write(this.cwd, {
    ...Object.fromEntries(sources),
    'feature/README.md': `# Feature\n\nEdit ${edits} of [the code](part0.ts).\n`,
    'feature/data.json': lockfile(20, edits),
    'feature/ci.yaml': `edit: ${edits}\nsteps:\n  - run: npm test\n`,
  });
  git(this.cwd, 'add', 'feature');
}

export function shellEvent(cwd: string, command: string): string {
  const session = {
    session_id: '0c5e1a7e-52f1-4d0a-9c53-7d1f0b6a2e44',
    tool_use_id: 'toolu_01Kq8ZrV3nXw5TbYh2LdPm9A',
    transcript_path: join(home, 'transcript.jsonl'),
    permission_mode: 'default',
  };
  return JSON.stringify({ ...session, cwd, hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } });
}
