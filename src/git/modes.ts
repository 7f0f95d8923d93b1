import type { TreeEntry } from '../model/subjects.ts';

export function kindOf(mode: string): TreeEntry['kind'] {
  // Some old tools wrote a folder's mode with a leading zero.
  if (mode === '40000' || mode === '040000') return 'folder';
  return mode === '120000' ? 'symlink' : mode === '160000' ? 'submodule' : 'file';
}

export function isExecutable(mode: string): boolean {
  return mode === '100755';
}
