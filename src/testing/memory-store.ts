import { createHash } from 'node:crypto';
import type { Folder, ObjectReader } from '../git/objects.ts';
import { contentOf, isBinary, READ_LIMIT } from '../model/content.ts';
import type { Content, FileVersion } from '../model/subjects.ts';

/** A file in an example: its content, or an object for what content alone cannot say. */
export type FileSketch =
  | string
  | Uint8Array
  | { readonly link: string }
  | { readonly submodule: string }
  | { readonly content: string | Uint8Array; readonly isExecutable?: boolean; readonly size?: number };

/** Stands in for git's object store. */
export class MemoryStore implements ObjectReader {
  readonly #blobs = new Map<string, { bytes: Buffer; size: number }>();

  add(path: string, sketch: FileSketch): FileVersion {
    if (typeof sketch === 'string' || sketch instanceof Uint8Array) return this.add(path, { content: sketch });
    if ('link' in sketch) return { ...this.add(path, sketch.link), kind: 'symlink' };
    if ('submodule' in sketch) return { ...this.add(path, sketch.submodule), kind: 'submodule' };
    const bytes = Buffer.from(sketch.content);
    const { size = bytes.length, isExecutable = false } = sketch;
    const oid = createHash('sha1').update(`blob ${size}\0`).update(bytes).digest('hex');
    this.#blobs.set(oid, { bytes, size });
    return Object.freeze({ path, kind: 'file', isExecutable, oid });
  }

  async sizes(oids: readonly string[]): Promise<number[]> {
    return oids.map((oid) => this.#blob(oid).size);
  }

  async content(oid: string): Promise<Content> {
    const { bytes, size } = this.#blob(oid);
    if (size <= READ_LIMIT) return contentOf(bytes);
    return { content: isBinary(bytes) ? 'binary' : 'too-large', text: '', hasByteOrderMark: false };
  }

  async folder(oid: string): Promise<Folder> {
    throw new Error(`An example's trees are never stored, so there is no ${oid}.`);
  }

  #blob(oid: string): { bytes: Buffer; size: number } {
    const blob = this.#blobs.get(oid);
    if (!blob) throw new Error(`The example has no blob ${oid}.`);
    return blob;
  }
}
