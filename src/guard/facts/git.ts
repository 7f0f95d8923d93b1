import { onlyUnstages } from '../../model/tool-call/git.ts';
import type { GitCommand } from '../../model/tool-call.ts';
import { Arguments, among, byName } from '../shell/arguments.ts';
import { type ShellCommand, texts, type Word } from '../shell/command.ts';
import { pathFrom } from '../shell/folders.ts';
import { readGitLine } from '../shell/git-line.ts';
import { type Effect, each, transfer } from './file-effects.ts';
import { type Places, within } from './places.ts';

export interface GitFacts {
  readonly git: GitCommand;
  readonly cwd: string | undefined;
  readonly effects: readonly Effect[];
}

const valuedOptions = byName({
  commit: '-m --message -F --file -C -c --author --date --trailer -t --template --fixup --squash --cleanup',
  'merge pull cherry-pick revert tag notes': '-m --message -F --file -s --strategy -X --strategy-option',
  rebase: '-x --exec --onto -s -X',
  push: '-o --push-option --repo --receive-pack',
  stash: '-m --message',
  clean: '-e --exclude',
  'checkout switch': '-b -B -c -C --orphan',
  restore: '-s --source',
  config: '-f --file --blob -t --type --default --comment',
  'update-ref': '-m',
  branch: '--contains --merged --no-merged --sort --format --points-at',
});

const onlyReads = among(
  `annotate archive blame bundle cat-file check-attr check-ignore cherry clone count-objects credential describe diff
   diff-files diff-index diff-tree difftool fetch for-each-ref format-patch fsck grep hash-object help log ls-files
   ls-remote ls-tree merge-base merge-tree name-rev range-diff rev-list rev-parse shortlog show show-branch show-ref status
   var verify-commit version whatchanged`,
);

/** For subcommands that both read and write: whether this use only reads. */
const isReading = byName<(options: Arguments) => boolean>({
  'branch tag': (options) =>
    options.has('-l', '--list', '--contains', '--merged', '--no-merged', '--points-at', '-v') ||
    (options.operands.length === 0 && !options.has('-u', '--set-upstream-to', '--unset-upstream')),
  stash: ({ names: [verb] }) => verb === 'list' || verb === 'show',
  'remote worktree submodule notes lfs sparse-checkout bisect': ({ names: [verb = 'list'] }) =>
    /^(?:list|show|status|get-url|summary|ls-files|env|log|foreach)$/.test(verb),
  reflog: ({ names: [verb = ''] }) => !/^(?:expire|delete|drop)$/.test(verb),
  config: (options) => settingOf(options) === undefined,
  'symbolic-ref': (options) => options.operands.length < 2 && !options.has('-d', '--delete'),
  apply: (options) => options.has('--check', '--stat', '--numstat'),
  'add clean rm mv push prune': (options) => options.has('-n', '--dry-run'),
  commit: (options) => options.has('--dry-run'),
});

export function readGit(
  command: ShellCommand,
  places: Places,
  aliases?: ReadonlyMap<string, string>,
): GitFacts | undefined {
  const { globals, name, args } = readGitLine(command.args, aliases);
  // These two take a value only when it is attached, as in `-uno`, which is no bundle.
  const words =
    name === 'commit' ? args.map((word) => (/^-[uS]./.test(word.text) ? { text: word.text.slice(0, 2) } : word)) : args;
  const options = new Arguments(words, { valued: valuedOptions(name), abbreviates: true });
  if (name === '' || name.startsWith('!') || options.has('--help', '-h')) return undefined;
  const { variables, machine } = command;
  const cwd = globals.valuesOf('-C').reduce(pathFrom, command.cwd);
  const workTree = globals.last('--work-tree')?.text ?? variables.get('GIT_WORK_TREE');
  const folder = workTree === undefined ? cwd : pathFrom(cwd, { text: workTree });
  const tree = folder !== undefined && machine === 'local' ? places.disk.workTreeAround(folder) : undefined;
  const isRedirected = globals.has('--git-dir') || variables.get('GIT_DIR') !== undefined;
  const isProject = tree
    ? within(tree.root, places.root) !== undefined || within(places.root, tree.root) !== undefined
    : folder === undefined && machine === 'local';
  const isElsewhere = !isProject && folder !== undefined && machine === 'local';
  const elsewhere = isElsewhere && places.locate(folder).zone === 'temporary' ? 'temporary' : 'other';
  const paths = options.afterDashes ?? options.operands;
  const onlyExcludes = paths.length > 0 && paths.every(({ text }) => /^:(?:[!^]|\(exclude)/.test(text));
  const git: GitCommand = {
    name,
    has: (...names) => options.has(...names),
    valuesOf: (...names) => texts(options.valuesOf(...names)),
    operands: options.names,
    overrides: overridesOf(globals, variables),
    setting: name === 'config' ? settingOf(options) : undefined,
    variables,
    coversFolder: onlyExcludes || paths.some((word) => coversFolder(word, cwd, places)),
    changesState: !onlyReads(name) && !isReading(name)?.(options),
    tree: tree?.commonDir && !isRedirected ? 'linked' : isProject || isRedirected ? 'project' : elsewhere,
    branch: tree?.branch,
  };
  return { git, cwd, effects: effectsOf(git, options, args) };
}

/** Costs a git process, so it is asked only of a subcommand that git does not have. */
export async function gitAliases(cwd: string, env: NodeJS.ProcessEnv): Promise<Map<string, string>> {
  const { pinned, tryGit } = await import('../../git/process.ts');
  const { stdout } = await tryGit(pinned({ cwd, env }), ['config', '-z', '--get-regexp', '^alias\\.']);
  return new Map(
    Array.from(stdout.matchAll(/alias\.([^\n]+)\n([^\0]*)\0/g), ([, name = '', value = '']) => [name, value]),
  );
}

function overridesOf(globals: Arguments, variables: GitCommand['variables']): string[] {
  const fromVariables = [...variables].flatMap(([name, value]) => {
    if (name === 'GIT_CONFIG_PARAMETERS') return value.replaceAll("'", '').split(' ');
    return name.startsWith('GIT_CONFIG_KEY_') ? [value] : [];
  });
  const settings = [...texts(globals.valuesOf('-c', '--config-env')), ...fromVariables];
  return settings.map((setting) => (setting.split('=', 1)[0] ?? '').toLowerCase());
}

function settingOf(options: Arguments): GitCommand['setting'] {
  const [first = '', ...rest] = options.names;
  if (options.has('--get', '--get-all', '--get-regexp', '-l', '--list') || first === 'get' || first === 'list')
    return undefined;
  const hasVerb = /^(?:set|unset|remove-section|rename-section)$/.test(first);
  const [key = '', value] = hasVerb ? rest : options.names;
  const removes = hasVerb
    ? first !== 'set'
    : options.has('--unset', '--unset-all', '--remove-section', '--rename-section');
  if (removes) return { key: key.toLowerCase() };
  return value === undefined ? undefined : { key: key.toLowerCase(), value };
}

function coversFolder(word: Word, cwd: string | undefined, { disk }: Places): boolean {
  // `:/` is the top of the tree.
  if (/^(?::\/|:\(top\))?(?:\.\/?)?\*{0,2}$/.test(word.text)) return word.text !== '';
  const path = pathFrom(cwd, word);
  return (
    path !== undefined &&
    cwd !== undefined &&
    within(disk.resolve(path.replace(/\/\*$/, '')), disk.resolve(cwd)) !== undefined
  );
}

function effectsOf(
  { name, changesState, coversFolder, has }: GitCommand,
  options: Arguments,
  args: readonly Word[],
): Effect[] {
  const { operands, afterDashes } = options;
  if (name === 'show' || name === 'cat-file') {
    const blobs = options.names
      .filter((text) => text.includes(':'))
      .map((text) => ({ text: text.slice(text.indexOf(':') + 1) }));
    return each('read', blobs);
  }
  if (name === 'diff' && !options.has('--stat', '--name-only', '--name-status', '--quiet'))
    return each('read', operands);
  if (!changesState || coversFolder) return [];
  if (name === 'rm' && !options.has('--cached')) return each('delete', operands, { isRecursive: options.has('-r') });
  if (name === 'mv') return transfer('move', '')(args, () => false);
  if (name === 'restore' && !onlyUnstages({ has })) return each('write', operands);
  return name === 'checkout' ? each('write', afterDashes ?? operands.slice(1)) : [];
}
