import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json';
import type { Repository } from '../git/repository.ts';
import { GatesError } from '../model/error.ts';
import { addMissingBytecode } from './bytecode.ts';
import { type Clone, hooksPathInForce, isOurFolder, KEYS, readClone, writeSettings } from './clone.ts';
import { adviceFrom } from './diagnosis.ts';
import { findDisplaced } from './displaced.ts';
import { diagnoseChain, strandedHooks } from './doctor/chain.ts';
import { diagnoseHooksPath } from './doctor/hooks-path.ts';
import { diagnoseScripts } from './doctor/scripts.ts';
import { excludeOnly } from './exclude.ts';
import { isInside, withForwardSlashes } from './files.ts';
import { copyForwarders, writeForwarders } from './forwarders.ts';
import { HOOKS_FOLDER } from './hooks.ts';
import { holdHooksPath } from './husky.ts';
import { lfsHooksToIgnore } from './lfs.ts';
import { type Program, runningProgram } from './program.ts';
import { SCHEMA_COPY, wantsSchemaCopy, writeSchemaCopy } from './schema-link.ts';
import { LAUNCHER_NAME } from './shims.ts';
import { widenSparseCheckout } from './sparse.ts';

/** Turns the hooks on in a clone of a repository that has them. Returns what it did, a line each. */
export async function install(repository: Repository): Promise<string[]> {
  const clone = await readClone(repository);
  const widened = await widenSparseCheckout(clone);
  if (!existsSync(join(clone.root, HOOKS_FOLDER, LAUNCHER_NAME))) {
    throw new GatesError(`${clone.root} has no ${HOOKS_FOLDER}/${LAUNCHER_NAME} to turn on.`, 'Run: gates init');
  }
  const running = runningProgram();
  return [...widened, ...(await turnOn(clone, isRecordBetter(clone, running) ? undefined : running))];
}

/** Without a program, the hooks keep the one that they have. Returns what it did, a line each. */
export async function turnOn(before: Clone, program: Program | undefined): Promise<string[]> {
  refuseToStrand(before);
  const done = [
    ...(program ? await recordProgram(before, program) : []),
    ...(await takeHooksPath(before)),
    ...(await holdHooksPath(before)),
  ];
  const clone = await readClone(before.repository);
  const displaced = findDisplaced(clone);
  const forwarders = await writeForwarders(clone, displaced);
  const hasSchemaCopy = wantsSchemaCopy(clone.root);
  if (hasSchemaCopy) done.push(...writeSchemaCopy(clone.root));
  const untracked = [...forwarders, ...lfsHooksToIgnore(clone), ...(hasSchemaCopy ? [SCHEMA_COPY] : [])];
  excludeOnly(clone.repository.commonDir, untracked);

  const chain = diagnoseChain(clone, displaced);
  return [
    ...(done.length > 0 ? done : [`${KEYS.hooksPath} is ${HOOKS_FOLDER} already.`]),
    ...addMissingBytecode(import.meta.dirname),
    ...chain.filter(({ state }) => state === 'ok').map(({ text }) => text),
    ...adviceFrom([diagnoseHooksPath(clone), ...diagnoseScripts(clone.root), ...chain]),
  ];
}

/** Gives a linked work tree at `root` the untracked hooks that this clone needs. Returns what it did, a line each. */
export async function equipWorkTree(repository: Repository, root: string): Promise<string[]> {
  const names = await copyForwarders(repository, root);
  return names.length > 0 ? [`Wrote this clone's untracked hooks in ${HOOKS_FOLDER}/: ${names.join(', ')}.`] : [];
}

/** With the pre-push of Git LFS silenced, for one, a push would succeed and upload nothing. */
function refuseToStrand(clone: Clone): void {
  if (isOurFolder(clone.root, hooksPathInForce(clone)?.path)) return;
  const stranded = strandedHooks(clone.root, findDisplaced(clone));
  if (stranded.length === 0) return;
  throw new GatesError(
    `The gates stay off, as ${HOOKS_FOLDER} has no working shim to keep this running: ${stranded.join(', ')}.`,
    'Run: gates init --refresh-hooks (a hook of your own in its place is kept, and runs too)',
  );
}

async function takeHooksPath(clone: Clone): Promise<string[]> {
  const own = clone.local.get(KEYS.hooksPath);
  // The earlier value is written first, so that an interruption cannot lose it.
  const previous = isOurFolder(clone.root, own) ? {} : { [KEYS.previousHooksPath]: own || undefined };
  const changed = await writeSettings(clone, { ...previous, [KEYS.hooksPath]: HOOKS_FOLDER });
  if (!changed.includes(KEYS.hooksPath)) return [];
  return [`Set ${KEYS.hooksPath} to ${HOOKS_FOLDER}${own ? `, in place of ${own}` : ''}.`];
}

/** A GUI client's PATH may hold neither Node nor gates, and a new work tree has no node_modules. */
async function recordProgram(clone: Clone, { node, path }: Program): Promise<string[]> {
  const paths = { [KEYS.node]: node && withForwardSlashes(node), [KEYS.program]: withForwardSlashes(path) };
  const changed = await writeSettings(clone, paths);
  return changed.length > 0 ? [`Recorded in this clone's git config that the hooks run ${path}.`] : [];
}

/** `install` runs unasked whenever packages are installed, and must not undo a better choice. */
function isRecordBetter({ local, root, repository }: Clone, running: Program): boolean {
  const [node, path] = [local.get(KEYS.node), local.get(KEYS.program)];
  if (!running.node || !path || !existsSync(path) || (node && !existsSync(node))) return false;
  // A standalone build of this very version is the same gates, only faster.
  if (!node) return spawnSync(path, ['--version'], { encoding: 'utf8' }).stdout?.trim() === version;
  // All work trees share the record, and a linked one is soon removed.
  return repository.gitDir !== repository.commonDir && isInside(root, running.path) && !isInside(root, path);
}
