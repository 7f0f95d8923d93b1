import type { Exemption, Finding, NotReplayable, Outcome, Problem, Subject, Waiver } from '../model/finding.ts';
import type { ConfiguredGate } from '../model/gate.ts';
import { maskSecrets } from '../model/secrets/index.ts';

/** Collects what a run finds. Nothing leaves it unsorted or unmasked. */
export class Ledger {
  readonly findings: Finding[] = [];
  readonly waivers: Waiver[] = [];
  readonly exemptions: Exemption[] = [];
  readonly notReplayable: NotReplayable[] = [];
  readonly notes: string[] = [];

  record(
    { gate, level: gateLevel, reason }: ConfiguredGate,
    subject: Subject,
    problem: Problem,
    commit?: string,
  ): void {
    const { isWarning, isNotReplayable, message, fix, path, line, column, details } = problem;
    const level = isWarning ? 'warn' : gateLevel;
    if (isNotReplayable) this.notReplayable.push({ gate: gate.id, message, commit });
    else if (level !== 'off') {
      this.findings.push({ gate: gate.id, level, commit, subject, path, line, column, message, details, fix, reason });
    }
  }

  /** `commits` are oldest first, and masked already. */
  outcome(commits?: Outcome['commits'], timings?: Outcome['timings']): Outcome {
    const order = new Map<string | undefined, number>();
    for (const { commit } of commits ?? []) order.set(commit, order.size);
    const sorted = <Entry extends Placed>(entries: readonly Entry[]): Entry[] =>
      entries.toSorted((a, b) => compare(a, b, order));
    const masked = masker();
    return {
      ok: this.findings.every(({ level }) => level !== 'error'),
      findings: sorted(this.findings).map(masked),
      waivers: sorted(this.waivers).map(masked),
      exemptions: sorted(this.exemptions).map(masked),
      notReplayable: sorted(this.notReplayable).map(masked),
      notes: this.notes.map(maskSecrets),
      commits,
      timings,
    };
  }
}

type Placed = Partial<Pick<Finding, 'commit' | 'path' | 'line' | 'column' | 'gate'>>;

function compare(a: Placed, b: Placed, order: ReadonlyMap<string | undefined, number>): number {
  return (
    (order.get(a.commit) ?? -1) - (order.get(b.commit) ?? -1) ||
    compareText(a.path, b.path) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0) ||
    compareText(a.gate, b.gate)
  );
}

// By code unit, so that the order is the same in every locale.
function compareText(a = '', b = ''): number {
  return a < b ? -1 : Number(a > b);
}

/** Any gate may quote a line, a name or a subject that holds a secret. Absent fields are dropped on the way. */
function masker(): <Entry extends object>(entry: Entry) => Entry {
  // Findings repeat most of their texts.
  const known = new Map<string, string>();
  const mask = (value: unknown): unknown => {
    if (typeof value !== 'string') return Array.isArray(value) ? value.map(mask) : value;
    const masked = known.get(value) ?? maskSecrets(value);
    known.set(value, masked);
    return masked;
  };
  return <Entry extends object>(entry: Entry): Entry => {
    const fields: Record<string, unknown> = {};
    for (const key in entry) {
      if (entry[key] !== undefined) fields[key] = key === 'commit' ? entry[key] : mask(entry[key]);
    }
    return fields as Entry;
  };
}
