import { Cache, detached } from '../cache.ts';
import { lazily } from '../lazily.ts';
import { baseName, folderOf } from '../paths.ts';
import type { Change, FileChange, FileVersion } from '../subjects.ts';
import { isPresent, namesOneFile, targetOf } from './destinations.ts';
import { isMarkdown } from './kinds.ts';
import type { Link } from './markdown-links.ts';

export interface BrokenLink {
  readonly doc: string;
  readonly line: number;
  readonly destination: string;
  readonly target: string;
  /** The path that it led to before the change, if it led anywhere. */
  readonly formerTarget: string | undefined;
}

/** A page before the change: itself, if the change leaves it alone. */
interface EarlierPage {
  readonly path: string;
  links(): Promise<ReadonlySet<string>>;
}

// Whatever might be a link's destination, in code too. Web addresses are most of them, and go at once.
const LOOSE_LINK =
  /\][(:]\s{0,20}(?!https?:|#)(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}))|(?:href|src)=["'](?!https?:|#)([^"'<>]{1,500})/gi;

/** Most changes cannot: they edit no page, and take no path away. */
export function mayBreakLinks({ path, status }: FileChange): boolean {
  return status === 'deleted' || status === 'renamed' || isMarkdown(path);
}

/** The links that a change adds dangling, or leaves dangling in any page of the tree. */
export async function brokenLinks(change: Change): Promise<BrokenLink[]> {
  const touched = change.files.filter(
    ({ path, kind, status }) => kind === 'file' && status !== 'deleted' && isMarkdown(path),
  );
  const touchedPaths = new Set(touched.map(({ path }) => path));
  const mayLeadToGone = await goneNameTest(change);
  const others = mayLeadToGone ? await change.tree.find(isMarkdown) : [];
  const untouched = others.filter(({ path, kind }) => kind === 'file' && !touchedPaths.has(path));

  const found = await Promise.all([
    ...touched.map(async (file) => {
      const earlier = file.earlier.filter(({ kind }) => kind === 'file');
      const inPlace = earlier.filter(({ path }) => path === file.path);
      const [links = [], ...known] = await Promise.all([file, ...inPlace].map((each) => looseLinksOf(change, each)));
      const suspects = [...links].filter((link) => !known.some((old) => old.has(link)) || mayLeadToGone?.(link));
      return confirm(change, file, earlier, suspects);
    }),
    ...untouched.map(async (file) => {
      const suspects = [...(await looseLinksOf(change, file))].filter((link) => mayLeadToGone?.(link));
      return suspects.length > 0 ? confirm(change, file, [file], suspects) : [];
    }),
  ]);
  return found.flat();
}

/** Parsing is most of the cost, so a page is parsed only once something in it looks broken. */
async function confirm(
  change: Change,
  file: FileVersion,
  earlier: readonly FileVersion[],
  suspects: readonly string[],
): Promise<BrokenLink[]> {
  const roughly = earlier.map((page) => ({ path: page.path, links: () => looseLinksOf(change, page) }));
  const verdicts = await Promise.all(suspects.map((link) => breakage(change, file.path, link, roughly)));
  if (!verdicts.some(Boolean)) return [];

  const { markdownLinks } = await import('./markdown-links.ts');
  const linksOf = async (page: FileVersion): Promise<Link[]> => markdownLinks((await change.textOf(page)) ?? '');
  const exactly = earlier.map((page) => ({
    path: page.path,
    links: lazily(async () => new Set((await linksOf(page)).map((link) => link.destination))),
  }));
  const broken = (await linksOf(file)).map(async (link) => {
    const verdict = await breakage(change, file.path, link.destination, exactly);
    return verdict ? [{ doc: file.path, ...link, ...verdict }] : [];
  });
  return (await Promise.all(broken)).flat();
}

/** Nothing if the link holds, was broken already, or is one that a site may route. */
async function breakage(
  { tree, parentTrees }: Change,
  doc: string,
  destination: string,
  earlierPages: readonly EarlierPage[],
): Promise<Pick<BrokenLink, 'target' | 'formerTarget'> | undefined> {
  const target = targetOf(doc, destination);
  if (target === undefined || (await isPresent(tree, target))) return undefined;
  const linksBefore = await Promise.all(earlierPages.map(({ links }) => links()));
  const earlier = earlierPages.find((_, index) => linksBefore[index]?.has(destination));
  if (!earlier) return namesOneFile(destination) ? { target, formerTarget: undefined } : undefined;
  const formerTarget = targetOf(earlier.path, destination);
  if (formerTarget === undefined) return undefined;
  const held = await Promise.all(parentTrees.map((parent) => isPresent(parent, formerTarget)));
  return held.every(Boolean) ? { target, formerTarget } : undefined;
}

/** Tests whether a destination ends in the name of a file or folder that the change removes. Nothing if it removes none. */
async function goneNameTest({ files, tree }: Change): Promise<((destination: string) => boolean) | undefined> {
  const gone = files
    .filter(({ status }) => status === 'deleted' || status === 'renamed')
    .flatMap(({ earlier }) => earlier);
  const names = new Set<string>();
  for (const { path } of gone) {
    names.add(stemOf(path).replace(/^README$/, 'index')).add(stemOf(path));
    for (let folder = folderOf(path); folder !== '' && !(await tree.entry(folder)); folder = folderOf(folder)) {
      names.add(stemOf(folder));
    }
  }
  // An escape may hide the name from this rough reading, and ".." names a folder without its name.
  return names.size > 0
    ? (destination) =>
        /[%\\&]|\.\.\/?$/.test(destination) || names.has(stemOf(destination.replace(/\/?(?:[?#].*)?$/s, '')))
    : undefined;
}

function stemOf(path: string): string {
  return baseName(path).replace(/(?<=.)\.[^.]*$/s, '');
}

// In a replay, most pages are the same blob from one commit to the next.
const looseLinksByBlob = new Cache<Promise<ReadonlySet<string>>>(5000);

function looseLinksOf({ textOf }: Change, file: FileVersion): Promise<ReadonlySet<string>> {
  return looseLinksByBlob.get(file.oid) ?? looseLinksByBlob.set(file.oid, textOf(file).then(looseLinks));
}

function looseLinks(text = ''): Set<string> {
  const links = new Set<string>();
  for (const match of text.matchAll(LOOSE_LINK)) links.add(detached(match[1] ?? match[2] ?? match[3] ?? ''));
  return links;
}
