/** For teams that squash: only the combined change and the title reach their history. */

import { type Commit, readCommit, readCommitChange, readCommits } from '../git/commit.ts';
import { CommitDiffer } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import { allPathsOf } from '../model/files/earlier.ts';
import type { Finding, Outcome } from '../model/finding.ts';
import { seesPaths } from '../model/gate.ts';
import { describing, parseMessage } from '../model/message.ts';
import type { Change, Identity, Message } from '../model/subjects.ts';
import { trailersNamed } from '../model/trailers.ts';
import { judgeCommits, type Progress } from './commits.ts';
import { Judge } from './judge.ts';
import type { ActiveGate } from './roster.ts';
import { commitWaiversIn, SKIP_TRAILER, takesCommitWaivers } from './waivers.ts';

export interface Squash {
  readonly forkPoint: string;
  readonly head: string;
  /** The commits that it stands for, newest first. */
  readonly oids: readonly string[];
  readonly title: string | undefined;
}

function isSecretGate({ gate }: ActiveGate): boolean {
  return gate.id === 'secret';
}

/** The forge keeps a pull request's commits after the squash, and any secret with them. */
export async function scanForSecrets(
  repository: Repository,
  { gates, ledger, isTimed }: Judge,
  oids: readonly string[],
  onProgress?: Progress,
): Promise<NonNullable<Outcome['commits']>> {
  const scanner = new Judge(gates.filter(isSecretGate), [], { isTimed });
  const commits = await judgeCommits(repository, scanner, oids, onProgress);
  for (const finding of scanner.ledger.findings) ledger.findings.push(finding);
  for (const waiver of scanner.ledger.waivers) ledger.waivers.push(waiver);
  return commits;
}

export async function judgeSquash(repository: Repository, judge: Judge, squash: Squash): Promise<void> {
  const { objects } = repository;
  const { forkPoint, head, oids, title } = squash;
  const commits = await readCommits(objects, oids.toReversed());
  const [combined] = await readChanges(repository, [{ ...(await readCommit(objects, head)), parents: [forkPoint] }]);
  const change = { ...(combined as Change), author: authorOf(commits, judge) };
  // Without a title, only the message gates that look at the change are heard, and any subject serves them.
  const message = squashedMessage(title ?? 'untitled', change, commits);

  const { gates } = judge.hear(message);
  await Promise.all([
    judge.content({ gates: gates.filter((active) => !isSecretGate(active)) }, change, objects),
    judge.message({ gates: title === undefined ? gates.filter(({ gate }) => gate.seesPaths) : gates }, message),
  ]);
  await applyCommitWaivers(repository, judge, commits, change);
  judge.ledger.notes.push(
    title === undefined
      ? 'Squash: judged the combined change, and each commit for secrets alone. No title was judged: give one with --title.'
      : 'Squash: judged the title and the combined change, and each commit for secrets alone.',
  );
}

async function readChanges({ objects, place, gitDir }: Repository, commits: readonly Commit[]): Promise<Change[]> {
  const differ = new CommitDiffer(place, gitDir);
  try {
    return await Promise.all(commits.map((commit) => readCommitChange(objects, commit, differ)));
  } finally {
    differ.close();
  }
}

/** A bot's commit on a person's branch must not exempt the branch, so an exempt author comes last. */
function authorOf(commits: readonly Commit[], judge: Judge): Identity | undefined {
  const authors = commits.map(({ author }) => author);
  return authors.find((author) => !judge.exemptName(author)) ?? authors[0];
}

/** The title, with the commits' trailers, so that one `Docs-Audited` confirms the audit. Waivers are applied apart. */
function squashedMessage(title: string, change: Change, commits: readonly Commit[]): Message {
  const all = commits.flatMap(({ message }) => parseMessage(message).trailers);
  const skips = new Set(trailersNamed(all, SKIP_TRAILER));
  const trailers = all.filter((trailer) => !skips.has(trailer)).map((trailer) => ({ ...trailer, line: 1 }));
  return { ...parseMessage(title, { ...describing(change), isTitle: true }), trailers };
}

/** A commit's waiver does not grow with the squash: it covers neither the title nor files that only others changed. */
async function applyCommitWaivers(
  repository: Repository,
  { gates, ledger }: Judge,
  commits: readonly Commit[],
  combined: Change,
): Promise<void> {
  const waivable = gates.filter(({ gate, settings }) => seesPaths(gate) && takesCommitWaivers(settings));
  const waivers = commits
    .flatMap((commit) =>
      Array.from(commitWaiversIn(parseMessage(commit.message)), ([id, reason]) => ({ id, reason, commit })),
    )
    .filter(({ id }) => waivable.some(({ gate }) => gate.id === id));
  const covered = (
    await readChanges(
      repository,
      waivers.map(({ commit }) => commit),
    )
  ).map(pathsOf);
  const changed = pathsOf(combined);
  const isWaived = ({ gate, path = '' }: Finding): boolean =>
    waivers.some(({ id }, index) => id === gate && (covered[index]?.has(path) || !changed.has(path)));

  for (const finding of ledger.findings.splice(0)) if (!isWaived(finding)) ledger.findings.push(finding);
  for (const { id, reason, commit } of waivers) {
    ledger.waivers.push({ gate: id, scope: 'commit', reason, commit: commit.oid });
  }
}

function pathsOf({ files }: Change): Set<string> {
  return new Set(files.flatMap(allPathsOf));
}
