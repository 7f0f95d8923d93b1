import type { ObjectReader } from '../git/objects.ts';
import { allPathsOf } from '../model/files/earlier.ts';
import type { Outcome, Problem, Subject } from '../model/finding.ts';
import { KIB, MIB } from '../model/size.ts';
import type { Change, FileChange, Identity, Message } from '../model/subjects.ts';
import { Budget } from './budget.ts';
import { type Plan, planFor, showFile } from './file-facts.ts';
import { Ledger } from './ledger.ts';
import { forEachAtOnce, inPages } from './overlap.ts';
import { type ActiveGate, DEPTHS, judging } from './roster.ts';
import { prepareForText } from './runtime.ts';
import { commitWaiversIn, lineWaiversIn, type Plea, takesCommitWaivers } from './waivers.ts';

/** The gates that judge one commit, once waivers and exemptions have lifted the others. */
export interface Hearing {
  readonly gates: readonly ActiveGate[];
  readonly commit?: string;
}

// Enough files in flight to keep git busy, and few enough bytes to keep a large commit small in memory.
const FILES_IN_A_PAGE = 32;
const PAGES_AT_ONCE = 8;
const BYTES_AT_ONCE = 4 * MIB;

/** Shows subjects to gates and records what they find: the one path of hook, check, push, replay and guard. */
export class Judge {
  readonly ledger = new Ledger();
  readonly gates: readonly ActiveGate[];
  readonly isTimed: boolean;
  readonly #exemptAuthors: ReadonlySet<string>;
  readonly #budget = new Budget(BYTES_AT_ONCE);

  constructor(gates: readonly ActiveGate[], exemptAuthors: readonly string[] = [], { isTimed = false } = {}) {
    this.gates = gates;
    this.isTimed = isTimed;
    if (isTimed) for (const gate of gates) gate.startClock();
    this.#exemptAuthors = new Set(exemptAuthors.map((author) => author.toLowerCase()));
  }

  /** The name or address under which the config exempts an author, if it does. */
  exemptName(author: Identity | undefined): string | undefined {
    if (this.#exemptAuthors.size === 0) return undefined;
    return [author?.name, author?.email].find((name) => name && this.#exemptAuthors.has(name.toLowerCase()));
  }

  /** Applies, and records, what a message and its author lift. */
  hear(message: Message, commit?: string): Hearing {
    const reasons = commitWaiversIn(message);
    const exempt = this.exemptName(message.author);
    if (reasons.size === 0 && !exempt) return { gates: this.gates, commit };
    const spared = exempt ? this.gates.filter(({ gate }) => gate.sparesExemptAuthors) : [];
    if (exempt && spared.length > 0) {
      this.ledger.exemptions.push({ author: exempt, gates: spared.map(({ gate }) => gate.id), commit });
    }
    const gates = this.gates.filter((active) => {
      const reason = takesCommitWaivers(active.settings) ? reasons.get(active.gate.id) : undefined;
      if (reason) this.ledger.waivers.push({ gate: active.gate.id, scope: 'commit', reason, commit });
      return !reason && !spared.includes(active);
    });
    return { gates, commit };
  }

  async message({ gates, commit }: Hearing, message: Message): Promise<void> {
    for (const active of judging(gates, 'message')) {
      const found = active.run('message', active.filtersPaths ? narrowedMessage(message, active) : message);
      const problems = Array.isArray(found) ? found : await found;
      if (problems.length === 0) continue;
      await this.#record(active, 'message', problems, commit, (path) => (path ? undefined : message.text));
    }
  }

  async content({ gates, commit }: Hearing, change: Change, objects: ObjectReader): Promise<void> {
    const fileHearing = { gates: judging(gates, 'file'), commit };
    const files = change.files.filter(({ status, kind }) => status !== 'deleted' && kind !== 'submodule');
    // A team's commands are among these, and take longest.
    const changeGates = judging(gates, 'change');
    const items = [...changeGates, ...inPages(files, FILES_IN_A_PAGE)];
    await this.overlap(items, changeGates.length + PAGES_AT_ONCE, (item) =>
      Array.isArray(item) ? this.#page(fileHearing, item, change, objects) : this.#change(item, change, commit),
    );
  }

  /** Work overlaps so that git is never idle. Under the clock it takes turns, or each gate would be charged for all. */
  overlap<Item>(
    items: readonly Item[],
    width: number,
    task: (item: Item, index: number) => Promise<void>,
  ): Promise<void> {
    return forEachAtOnce(items, this.isTimed ? 1 : width, task);
  }

  /** For the subjects that have no lines to waive. */
  async event(subject: 'refUpdate' | 'toolCall', facts: unknown): Promise<void> {
    for (const active of judging(this.gates, subject)) {
      for (const problem of await active.run(subject, facts)) this.ledger.record(active.settings, subject, problem);
    }
  }

  outcome(commits?: Outcome['commits']): Outcome {
    const prices = this.gates
      .filter(({ milliseconds }) => milliseconds > 0)
      .map(({ gate, milliseconds }) => [gate.id, milliseconds]);
    return this.ledger.outcome(commits, this.isTimed ? Object.fromEntries(prices) : undefined);
  }

  async #change(active: ActiveGate, change: Change, commit: string | undefined): Promise<void> {
    const found = active.run('change', narrowed(change, active));
    const problems = Array.isArray(found) ? found : await found;
    if (problems.length === 0) return;
    const seen = problems.filter(({ path }) => path === undefined || active.sees(path));
    await this.#record(active, 'change', seen, commit, textIn(change));
  }

  /** No file is read before its size is known, so git is asked for those of a whole page at once. */
  async #page({ gates, commit }: Hearing, files: FileChange[], change: Change, objects: ObjectReader): Promise<void> {
    const plans = files.map((file) => planFor(file, gates));
    const sizes = await objects.sizes(plans.flatMap(({ oids }) => oids));
    let measured = 0;
    await this.overlap(plans, plans.length, (plan) => {
      const start = measured;
      measured += plan.oids.length;
      return this.#file(plan, sizes.slice(start, measured), change, objects, commit);
    });
  }

  async #file(plan: Plan, sizes: number[], change: Change, objects: ObjectReader, commit?: string): Promise<void> {
    const read = plan.depth >= DEPTHS.text ? plan.oids : [];
    const cost = read.length > 0 ? sizes.reduce((sum, bytes) => sum + bytes, KIB) : 0;
    prepareForText(cost);
    await this.#budget.reserve(cost);
    try {
      const contents = await Promise.all(read.map((oid, index) => objects.content(oid, sizes[index])));
      const shown = showFile(plan, change, sizes[0], contents);
      for (const active of plan.gates) {
        if (!active.reads(shown.content)) continue;
        const found = active.run('file', shown);
        const problems = Array.isArray(found) ? found : await found;
        if (problems.length > 0) await this.#record(active, 'file', placedIn(shown, problems), commit, textIn(change));
      }
    } finally {
      this.#budget.release(cost);
    }
  }

  /** Records each problem, or the `gates:allow` comment that waives it. */
  async #record(
    { gate, settings }: ActiveGate,
    subject: Subject,
    problems: readonly Problem[],
    commit: string | undefined,
    textAt: (path: string | undefined) => Promise<string | undefined> | string | undefined,
  ): Promise<void> {
    const comments = new Map<string | undefined, Map<number, Plea[]>>();
    for (const problem of problems) {
      const { path, line } = problem;
      if (line !== undefined && !comments.has(path)) comments.set(path, lineWaiversIn((await textAt(path)) ?? ''));
      const plea = comments
        .get(path)
        ?.get(line ?? 0)
        ?.find(({ ids }) => ids.includes(gate.id));
      if (plea?.reason && settings.waivable) {
        this.ledger.waivers.push({ gate: gate.id, scope: 'line', reason: plea.reason, commit, path, line });
        continue;
      }
      const refusal = settings.waivable
        ? 'gives no reason, so it does not count'
        : 'does not count, as the config allows none';
      const worded = plea ? { ...problem, message: `${problem.message} Its waiver ${refusal}.` } : problem;
      this.ledger.record(settings, subject, worded, commit);
    }
  }
}

function narrowed(change: Change, active: ActiveGate): Change {
  if (!active.filtersPaths) return change;
  const isSeen = (file: FileChange): boolean => allPathsOf(file).some((path) => active.sees(path));
  return { ...change, files: change.files.filter(isSeen), allFiles: change.files };
}

function narrowedMessage(message: Message, active: ActiveGate): Message {
  return { ...message, readChange: async () => narrowed(await message.readChange(), active) };
}

function placedIn({ path }: FileChange, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, path: problem.path ?? path }));
}

function textIn({ tree }: Change): (path: string | undefined) => Promise<string | undefined> | undefined {
  return (path) => (path === undefined ? undefined : tree.text(path));
}
