import * as v from 'valibot';
import { allPathsOf } from '../files/earlier.ts';
import { nearest } from '../nearest.ts';
import { globList, nonEmptyText } from '../options.ts';
import { matchesAny } from '../paths.ts';
import { findSecrets } from '../secrets/index.ts';
import type { Message } from '../subjects.ts';

/** The allowed scopes, each with the globs of its paths. A scope with no globs fits any change. */
export type Scopes = Readonly<Record<string, readonly string[]>>;

export const scopesSchema = v.union(
  [v.array(nonEmptyText), v.record(nonEmptyText, globList)],
  'must be a list of scopes, or an object that gives each scope its globs',
);

export interface ScopeFault {
  readonly message: string;
  /** The scope to write in its place, if one can be told. */
  readonly better: string | undefined;
}

export async function faultOfScope(
  scope: string,
  setting: readonly string[] | Scopes,
  message: Message,
): Promise<ScopeFault | undefined> {
  const globsByScope = (Array.isArray(setting) ? {} : setting) as Scopes;
  const allowed: readonly string[] = Array.isArray(setting) ? setting : Object.keys(setting);
  if (scope === '') return { message: 'One of the scopes is empty.', better: '' };
  if (allowed.length === 0) {
    if (scope === scope.toLowerCase()) return undefined;
    // In lower case, a secret would no longer be recognised and masked.
    const better = findSecrets(scope).length > 0 ? undefined : scope.toLowerCase();
    return { message: `The scope "${scope}" is not in lower case.`, better };
  }
  if (!allowed.includes(scope) && !allowed.includes('*')) {
    return { message: `The scope "${scope}" is not one of ${allowed.join(', ')}.`, better: nearest(scope, allowed) };
  }

  const globs = (Object.hasOwn(globsByScope, scope) && globsByScope[scope]) || [];
  if (globs.length === 0) return undefined;
  const { files } = await message.readChange();
  const paths = files.flatMap(allPathsOf);
  const isTouched = (name: string): boolean => paths.some(matchesAny(globsByScope[name] ?? []));
  if (paths.length === 0 || isTouched(scope) || (await message.isAmending?.())) return undefined;
  return {
    message: `The scope "${scope}" stands for ${globs.join(', ')}, which this change does not touch.`,
    better: allowed.find(isTouched) ?? '',
  };
}
