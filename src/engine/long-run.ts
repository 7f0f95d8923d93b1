const MANY = 100;

/**
 * V8 optimises a function once it is lukewarm, on threads that take the processor from git and from the gates. Over a
 * run of seconds most of that never pays, so it is told to wait about ten times as long.
 * Bytecode that loads from then on is rejected, which is why a short run is left alone.
 */
export function prepareFor(commitsOrFiles: number): void {
  if (commitsOrFiles < MANY || process.versions.bun) return;
  // V8 complains of a flag that it does not have, so only the versions that were measured get one.
  const flag = FLAGS[Number.parseInt(process.versions.node, 10)];
  if (flag) process.getBuiltinModule('node:v8').setFlagsFromString(flag);
}

const FLAGS: Readonly<Record<number, string>> = {
  20: '--interrupt-budget=700000',
  22: '--invocation-count-for-turbofan=30000',
  24: '--invocation-count-for-turbofan=30000',
};
