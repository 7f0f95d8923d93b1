import { findMergeBase, listCommits } from '../git/history.ts';
import { type Ends, findRange } from '../git/range/index.ts';
import type { Range } from '../git/range/range.ts';
import type { Repository } from '../git/repository.ts';
import { GatesError } from '../model/error.ts';
import type { Outcome } from '../model/finding.ts';
import { lazily } from '../model/lazily.ts';
import { plural } from '../model/words.ts';
import { sinceAdoption } from './adoption.ts';
import { judgeCommits, type Progress } from './commits.ts';
import { type ExternalOptions, gatesOf, teamGateIds } from './gates-of.ts';
import { Judge } from './judge.ts';
import { chooseConfig, noteConfigChange } from './replay-config.ts';
import { judgeSquash, scanForSecrets } from './replay-squash.ts';
import { type ActiveGate, activeGates } from './roster.ts';

/** Part `index` of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export interface ReplayOptions extends ExternalOptions {
  /** Without them, the range is found from the CI event or the branch. */
  readonly ends?: Ends;
  readonly last?: number;
  readonly shard?: Shard;
  /** Judges the one commit that a squash merge would make. */
  readonly squashes?: boolean;
  /** That commit's subject, in place of the title in the CI event. */
  readonly title?: string;
  readonly configFile?: string;
  readonly only?: readonly string[];
  readonly timings?: boolean;
  readonly onProgress?: Progress;
}

export async function replay(repository: Repository, options: ReplayOptions): Promise<Outcome> {
  const { shard, timings, onProgress } = options;
  const found = await findRange(repository, options.ends);
  const squashes = options.squashes && !found.hasLanded;
  // A squash takes the whole branch, whichever part of it was pushed last.
  const range = squashes && found.base && found.alreadyPushed ? { base: found.base, head: found.head } : found;
  const selecting = selectCommits(repository, range, options.last);
  const findStart = async (): Promise<string | undefined> =>
    range.base ?? range.alreadyPushed ?? (await selecting).oldestParent;
  const findForkPoint = lazily(async () => range.base && findMergeBase(repository, range.base, range.head));
  const [{ oids }, { gates, exemptAuthors, remarks }] = await Promise.all([
    selecting,
    findStart().then((start) => chooseGates(repository, { range, start, findForkPoint }, options)),
  ]);
  const judge = new Judge(gates, exemptAuthors, { isTimed: timings });
  const { notes } = judge.ledger;
  notes.push(...(range.note ? [range.note] : []), ...remarks);

  const share = shard ? shareOf(oids, shard) : oids;
  if (shard) notes.push(`Shard ${shard.index} of ${shard.count}: ${share.length} of ${plural(oids.length, 'commit')}.`);
  if (!squashes) {
    if (options.squashes) notes.push('These commits will not be squashed any further, so each is judged as it is.');
    return judge.outcome(await judgeCommits(repository, judge, share, onProgress));
  }

  const forkPoint = await findForkPoint();
  if (!forkPoint) {
    throw new GatesError(
      'The range has no base that shares history with its head, so there is no combined change to judge.',
      'Name the branch that it is to join: gates replay --squash <base>..<head>',
    );
  }
  const commits = await scanForSecrets(repository, judge, share, onProgress);
  if ((shard?.index ?? 1) === 1) {
    const title = options.title ?? range.title;
    await judgeSquash(repository, judge, { forkPoint, head: range.head, oids, title });
  }
  return judge.outcome(commits);
}

/** Newest first, with the commit that the oldest follows. */
async function selectCommits(
  repository: Repository,
  { head, base, alreadyPushed }: Range,
  last: number | undefined,
): Promise<{ oids: string[]; oldestParent?: string }> {
  const bases = [base, alreadyPushed].filter((oid) => oid !== undefined);
  const listed = await listCommits(repository, { heads: [head], bases, last });
  const gated = bases.length > 0 || last ? [] : await sinceAdoption(repository, listed);
  return {
    oids: gated.length > 0 ? gated : listed.map(({ oid }) => oid),
    oldestParent: listed.at(-1)?.parents[0],
  };
}

async function chooseGates(
  repository: Repository,
  { range, start, findForkPoint }: { range: Range; start?: string; findForkPoint(): Promise<string | undefined> },
  { configFile, trustsConfig, only }: ReplayOptions,
): Promise<{ gates: ActiveGate[]; exemptAuthors: readonly string[]; remarks: string[] }> {
  const { head } = range;
  const { config, isFromHead, notes } = await chooseConfig(repository, { file: configFile, base: start, head });
  // Without a base, `start` is only an earlier commit of the same branch.
  const isFromBranch = isFromHead || (configFile === undefined && range.base === undefined);
  // Refusing them would fail the pull request that adopts the gates, and nobody could cure that in CI.
  const left = trustsConfig && isFromBranch ? teamGateIds(config) : [];
  const runnable = left.length > 0 ? { ...config, commands: undefined, customGates: undefined } : config;
  const gates = await gatesOf(runnable, repository, { trustsConfig: trustsConfig && !isFromBranch });

  const branchStart = isFromHead ? undefined : ((await findForkPoint()) ?? start);
  const remarks = [
    ...notes,
    ...(branchStart ? await noteConfigChange(repository, branchStart, head) : []),
    ...(left.length > 0 ? [`${left.join(', ')} did not run: --trust covers only the base's checks.`] : []),
  ];
  return { gates: activeGates(gates, 'replay', only), exemptAuthors: config.exemptAuthors, remarks };
}

/** Shard 1 has the oldest commits. Neighbours stay together, as they read the same objects. */
function shareOf(newestFirst: readonly string[], { index, count }: Shard): string[] {
  const edge = (shards: number): number => newestFirst.length - Math.ceil((newestFirst.length * shards) / count);
  return newestFirst.slice(edge(index), edge(index - 1));
}
