import { Cache } from '../model/cache.ts';
import { lazily } from '../model/lazily.ts';
import { baseName, folderOf, joinPath } from '../model/paths.ts';
import type { FileChange, FileVersion, Tree, TreeEntry } from '../model/subjects.ts';
import { type Folder, type ObjectReader, textIfHeld } from './objects.ts';

type NameTest = (name: string) => boolean;

/** By path: the entry that is put there, or none for a removal. A path may be removed and then put. */
type Edit = readonly [path: string, entry: TreeEntry | undefined];

const NO_ENTRIES: Folder = new Map();
const UNWRITTEN = 'unwritten:';

// Most folders are the same from one commit to the next, so a search of each is kept by its id.
const searches = new WeakMap<NameTest, Cache<Promise<readonly FileVersion[]>>>();

/** A stored tree with changes laid over it. That is how the index is read: `git write-tree` would write. */
export class ObjectTree implements Tree {
  readonly #objects: ObjectReader;
  readonly #base: string | undefined;
  readonly #changes: readonly FileChange[];
  readonly #unwritten = new Map<string, () => Promise<Folder>>();
  readonly #listed = new Map<string, Promise<Folder>>();

  constructor(objects: ObjectReader, base: string | undefined, changes: readonly FileChange[] = []) {
    this.#objects = objects;
    this.#base = base;
    this.#changes = changes;
  }

  list(folder: string): Promise<Folder> {
    let entries = this.#listed.get(folder);
    if (!entries) {
      entries =
        folder === ''
          ? this.#edited(this.#base, editsOf(this.#changes))
          : this.entry(folder).then((entry) => this.#open(entry?.kind === 'folder' ? entry.oid : undefined));
      this.#listed.set(folder, entries);
    }
    return entries;
  }

  async entry(path: string): Promise<TreeEntry | undefined> {
    return (await this.list(folderOf(path))).get(baseName(path));
  }

  async text(path: string): Promise<string | undefined> {
    const entry = await this.entry(path);
    return entry?.kind === 'file' ? textIfHeld(this.#objects, entry.oid) : undefined;
  }

  async find(isWanted: NameTest): Promise<readonly FileVersion[]> {
    return this.#search(await this.list(''), isWanted);
  }

  #open(oid: string | undefined): Promise<Folder> {
    if (oid === undefined) return Promise.resolve(NO_ENTRIES);
    return this.#unwritten.get(oid)?.() ?? this.#objects.folder(oid);
  }

  async #edited(oid: string | undefined, edits: readonly Edit[]): Promise<Folder> {
    const before = await this.#open(oid);
    if (edits.length === 0) return before;
    const entries = new Map(before);
    const below = new Map<string, Edit[]>();
    for (const [path, entry] of edits) {
      const slash = path.indexOf('/');
      if (slash !== -1) {
        const name = path.slice(0, slash);
        const group = below.get(name) ?? [];
        group.push([path.slice(slash + 1), entry]);
        below.set(name, group);
      } else if (entry) entries.set(path, entry);
      else entries.delete(path);
    }
    const editFolder = async ([name, group]: [string, Edit[]]): Promise<void> => {
      const stored = before.get(name);
      const open = lazily(() => this.#edited(stored?.kind === 'folder' ? stored.oid : undefined, group));
      // Only a folder that might be left empty has to be read now.
      if (group.some(([, entry]) => entry) || (await open()).size > 0) {
        const id = UNWRITTEN + this.#unwritten.size;
        this.#unwritten.set(id, open);
        entries.set(name, { kind: 'folder', isExecutable: false, oid: id });
      } else if (entries.get(name)?.kind === 'folder') entries.delete(name);
    };
    await Promise.all(Array.from(below, editFolder));
    return entries;
  }

  async #search(folder: Folder, isWanted: NameTest): Promise<readonly FileVersion[]> {
    const here: FileVersion[] = [];
    const below: Promise<FileVersion[]>[] = [];
    for (const [name, { kind, isExecutable, oid }] of folder) {
      if (kind === 'folder') {
        const prefixed = (file: FileVersion): FileVersion => ({ ...file, path: joinPath(name, file.path) });
        below.push(this.#searchBelow(oid, isWanted).then((files) => files.map(prefixed)));
      } else if (isWanted(name)) here.push({ path: name, kind, isExecutable, oid });
    }
    return [here, ...(await Promise.all(below))].flat();
  }

  #searchBelow(oid: string, isWanted: NameTest): Promise<readonly FileVersion[]> {
    const search = async (): Promise<readonly FileVersion[]> => this.#search(await this.#open(oid), isWanted);
    if (oid.startsWith(UNWRITTEN)) return search();
    const kept = searches.get(isWanted) ?? new Cache(20_000);
    searches.set(isWanted, kept);
    return kept.get(oid) ?? kept.set(oid, search());
  }
}

function editsOf(changes: readonly FileChange[]): Edit[] {
  const removals = changes.flatMap(({ earlier }) => earlier.map(({ path }): Edit => [path, undefined]));
  const additions = changes
    .filter(({ status }) => status !== 'deleted')
    .map(({ path, kind, isExecutable, oid }): Edit => [path, { kind, isExecutable, oid }]);
  return [...removals, ...additions];
}
