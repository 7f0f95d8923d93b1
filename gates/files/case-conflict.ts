import { newCollisions } from '../../src/model/files/collisions.ts';
import { hasNewPath } from '../../src/model/files/earlier.ts';
import type { Problem } from '../../src/model/finding.ts';
import { defineGate } from '../../src/model/gate.ts';
import type { Change } from '../../src/model/subjects.ts';

export default defineGate({
  id: 'case-conflict',
  summary: 'paths that collide on a case-insensitive or Unicode-normalising disk',
  reason: 'On macOS and Windows such paths are one, so a checkout there loses a file or is never clean.',
  check: {
    change: (change) => (change.files.some(hasNewPath) ? problemsIn(change) : []),
  },
});

async function* problemsIn(change: Change): AsyncGenerator<Problem> {
  for (const { file, path, twin } of await newCollisions(change)) {
    const how = path.normalize() === twin.normalize() ? 'how its letters are encoded' : 'case';
    yield {
      path: file,
      message: `"${path}" differs from "${twin}" only in ${how}.`,
      fix: `Spell it as "${twin}" if the two are meant to be one. If not, rename one with git mv.`,
    };
  }
}
