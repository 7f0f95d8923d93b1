import { join, relative, resolve, sep } from 'node:path';
import { homeFolder, userConfigFolder } from '../../external/user-folders.ts';
import { HOOKS_FOLDER } from '../../setup/hooks.ts';

/** Where the guard is registered: in a project's settings, which are committed, or in the user's own. */
export interface Scope {
  readonly isUsers: boolean;
  /** The project's root, or the home folder. */
  readonly root: string;
  /** Holds the launcher, and the list of what was added. */
  readonly ownFolder: string;
  readonly env: NodeJS.ProcessEnv;
}

export const PROJECT_FOLDER = `${HOOKS_FOLDER}/guard`;

export function projectScope(root: string, env: NodeJS.ProcessEnv): Scope {
  return { isUsers: false, root, ownFolder: join(root, PROJECT_FOLDER), env };
}

export function userScope(env: NodeJS.ProcessEnv): Scope {
  return { isUsers: true, root: homeFolder(env), ownFolder: join(userConfigFolder(env), 'guard'), env };
}

/** A host's folder in this scope. `moved` is where a variable has put the user's. */
export function hostFolder({ isUsers, root }: Scope, name: string, moved: string | undefined): string {
  return isUsers && moved ? resolve(moved) : join(root, name);
}

/** As output and the list of additions name a file: the same on every machine, for a project. */
export function labelOf({ isUsers, root }: Scope, path: string): string {
  return isUsers ? path : relative(root, path).replaceAll(sep, '/');
}
