import type { Level, Problem } from './finding.ts';
import type { OptionSchemas, OptionValues } from './options.ts';
import type { Change, ContentKind, FileChange, FileFacts, Message, RefUpdate } from './subjects.ts';
import type { ToolCall } from './tool-call.ts';

export type Need = keyof FileFacts | 'author' | 'branch';

/** `commit` is a commit being made or checked, `push` and `replay` are commits that exist. */
export type Stage = 'commit' | 'push' | 'replay';

export type Problems = Iterable<Problem> | AsyncIterable<Problem> | Promise<Iterable<Problem>>;

type Intersection<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** What a file check is shown. */
export type FileWith<Needs extends Need> = FileChange & { readonly change: Change } & Intersection<
    FileFacts[Needs & keyof FileFacts]
  >;

/** One function for each subject that the gate judges. Its last argument is what `load` gave. */
export interface Checks<Needs extends Need, Options, Library> {
  message?(message: Message, options: Options, library: Library): Problems;
  /** Called for each file and link that the change adds or alters: not for deletions or submodules. */
  file?(file: FileWith<Needs>, options: Options, library: Library): Problems;
  change?(change: Change, options: Options, library: Library): Problems;
  refUpdate?(update: RefUpdate, options: Options, library: Library): Problems;
  toolCall?(call: ToolCall, options: Options, library: Library): Problems;
}

export interface Gate<Needs extends Need = Need, Schemas extends OptionSchemas = OptionSchemas, Library = unknown> {
  /** In kebab case. Also the name of its source file, its test and its heading in the docs. */
  readonly id: string;
  /** What it blocks, as a phrase, for `gates list`. */
  readonly summary?: string;
  /** Why the rule exists, in one sentence. Printed with each block. */
  readonly reason: string;
  /** The default is `error`. */
  readonly level?: Level;
  readonly needs?: readonly Needs[];
  /** The kinds of content that a file check with a need for text is shown. The default is `text` alone. */
  readonly reads?: readonly ContentKind[];
  /** The default is all of them. */
  readonly stages?: readonly Stage[];
  /** A message check that looks at the change's paths, and so takes `include` and `exclude`. */
  readonly seesPaths?: boolean;
  /** Does not judge the commits of the config's `exemptAuthors`. */
  readonly sparesExemptAuthors?: boolean;
  /** A `Gates-Skip` trailer does not lift it. */
  readonly takesLineWaiversOnly?: boolean;
  readonly options?: Schemas;
  /** Picks files for the file check by name and mode, before anything is read or loaded. */
  selects?(file: FileChange, options: OptionValues<Schemas>): boolean;
  /** Imports a heavy library, on first use. */
  load?(): Promise<Library>;
  readonly check: Checks<Needs, OptionValues<Schemas>, Library>;
}

/** Types a gate's checks by its `needs`, `options` and `load`. */
export function defineGate<
  const Needs extends Need = never,
  Schemas extends OptionSchemas = Record<never, never>,
  Library = undefined,
>(gate: Gate<Needs, Schemas, Library>): Gate {
  return gate as unknown as Gate;
}

export function seesPaths({ check, seesPaths }: Gate): boolean {
  return seesPaths ?? (check.file !== undefined || check.change !== undefined);
}

/** The level of a gate that a config sets with an object and no level. */
export function levelWhenOn({ level }: Gate): Level {
  return level === 'warn' ? 'warn' : 'error';
}

/** A gate as one config sets it. */
export interface ConfiguredGate {
  readonly gate: Gate;
  readonly level: Level;
  readonly reason: string;
  readonly waivable: boolean;
  /** Empty means every path. */
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly options: Readonly<Record<string, unknown>>;
}
