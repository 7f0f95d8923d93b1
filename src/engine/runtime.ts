/** Runtimes are tuned for servers, and most runs of gates are over in milliseconds. These say when one will not be. */
import { KIB, MIB } from '../model/size.ts';

declare const Bun: { gc(isFull: boolean): void; unsafe: { setJITPolicy(patience: number): void } };

const LARGE = 64 * KIB;
const MANY_TEXTS = 512 * KIB;
const MANY = 100;
const MEMORY_LEFT_ALONE = 160 * MIB;
const MILLISECONDS_BETWEEN_LOOKS = 150;

let textSeen = 0;
let isOptimising = false;
let isPrepared = false;

/** The standalone build starts out with next to no optimising, which one large text repays, or many. */
export function prepareForText(length: number): void {
  textSeen += length;
  if ((length < LARGE && textSeen < MANY_TEXTS) || isOptimising || !process.versions.bun) return;
  isOptimising = true;
  Bun.unsafe.setJITPolicy(2);
}

/** For a run of many commits or files. No shorter one, as V8 rejects all bytecode that loads after a flag is set. */
export function prepareForMany(count: number): void {
  if (count < MANY || isPrepared) return;
  isPrepared = true;
  prepareForText(LARGE);
  // V8 optimises a function once it is lukewarm, on threads that take the processor from git and from the gates.
  tellV8(process.version.startsWith('v20.') ? '--interrupt-budget=700000' : '--invocation-count-for-turbofan=30000');
  setTimeout(watchMemory, MILLISECONDS_BETWEEN_LOOKS).unref();
}

/** On a machine with much memory, a runtime lets garbage pile up to many times what is in use. */
function watchMemory(): void {
  const started = Date.now();
  if (process.memoryUsage.rss() > MEMORY_LEFT_ALONE) {
    if (process.versions.bun) Bun.gc(true);
    else tellV8('--heap-growing-percent=70');
  }
  // Where much is in use, collecting must not become most of the run.
  setTimeout(watchMemory, Math.max(MILLISECONDS_BETWEEN_LOOKS, 10 * (Date.now() - started))).unref();
}

/** V8 complains of a flag that it does not have, so only the versions of Node that were tried get one. */
function tellV8(flag: string): void {
  if (process.versions.bun || !/^v2[0246]\./.test(process.version)) return;
  process.getBuiltinModule('node:v8').setFlagsFromString(flag);
}
