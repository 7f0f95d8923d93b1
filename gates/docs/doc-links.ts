import { posix } from 'node:path';
import { type BrokenLink, brokenLinks, mayBreakLinks } from '../../src/model/docs/broken-links.ts';
import { isIgnored } from '../../src/model/docs/ignored.ts';
import { isFixture } from '../../src/model/files/test-paths.ts';
import type { Problem } from '../../src/model/finding.ts';
import { defineGate } from '../../src/model/gate.ts';
import { folderOf } from '../../src/model/paths.ts';
import type { Change } from '../../src/model/subjects.ts';

// The forge shows a template on another page than its own, and vendored code comes without its neighbours.
const NOT_READ_IN_PLACE =
  /(?:^|\/)(?:(?:issue|pull_request|merge_request)_templates?\b|(?:node_modules|vendor|third[_-]party)\/)/i;
const TEST_INPUT = /(?:^|\/)_*tests?_*\/(?!(?:.*\/)?README\.\w+$)/;

export default defineGate({
  id: 'doc-links',
  summary: 'a change that leaves a relative Markdown link dangling, in any doc of the tree',
  reason: 'A doc that points at nothing misleads its reader, and whoever moved the file is best placed to mend it.',
  check: {
    change(narrowed) {
      // The path filters pick the docs to report. A file that goes counts wherever it is.
      const files = narrowed.allFiles ?? narrowed.files;
      return files.some(mayBreakLinks) ? problemsIn({ ...narrowed, files }) : [];
    },
  },
});

async function* problemsIn(change: Change): AsyncGenerator<Problem> {
  const links = await brokenLinks(change);
  const newPaths = new Map(
    change.files.flatMap(({ path, earlier, status }) =>
      status === 'renamed' ? earlier.map((old) => [old.path, path] as const) : [],
    ),
  );
  for (const link of links) {
    if (!isReadAsDoc(link.doc) || (await isIgnored(change.tree, link.target))) continue;
    const cause = link.formerTarget ? 'This change breaks the link to' : 'There is no file for the link to';
    yield {
      path: link.doc,
      line: link.line,
      message: `${cause} ${link.destination}.`,
      fix: await cure(link, newPaths, change),
    };
  }
}

function isReadAsDoc(path: string): boolean {
  // A folder of the manual may well be about tests.
  return !NOT_READ_IN_PLACE.test(path) && (/^docs?\//.test(path) || !(isFixture(path) || TEST_INPUT.test(path)));
}

async function cure(
  { doc, target, formerTarget }: BrokenLink,
  newPaths: ReadonlyMap<string, string>,
  { tree }: Change,
): Promise<string> {
  const meant = newPaths.get(formerTarget ?? target) ?? formerTarget;
  if (meant && (await tree.entry(meant)))
    return `Point it at ${encodeURI(posix.relative(`/${folderOf(doc)}`, `/${meant}`))}`;
  return formerTarget
    ? 'Remove the link, or point it at what takes its place.'
    : `Correct the link, or add ${target} to the commit.`;
}
