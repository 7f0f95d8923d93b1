import { constants, existsSync } from 'node:fs';
import { join } from 'node:path';
import { bytecodePath } from '../bundles.ts';
import { messageOf } from '../model/error.ts';
import { permits } from './files.ts';
import { rehearse } from './rehearsal.ts';

/**
 * Keeps, beside the bundles in `folder`, the bytecode that this Node compiles on ordinary work. That is a fraction of
 * all there is, and reading the rest would cost as much as it saves. Returns a warning if it could not.
 */
export function writeBytecode(folder: string): string | undefined {
  try {
    rehearse([process.execPath, join(folder, 'start-and-keep.cjs')]);
    return undefined;
  } catch (error) {
    // Gates works without it, so this must not stop an install.
    return `Gates will start more slowly, as its bytecode could not be made: ${messageOf(error)}`;
  }
}

/** For a package that another version of Node built. Returns what it did, a line each. */
export function addMissingBytecode(folder: string): string[] {
  // A CI job starts gates too few times to win the second back.
  if (process.versions.bun || process.env.CI) return [];
  if (existsSync(bytecodePath(join(folder, 'main.cjs'))) || !permits(folder, constants.W_OK)) return [];
  return [
    writeBytecode(folder) ?? `Wrote bytecode for Node ${process.version} in ${folder}, so that gates starts faster.`,
  ];
}
