import { addedText } from '../model/added-text.ts';
import { linesOf } from '../model/lines.ts';
import type { Change, Content, FileChange, FileFacts } from '../model/subjects.ts';
import { type ActiveGate, DEPTHS } from './roster.ts';

type KnownFacts = Partial<FileFacts['size'] & FileFacts['addedText'] & FileFacts['addedLines']>;

type ShownFile = FileChange & KnownFacts & { readonly change: Change };

/** Which gates are to see a file, and what must be read for them. */
export interface Plan {
  readonly file: FileChange;
  readonly gates: readonly ActiveGate[];
  readonly depth: number;
  /** The file's own, and then those to compare it with. */
  readonly oids: readonly string[];
}

export function planFor(file: FileChange, all: readonly ActiveGate[]): Plan {
  const gates = all.filter((active) => active.selects(file));
  const depth = gates.reduce((deepest, active) => Math.max(deepest, active.depth), 0);
  const oids = depth >= DEPTHS.size ? [file.oid] : [];
  if (depth >= DEPTHS.addedText && !isUnchanged(file)) {
    for (const { kind, oid } of file.earlier) if (kind !== 'submodule') oids.push(oid);
  }
  return { file, gates, depth, oids };
}

/** `contents` are those of the plan's ids, or none where no text is needed. */
export function showFile(
  { file, depth }: Plan,
  change: Change,
  size: number | undefined,
  contents: readonly Content[],
): ShownFile {
  const { path, kind, isExecutable, oid, status, earlier } = file;
  const stored = contents[0];
  const added = stored && depth >= DEPTHS.addedText ? addedTextOf(file, stored, contents.slice(1)) : undefined;
  // Every key is spelt out, so that all files have one shape. Gates read objects of many shapes at half the speed.
  return {
    path,
    kind,
    isExecutable,
    oid,
    status,
    earlier,
    change,
    size,
    content: stored && kind === 'symlink' ? 'link' : stored?.content,
    text: stored?.text,
    hasByteOrderMark: stored?.hasByteOrderMark,
    addedText: added,
    addedLines: added && depth >= DEPTHS.addedLines ? [...linesOf(added)] : undefined,
  };
}

function addedTextOf(file: FileChange, { text }: Content, before: readonly Content[]): KnownFacts['addedText'] {
  if (isUnchanged(file)) return [];
  const earlierTexts = before.map((version) => version.text);
  return addedText(text, earlierTexts);
}

function isUnchanged(file: FileChange): boolean {
  return file.earlier.some(({ oid }) => oid === file.oid);
}
