/** Helpers for putting values into sentences and commands. */

export function plural(amount: number, noun: string, nouns = `${noun}s`): string {
  // toLocaleString would load locale data, which takes longer than most gates.
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${amount === 1 ? noun : nouns}`;
}

/** One word of a POSIX shell command, whatever the text holds. */
export function quote(text: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A path as an argument to git: never an option, and never a pattern that matches other files. */
export function pathArgument(path: string): string {
  if (/^:|[*?[\\]/.test(path)) return quote(`:(literal)${path}`);
  return quote(path.startsWith('-') ? `./${path}` : path);
}

/** Takes a file out of the commit and leaves it on disk. `git restore` would fail before the first commit. */
export function unstageCommand(path: string): string {
  return `git reset -q -- ${pathArgument(path)}`;
}

export function shortId(commit: string): string {
  return commit.slice(0, 10);
}

/** Spells out what a terminal would obey or hide: control characters, line breaks and text direction overrides. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what this looks for
  return text.replace(/[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, (character) => {
    const code = character.charCodeAt(0);
    return code <= 0xff ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16)}`;
  });
}

/** Characters as a reader counts them: an emoji, or a letter with its accents, is one. */
export function readerLength(text: string): number {
  // The segmenter is slow to start, and slower the longer the text. Latin letters and punctuation join nothing, and past
  // any sane limit, exactness is of no use.
  if (/^[ -~\u00a0-\u02ff\u2010-\u2027]*$/.test(text) || text.length > 4000) return text.length;
  return [...new Intl.Segmenter('en').segment(text)].length;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
