import { hasNewPath } from '../../src/model/files/earlier.ts';
import { envFileProblems, isEnvFile } from '../../src/model/files/env-files.ts';
import { forbiddenNames } from '../../src/model/files/forbidden-names.ts';
import { defineGate } from '../../src/model/gate.ts';
import { textList } from '../../src/model/options.ts';

export default defineGate({
  id: 'forbidden-file',
  summary: '`.env` files, key stores, `node_modules/`, `.DS_Store` and merge leftovers',
  reason: 'These files belong to one machine, and some hold credentials that history would keep.',
  needs: ['addedText'],
  options: {
    deny: textList([], 'Globs of more paths that may not be added.'),
  },
  selects: ({ path }) => isEnvFile(path),
  check: {
    file: envFileProblems,
    change: (change, { deny }) => (change.files.some(hasNewPath) ? forbiddenNames(change, deny) : []),
  },
});
