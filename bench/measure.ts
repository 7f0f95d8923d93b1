import { type Run, run } from './workbench.ts';

export interface Contender extends Run {
  readonly name: string;
  /** Runs before each round, off the clock. */
  prepare?(this: Contender): void;
}

// Starting any program from a process as large as this one takes some 2 ms, which is no part of what is measured.
const STOPWATCH = 's=$EPOCHREALTIME; "$@"; status=$?; e=$EPOCHREALTIME; printf "\\n%s %s" "$s" "$e" >&2; exit $status';

function milliseconds(job: Run): number {
  const { stderr } = run({ ...job, command: ['bash', '-c', STOPWATCH, 'bash', ...job.command] });
  const [started = 0, ended = 0] = stderr
    .slice(stderr.lastIndexOf('\n') + 1)
    .split(' ')
    .map(Number);
  if (!(started > 0)) throw new Error('The benchmark needs bash 5 or later, for its clock.');
  return (ended - started) * 1000;
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** Median milliseconds by name. Contenders take turns, so a busy moment costs each alike. The first round warms up. */
export function race(contenders: readonly Contender[], rounds: number): Map<string, number> {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round <= rounds; round += 1) {
    for (const [index, contender] of contenders.entries()) {
      contender.prepare?.();
      times[index]?.push(milliseconds(contender));
    }
  }
  return new Map(contenders.map(({ name }, index) => [name, median(times[index]?.slice(1) ?? [])]));
}

/** The peak resident memory of the largest process in a run, by GNU time. */
export function peakMebibytes(job: Run): number {
  const { stderr } = run({ ...job, command: ['time', '--format=\n%M', ...job.command] });
  return Number(stderr.trim().split('\n').at(-1)) / 1024;
}

export function formatTime(time: number): string {
  return time < 1000 ? `${time.toFixed(time < 30 ? 1 : 0)} ms` : `${(time / 1000).toFixed(2)} s`;
}

export function printRow(...cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHead(...cells: readonly string[]): void {
  console.log();
  printRow(...cells);
  console.log(`|${'---|'.repeat(cells.length)}`);
}
