import { existedBefore, hasNewPath } from '../../src/model/files/earlier.ts';
import type { Problem } from '../../src/model/finding.ts';
import { defineGate } from '../../src/model/gate.ts';
import { count } from '../../src/model/options.ts';
import { baseName } from '../../src/model/paths.ts';
import type { Change } from '../../src/model/subjects.ts';

// What Windows reserves, and what Git for Windows refuses besides.
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|com[1-9¹²³]|lpt[\d¹²³]) *(?:\.|$)/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: Windows forbids them in a name
const FORBIDDEN = /[<>:"|?*\\\x00-\x1f]/;
const LONGEST_NAME = 255;

export default defineGate({
  id: 'portable-name',
  summary: 'names that Windows cannot check out',
  reason: 'One such name makes the whole checkout fail on Windows.',
  options: {
    maxLength: count(259, 'The longest path, in characters. Git for Windows needs `core.longpaths` for more than 259.'),
  },
  check: {
    change: (change, { maxLength }) => (change.files.some(hasNewPath) ? problemsIn(change, maxLength) : []),
  },
});

async function* problemsIn(change: Change, maxLength: number): AsyncGenerator<Problem> {
  const seen = new Set<string>();
  for (const { path, earlier } of change.files.filter(hasNewPath)) {
    if (path.length > maxLength && earlier.every((old) => old.path.length <= maxLength)) {
      const message = `The path is ${path.length} characters long; the limit is ${maxLength}.`;
      yield { path, message, fix: 'Shorten it with git mv.' };
    }
    const names = path.split('/');
    for (const [depth, name] of names.entries()) {
      const flaw = flawOf(name);
      if (!flaw || earlier.some((old) => old.path.split('/').includes(name))) continue;
      const place = names.slice(0, depth + 1).join('/');
      if (seen.has(place) || (await existedBefore(change, place))) continue;
      seen.add(place);
      const kind = place === path ? 'name' : "folder's name";
      yield { path, message: `The ${kind} "${baseName(place)}" ${flaw}.`, fix: 'Rename it with git mv.' };
    }
  }
}

function flawOf(name: string): string | undefined {
  const device = DEVICE.exec(name)?.[1];
  if (device) return `is the device ${device.toUpperCase()} on Windows, whatever its extension`;
  const character = FORBIDDEN.exec(name)?.[0];
  if (character) return `holds ${character < ' ' ? 'a control character' : `"${character}"`}, which Windows forbids`;
  if (name.endsWith('.') || name.endsWith(' ')) return 'ends in a dot or a space, which Windows forbids';
  if (/^git~1$/i.test(name)) return 'is the short name of .git on Windows';
  if (name.includes('\ufffd')) return 'is not valid UTF-8';
  return name.length > LONGEST_NAME ? `is over ${LONGEST_NAME} characters long` : undefined;
}
