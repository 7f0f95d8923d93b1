import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';

/** What is at a path, be it a link. */
export function entryAt(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

/** True also for a link that leads nowhere. */
export function isTaken(path: string): boolean {
  return entryAt(path) !== undefined;
}

/** The bytes as they are, byte order mark and all. Empty for what is no file. */
export function textOf(path: string): string {
  return isFile(path) ? readFileSync(path, 'utf8') : '';
}

export function isRunnable(path: string): boolean {
  return permits(path, constants.X_OK) && isFile(path);
}

/** `access` is one of the `constants` for it, such as `W_OK`. */
export function permits(path: string, access: number): boolean {
  try {
    accessSync(path, access);
    return true;
  } catch {
    return false;
  }
}

export function namesIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder).sort() : [];
}

/** Replaces a link, where a plain write would go through it. */
export function put(path: string, text: string, { isExecutable = false } = {}): void {
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  writeFileSync(path, text, { mode: isExecutable ? 0o777 : 0o666 });
}

/** Whether `path` is `folder` or lies below it. Links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function withForwardSlashes(path: string): string {
  return process.platform === 'win32' ? path.replaceAll('\\', '/') : path;
}

export function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
