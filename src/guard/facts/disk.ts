import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats, statSync } from 'node:fs';
import { posix } from 'node:path';
import { MIB } from '../../model/size.ts';
import { portable } from '../shell/folders.ts';

export interface WorkTree {
  readonly root: string;
  readonly gitDir: string;
  /** The git folder that it shares with the main work tree, if it is a linked one. */
  readonly commonDir?: string;
  readonly branch?: string;
}

// As on Linux.
const LINK_LIMIT = 40;

/** Reads the disk for one tool call, and asks nothing twice. Paths are absolute, with forward slashes. */
export class Disk {
  readonly stats = remembered((path): Stats | undefined => lstatSync(path, { throwIfNoEntry: false }));
  readonly list = remembered((folder) => (existsSync(folder) ? readdirSync(folder) : undefined));
  readonly text = remembered((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MIB ? readFileSync(path, 'utf8') : undefined;
  });

  /** From the files in `.git`, as starting git would double the cost of a call. */
  readonly workTreeAround = remembered((start): WorkTree | undefined => {
    for (let root = this.resolve(start); ; root = posix.dirname(root)) {
      if (this.stats(posix.join(root, '.git'))) return this.#workTreeAt(root);
      if (posix.dirname(root) === root) return undefined;
    }
  });

  /** Resolves `..` and links as the system would, and goes on past what does not exist yet. */
  resolve(path: string, followsLastLink = true): string {
    const pending = path.split('/').reverse();
    let names = [pending.pop() ?? ''];
    let [existing, links] = [1, 0];
    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      if (name === '..' && names.length > 1) existing = Math.min(existing, --names.length);
      if (name === '' || name === '.' || name === '..') continue;
      names.push(name);
      const here = names.length === existing + 1 ? names.join('/') : undefined;
      // Under /dev and /proc, links lead to this process's own streams, not to the agent's.
      const stats = here && !/^\/(?:dev|proc)\//.test(here) ? this.stats(here) : undefined;
      if (!here || !stats) continue;
      if (stats.isSymbolicLink() && (followsLastLink || pending.length > 0) && links++ < LINK_LIMIT) {
        const target = portable(readlinkSync(here)).split('/');
        names = /^(?:[A-Z]:)?$/.test(target[0] ?? '') ? target.splice(0, 1) : names.slice(0, -1);
        pending.push(...target.reverse());
      }
      existing = names.length;
    }
    return names.length === 1 ? `${names[0]}/` : names.join('/');
  }

  /** The roots of the work trees that are linked to the same repository. */
  linkedTo({ gitDir, commonDir = gitDir }: WorkTree): string[] {
    return (this.list(`${commonDir}/worktrees`) ?? []).flatMap((name) => {
      const dotGit = this.#pathIn(`${commonDir}/worktrees/${name}`, 'gitdir');
      return dotGit ? [posix.dirname(dotGit)] : [];
    });
  }

  #workTreeAt(root: string): WorkTree {
    const gitDir = this.#pathIn(root, '.git') ?? posix.join(root, '.git');
    const branch = /^ref: refs\/heads\/(.+)/.exec(this.text(`${gitDir}/HEAD`) ?? '')?.[1];
    // A repository that keeps its refs in a reftable has this stand-in for a HEAD.
    return {
      root,
      gitDir,
      commonDir: this.#pathIn(gitDir, 'commondir'),
      branch: branch === '.invalid' ? undefined : branch,
    };
  }

  /** Git's pointer files hold one path, which may be relative: "gitdir: ../.git/worktrees/a". See gitrepository-layout. */
  #pathIn(folder: string, name: string): string | undefined {
    const written = this.text(`${folder}/${name}`)
      ?.replace(/^gitdir: /, '')
      .trim();
    if (!written) return undefined;
    const path = portable(written);
    return this.resolve(/^(?:[A-Z]:)?\//.test(path) ? path : `${folder}/${path}`);
  }
}

/** What cannot be read, for want of permission or because it is not there, counts as absent. */
function remembered<Value>(read: (path: string) => Value): (path: string) => Value | undefined {
  const known = new Map<string, Value | undefined>();
  return (path) => {
    if (!known.has(path)) {
      try {
        known.set(path, read(path));
      } catch {
        known.set(path, undefined);
      }
    }
    return known.get(path);
  };
}
