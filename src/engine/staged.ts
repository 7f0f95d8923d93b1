import { loadConfig } from '../config/config.ts';
import { readStagedChange, readWholeIndex, withCircumstances } from '../git/staged.ts';
import type { WorkTree } from '../git/work-tree.ts';
import type { Outcome } from '../model/finding.ts';
import { plural } from '../model/words.ts';
import { gatesIn } from './gates-of.ts';
import { Judge } from './judge.ts';
import { activeGates, findGate, needsOf } from './roster.ts';
import { prepareForMany } from './runtime.ts';
import { noteUnstagedConfig, noteUnstagedFixes } from './unstaged.ts';
import { skipsIn, takesCommitWaivers } from './waivers.ts';

export interface StagedOptions {
  /** Every file in the index, in place of the change. */
  readonly all?: boolean;
  readonly only?: readonly string[];
  readonly timings?: boolean;
  /** Says how many files were judged. A passing hook prints nothing. */
  readonly counts?: boolean;
}

/** Judges what is staged: the work of pre-commit, pre-merge-commit and `gates check`. */
export async function judgeStaged(workTree: WorkTree, options: StagedOptions = {}): Promise<Outcome> {
  const { root, objects, place } = workTree;
  const reading = options.all ? readWholeIndex(workTree) : readStagedChange(workTree);
  objects.warmUp();
  const [staged, config] = await Promise.all([reading, loadConfig(root)]);

  prepareForMany(staged.files.length);
  const gates = await gatesIn(workTree, config);
  const judge = new Judge(activeGates(gates, 'commit', options.only), [], { isTimed: options.timings });
  const skipped = skipsIn(place.env).filter((id) => {
    const isLifted = takesCommitWaivers(findGate(gates, id));
    if (!isLifted) judge.ledger.notes.push(`GATES_SKIP does not lift ${id}, which takes no waiver for a whole commit.`);
    return isLifted;
  });
  const hearing = { gates: judge.gates.filter(({ gate }) => !skipped.includes(gate.id)) };
  // The whole index is no commit in the making, so it has no author or branch.
  const change = options.all ? staged : await withCircumstances(workTree, staged, needsOf(hearing.gates));

  await Promise.all([judge.content(hearing, change, objects), noteUnstagedConfig(judge.ledger, config, change)]);
  await noteUnstagedFixes(judge.ledger, root, change);
  if (options.counts) {
    const waived = skipped.length > 0 ? `, without ${skipped.join(', ')} (GATES_SKIP)` : '';
    judge.ledger.notes.push(`Judged ${plural(change.files.length, options.all ? 'file' : 'staged file')}${waived}.`);
  }
  return judge.outcome();
}
