import { type CommandSettings, commandOptions } from '../../config/sections/external.ts';
import { type ObjectStore, sizeOf } from '../../git/objects.ts';
import { allPathsOf } from '../../model/files/earlier.ts';
import type { Problem } from '../../model/finding.ts';
import type { ConfiguredGate } from '../../model/gate.ts';
import { textList } from '../../model/options.ts';
import { passesFilters } from '../../model/paths.ts';
import { KIB } from '../../model/size.ts';
import type { Change, FileChange } from '../../model/subjects.ts';
import { pathArgument, plural, quote } from '../../model/words.ts';
import { isWithin, treePath } from '../installed.ts';
import type { Project } from '../project.ts';
import type { Ending } from './run-program.ts';
import { argumentFor, CommandRunner, type Result } from './runner.ts';
import { commandTrustItem, readScripts, type Scripts } from './scripts.ts';

const PATHS_IN_A_FIX = 5;

export function commandGates(commands: Record<string, CommandSettings>, project: Project): ConfiguredGate[] {
  const runner = new CommandRunner(project);
  return Object.entries(commands).map(([id, settings]) => commandGate(id, settings, project, runner));
}

function commandGate(id: string, settings: CommandSettings, project: Project, runner: CommandRunner): ConfiguredGate {
  const { level = 'error', reason, waivable, include, exclude, ...options } = settings;
  let approved: Promise<Scripts> | undefined;

  async function* judge({ files, tree }: Change): AsyncGenerator<Problem> {
    const matching = files.filter((file) => matches(file, settings));
    const inputs = await inputsAmong(matching, settings, project.repository.objects);
    // A deletion leaves no path to pass, yet it can break what checks the whole project.
    if ((settings.passPaths ? inputs : matching).length === 0) return;
    approved ??= approvedScripts(id, settings, project);
    const result = await runner.run({ id, settings, scripts: await approved, tree, inputs });
    yield* problemsOf(result, settings, inputs);
  }

  const gate = {
    id,
    summary: `a change that fails: ${settings.run.map(quote).join(' ')}`,
    reason: 'The project runs this check on every commit.',
    options: { run: textList([], 'The program and its arguments.'), ...commandOptions },
    check: { change: judge },
  };
  return { gate, level, reason: reason ?? gate.reason, waivable, include, exclude, options };
}

async function approvedScripts(id: string, settings: CommandSettings, project: Project): Promise<Scripts> {
  const scripts = await readScripts(settings, project.read);
  project.demandTrust(commandTrustItem(id, settings, scripts));
  return scripts;
}

function matches(file: FileChange, settings: CommandSettings): boolean {
  return allPathsOf(file).some((path) => isSeen(path, settings));
}

function isSeen(path: string, settings: CommandSettings): boolean {
  const { cwd } = settings;
  return passesFilters(path, settings) && path !== cwd && isWithin(treePath(cwd), path);
}

/** Links, submodules and the pointers of Git LFS hold nothing that a linter could read. */
async function inputsAmong(
  matching: readonly FileChange[],
  settings: CommandSettings,
  objects: ObjectStore,
): Promise<string[]> {
  const files = matching.filter(
    ({ kind, status, path }) => kind === 'file' && status !== 'deleted' && isSeen(path, settings),
  );
  const isPointer = await Promise.all(
    files.map(
      async ({ oid }) => (await sizeOf(objects, oid)) < KIB && (await objects.content(oid)).content === 'lfs-pointer',
    ),
  );
  return files.filter((_, index) => !isPointer[index]).map(({ path }) => path);
}

function* problemsOf(result: Result, settings: CommandSettings, inputs: readonly string[]): Generator<Problem> {
  const { failure, output, rewritten } = result;
  const [program] = settings.run;
  for (const path of rewritten) {
    yield {
      path,
      message: `${program} rewrote its scratch copy of this file. Yours is untouched.`,
      fix: `Run it yourself, and stage the result: ${commandLine(settings, [path])} && git add ${pathArgument(path)}`,
    };
  }
  if (!failure) return;
  yield {
    message: `${program} ${describe(failure, settings)}.`,
    details: output,
    fix:
      'isLate' in failure
        ? 'Make it quicker, or raise its "timeout" in the config.'
        : `Correct what it reports, and stage that. To run it on the files on disk: ${commandLine(settings, inputs)}`,
  };
}

function describe(ending: Ending, { timeout }: CommandSettings): string {
  if ('isLate' in ending) return `was stopped at its time limit of ${plural(timeout, 'second')}`;
  return 'signal' in ending ? `was killed by ${ending.signal}` : `failed with exit status ${ending.status}`;
}

function commandLine(settings: CommandSettings, paths: readonly string[]): string {
  const { run, passPaths, cwd } = settings;
  const args = passPaths ? paths.slice(0, PATHS_IN_A_FIX).map((path) => argumentFor(path, settings)) : [];
  const line = [...run, ...args].map(quote).join(' ') + (passPaths && paths.length > args.length ? ' …' : '');
  return cwd === '.' ? line : `(cd ${quote(`./${cwd}`)} && ${line})`;
}
