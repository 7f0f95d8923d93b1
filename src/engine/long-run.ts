declare const Bun: { unsafe: { setJITPolicy(slowness: number): void } };

const MANY = 100;

// V8 complains of a flag that it does not have, so only the versions of Node that were measured get one.
const V8_FLAGS: Readonly<Record<number, string>> = {
  20: '--interrupt-budget=700000',
  22: '--invocation-count-for-turbofan=30000',
  24: '--invocation-count-for-turbofan=30000',
};

/**
 * Runtimes optimise a function once it is lukewarm, on threads that take the processor from git and from the gates.
 * Over a run of seconds most of that never pays, so they are told to wait some times as long.
 */
export function prepareFor(commitsOrFiles: number): void {
  // V8 rejects all bytecode that loads after a flag is set, and the standalone build starts out waiting longer still.
  if (commitsOrFiles < MANY) return;
  const flag = V8_FLAGS[Number.parseInt(process.versions.node, 10)];
  if (process.versions.bun) Bun.unsafe.setJITPolicy(3);
  else if (flag) process.getBuiltinModule('node:v8').setFlagsFromString(flag);
}
