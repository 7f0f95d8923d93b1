import { readCommitChange, readCommits } from '../git/commit.ts';
import { CommitDiffer } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import { detached } from '../model/cache.ts';
import type { Outcome } from '../model/finding.ts';
import { lazily } from '../model/lazily.ts';
import { parseMessage } from '../model/message.ts';
import { maskSecrets } from '../model/secrets/index.ts';
import type { Judge } from './judge.ts';
import { inPages, readingAhead } from './overlap.ts';
import { prepareForMany } from './runtime.ts';

// Enough to keep git busy. A commit's content stays in memory until it is judged, while its message and diff are small.
const COMMITS_AT_ONCE = 32;
const COMMITS_IN_A_PAGE = 64;
const PAGES_AHEAD = 2;

/** All that a long replay keeps of each commit. */
class JudgedCommit {
  readonly commit: string;
  #subject = '';

  constructor(commit: string) {
    this.commit = commit;
  }

  /** Masked on demand, as most formats show only the subjects of blocked commits. */
  get subject(): string {
    return maskSecrets(this.#subject);
  }

  set subject(subject: string) {
    this.#subject = detached(subject);
  }
}

export type Progress = (judged: number, total: number) => void;

/**
 * Judges each commit's message and content from the object store, and returns them oldest first.
 * They are given newest first, which is the order that git's packs are quickest to read in.
 */
export async function judgeCommits(
  repository: Repository,
  judge: Judge,
  oids: readonly string[],
  onProgress?: Progress,
): Promise<NonNullable<Outcome['commits']>> {
  const { objects, place, gitDir } = repository;
  prepareForMany(oids.length);
  const differ = new CommitDiffer(place, gitDir);
  const commits = oids.map((commit) => new JudgedCommit(commit));
  const judgesContent = judge.gates.some(({ judges }) => judges.file || judges.change);
  const pageAt = readingAhead(inPages(oids, COMMITS_IN_A_PAGE), PAGES_AHEAD, async (page) =>
    (await readCommits(objects, page)).map((commit) => {
      const readChange = lazily(() => readCommitChange(objects, commit, differ));
      // A failure is reported where the change is awaited.
      if (judgesContent) readChange().catch(() => {});
      return { commit, readChange };
    }),
  );
  let judged = 0;
  try {
    await judge.overlap(commits, COMMITS_AT_ONCE, async (entry, index) => {
      const page = await pageAt(Math.floor(index / COMMITS_IN_A_PAGE));
      const { commit, readChange } = page[index % COMMITS_IN_A_PAGE] as (typeof page)[number];
      const message = parseMessage(commit.message, {
        readChange,
        author: commit.author,
        isMerge: commit.parents.length > 1,
      });
      const hearing = judge.hear(message, commit.oid);
      await judge.message(hearing, message);
      if (judgesContent) {
        const change = await readChange();
        await judge.content(hearing, change, objects);
        // The commits still to come are older than what this one wrote.
        for (const { status, oid } of change.files)
          if (status === 'added' || status === 'modified') objects.forget(oid);
      }
      entry.subject = message.subject;
      onProgress?.(++judged, commits.length);
    });
  } finally {
    differ.close();
  }
  return commits.reverse();
}
