/** Runtimes are tuned for servers, and most runs of gates are over in milliseconds. These say when one will not be. */
import { KIB, MIB } from '../model/size.ts';

declare const Bun: { gc(isFull: boolean): void; unsafe: { setJITPolicy(patience: number): void } };

const LARGE = 64 * KIB;
const MANY = 100;
const MEMORY_LEFT_ALONE = 160 * MIB;
const MILLISECONDS_BETWEEN_COLLECTIONS = 150;

// V8 complains of a flag that it does not have, so only the versions of Node that were measured get one.
const V8_PATIENCE: Readonly<Record<number, string>> = {
  20: '--interrupt-budget=700000',
  22: '--invocation-count-for-turbofan=30000',
  24: '--invocation-count-for-turbofan=30000',
};

let isOptimising = false;
let isPrepared = false;

/** The standalone build starts out with next to no optimising, which a large text repays. */
export function prepareForText(length: number): void {
  if (length < LARGE || isOptimising || !process.versions.bun) return;
  isOptimising = true;
  Bun.unsafe.setJITPolicy(2);
}

/** For a run of many commits or files. No shorter one, as V8 rejects all bytecode that loads after a flag is set. */
export function prepareForMany(count: number): void {
  if (count < MANY || isPrepared) return;
  isPrepared = true;
  if (process.versions.bun) {
    prepareForText(LARGE);
    setInterval(collectIfLarge, MILLISECONDS_BETWEEN_COLLECTIONS).unref();
    return;
  }
  // V8 optimises a function once it is lukewarm, on threads that take the processor from git and from the gates.
  const patience = V8_PATIENCE[Number.parseInt(process.versions.node, 10)];
  if (patience) process.getBuiltinModule('node:v8').setFlagsFromString(`${patience} --heap-growing-percent=70`);
}

/** On a machine with much memory, Bun would let a gigabyte of garbage pile up. */
function collectIfLarge(): void {
  if (process.memoryUsage.rss() > MEMORY_LEFT_ALONE) Bun.gc(true);
}
