import { allPathsOf } from '../files/earlier.ts';
import { matchesAny, type PathTest } from '../paths.ts';
import type { Change, FileChange } from '../subjects.ts';
import { escapeRegExp } from '../words.ts';
import { targetOf } from './destinations.ts';
import { isManualPage } from './kinds.ts';

/** Globs of source files, each with the docs that describe them. */
export type DocMap = Readonly<Record<string, readonly string[]>>;

interface Rule {
  readonly matches: PathTest;
  readonly docs: readonly string[];
}

const WORD_CHARACTER = /[^\s"'`()<>[\]{}|*,;=]/;
const LONGEST_WORD = 300;

/** For each file, the docs that the map names for it and those that link to it or mention its path. */
export async function relatedDocs(
  change: Change,
  files: readonly FileChange[],
  map: DocMap,
): Promise<Map<FileChange, Set<string>>> {
  const rules = rulesOf(map);
  const related = new Map<FileChange, Set<string>>();
  const byPath = new Map<string, Set<string>>();
  for (const file of files) {
    const paths = allPathsOf(file);
    const docs = new Set(rules.filter(({ matches }) => paths.some(matches)).flatMap((rule) => rule.docs));
    related.set(file, docs);
    for (const path of paths) byPath.set(path, docs);
  }

  const findMentions = mentionFinder(new Set(byPath.keys()));
  const pages = (await change.tree.find(isManualPage)).filter(({ kind }) => kind === 'file');
  const mentions = await Promise.all(
    pages.map(async (page) => findMentions(page.path, (await change.textOf(page)) ?? '')),
  );
  for (const [index, page] of pages.entries())
    for (const path of mentions[index] ?? []) byPath.get(path)?.add(page.path);
  return related;
}

// A replay asks once for each commit.
const compiled = new WeakMap<DocMap, Rule[]>();

function rulesOf(map: DocMap): Rule[] {
  const rules = compiled.get(map) ?? Object.entries(map).map(([glob, docs]) => ({ matches: matchesAny([glob]), docs }));
  compiled.set(map, rules);
  return rules;
}

/** Looks for the paths' endings, which are few however many the paths are, and reads back from each. */
function mentionFinder(paths: ReadonlySet<string>): (doc: string, text: string) => string[] {
  const endings = new Set(Array.from(paths, (path) => /\.?[^./]*$/.exec(path)?.[0] ?? ''));
  const pattern = new RegExp(`(?:${Array.from(endings, escapeRegExp).join('|')})(?![\\w/-]|\\.\\w)`, 'g');
  // A path with a space or a bracket in it is no single word.
  const unusual = [...paths].filter((path) => ![...path].every((character) => WORD_CHARACTER.test(character)));
  return (doc, text) => {
    const words = Array.from(text.matchAll(pattern), (match) => wordEndingAt(text, match.index + match[0].length));
    const named = words.flatMap((word) => [
      word.replace(/^\.?\/|^https?:.*?\/(?:blob|tree)\/[^/]+\//, ''),
      targetOf(doc, word) ?? '',
    ]);
    return [...named.filter((path) => paths.has(path)), ...unusual.filter((path) => text.includes(path))];
  };
}

function wordEndingAt(text: string, end: number): string {
  let start = end;
  while (start > Math.max(end - LONGEST_WORD, 0) && WORD_CHARACTER.test(text.charAt(start - 1))) start -= 1;
  return text.slice(start, end);
}
