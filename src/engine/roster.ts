import { GatesError, isGatesError, messageOf } from '../model/error.ts';
import type { Problem, Subject } from '../model/finding.ts';
import type { ConfiguredGate, Gate, Need, Problems, Stage } from '../model/gate.ts';
import { lazily } from '../model/lazily.ts';
import { nearest } from '../model/nearest.ts';
import { passesFilters } from '../model/paths.ts';
import type { ContentKind, FileChange } from '../model/subjects.ts';

type Check = (subject: unknown, options: unknown, library: unknown) => Problems;

/** How much must be known of a file. Each level takes in those below it. */
export const DEPTHS = { name: 0, size: 1, text: 2, addedText: 3, addedLines: 4 } as const;

function depthOf({ needs = [] }: Gate): number {
  const depths: Partial<Record<Need, number>> = DEPTHS;
  return Math.max(DEPTHS.name, ...needs.map((need) => depths[need] ?? DEPTHS.name));
}

/** A gate that is on, ready to be run. */
export class ActiveGate {
  readonly settings: ConfiguredGate;
  readonly gate: Gate;
  /** How much it must know of a file. */
  readonly depth: number;
  readonly filtersPaths: boolean;
  milliseconds = 0;
  // Copied from the gate, as reading one key of objects in many shapes is slow.
  readonly judges: Readonly<Record<Subject, Check | undefined>>;
  readonly #selects: Gate['selects'];
  readonly #reads: readonly (ContentKind | undefined)[] | undefined;
  readonly #options: () => ConfiguredGate['options'];
  /** Stands still unless the gate is being timed: reading a clock takes as long as many a check. */
  #now = (): number => 0;
  #library: { value: unknown } | undefined;
  #loading: Promise<void> | undefined;

  constructor(settings: ConfiguredGate) {
    this.settings = settings;
    this.gate = settings.gate;
    const { check, selects, reads = ['text'], load } = this.gate;
    const { message, file, change, refUpdate, toolCall } = check;
    this.judges = { message, file, change, refUpdate, toolCall } as ActiveGate['judges'];
    this.depth = depthOf(this.gate);
    this.filtersPaths = settings.include.length > 0 || settings.exclude.length > 0;
    this.#selects = selects?.bind(this.gate);
    this.#reads = this.depth >= DEPTHS.text ? reads : undefined;
    this.#options = lazily(() => settings.options);
    if (!load) this.#library = { value: undefined };
  }

  startClock(): void {
    // Not `performance`, which takes a millisecond to load.
    this.#now = () => process.uptime() * 1000;
  }

  sees(path: string): boolean {
    return !this.filtersPaths || passesFilters(path, this.settings);
  }

  selects(file: FileChange): boolean {
    return this.sees(file.path) && (this.#selects?.(file, this.#options()) ?? true);
  }

  /** Whether it is shown a file with this content. */
  reads(content: ContentKind | undefined): boolean {
    return this.#reads?.includes(content) ?? true;
  }

  /** Gives no promise unless it must: a large commit runs hundreds of thousands of checks. */
  run(subject: Subject, facts: unknown): Problem[] | Promise<Problem[]> {
    if (!this.#library) {
      this.#loading ??= this.#load();
      return this.#loading.then(() => this.run(subject, facts));
    }
    const started = this.#now();
    try {
      const problems = (this.judges[subject] as Check)(facts, this.#options(), this.#library.value);
      if (Array.isArray(problems)) return problems;
      return Symbol.iterator in problems ? [...problems] : this.#drain(problems);
    } catch (error) {
      throw this.#crash(error);
    } finally {
      this.milliseconds += this.#now() - started;
    }
  }

  async #drain(problems: AsyncIterable<Problem> | Promise<Iterable<Problem>>): Promise<Problem[]> {
    const found: Problem[] = [];
    const started = this.#now();
    try {
      if ('then' in problems) for (const problem of await problems) found.push(problem);
      else for await (const problem of problems) found.push(problem);
    } catch (error) {
      throw this.#crash(error);
    }
    this.milliseconds += this.#now() - started;
    return found;
  }

  async #load(): Promise<void> {
    const started = this.#now();
    try {
      this.#library = { value: await this.gate.load?.() };
    } catch (error) {
      throw this.#crash(error);
    }
    this.milliseconds += this.#now() - started;
  }

  #crash(error: unknown): GatesError {
    if (isGatesError(error)) return error;
    const { id } = this.gate;
    return new GatesError(
      `The gate ${id} could not run: ${messageOf(error)}`,
      `Report this as a bug in the gate. Until it is fixed, "${id}": "off" in the config turns it off.`,
    );
  }
}

/** The gates that are on at a stage. With `only`, those that it names. */
export function activeGates(gates: readonly ConfiguredGate[], stage: Stage, only?: readonly string[]): ActiveGate[] {
  for (const id of only ?? []) {
    if (findGate(gates, id).level === 'off') {
      throw new GatesError(
        `The gate ${id} is off, so it would check nothing.`,
        `Turn it on in the config: "${id}": "error"`,
      );
    }
  }
  return gates
    .filter(
      ({ gate, level }) =>
        level !== 'off' && (gate.stages?.includes(stage) ?? true) && (only?.includes(gate.id) ?? true),
    )
    .map((settings) => new ActiveGate(settings));
}

export function findGate(gates: readonly ConfiguredGate[], id: string): ConfiguredGate {
  const found = gates.find(({ gate }) => gate.id === id);
  if (found) return found;
  const guess = nearest(
    id,
    gates.map(({ gate }) => gate.id),
  );
  throw new GatesError(`There is no gate called "${id}".`, guess ? `Did you mean "${guess}"?` : 'Run: gates list');
}

export function judging(gates: readonly ActiveGate[], subject: Subject): ActiveGate[] {
  return gates.filter(({ judges }) => judges[subject] !== undefined);
}

export function needsOf(gates: readonly ActiveGate[]): Set<Need> {
  return new Set(gates.flatMap(({ gate }) => gate.needs ?? []));
}
