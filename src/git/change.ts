import type { Change } from '../model/subjects.ts';
import { type ObjectReader, sizeOf, textIfHeld } from './objects.ts';

/** Gives a change its two ways of reading, which is all of the object store that a gate can reach. */
export function changeOf(objects: ObjectReader, facts: Omit<Change, 'textOf' | 'sizeOf'>): Change {
  return { textOf: ({ oid }) => textIfHeld(objects, oid), sizeOf: ({ oid }) => sizeOf(objects, oid), ...facts };
}
