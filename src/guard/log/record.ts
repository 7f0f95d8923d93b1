import { join } from 'node:path';
import { appendRecord } from '../../external/json-lines.ts';
import { userStateFolder } from '../../external/user-folders.ts';
import { maskCredentials } from '../../model/secrets/credentials.ts';
import type { ToolAction } from '../../model/tool-call.ts';
import { plural } from '../../model/words.ts';

const LOG_VERSION = 1;

export const OUTCOMES = ['allowed', 'warned', 'refused', 'waived', 'failed', 'granted', 'check-failed'] as const;

/** One line of the log. It never holds what a file held, or what a command printed. */
export interface LogRecord {
  readonly version: number;
  readonly time: string;
  readonly outcome: (typeof OUTCOMES)[number];
  /** The top of the work tree. */
  readonly project?: string;
  /** The git folder that a clone's work trees share. */
  readonly repository?: string;
  readonly cwd?: string;
  readonly host?: string;
  /** Which registration the host called: "claude", or "claude --user". */
  readonly hook?: string;
  readonly session?: string;
  readonly subagent?: string;
  readonly call?: string;
  readonly tool?: string;
  /** A command, or a verb and a path: "edit src/a.ts". */
  readonly actions?: readonly string[];
  readonly rules?: readonly string[];
  readonly message?: string;
  /** A person's reason for a waiver. */
  readonly reason?: string;
}

export type Entry = Omit<LogRecord, 'version' | 'time'>;

// What hosts call a session and a call. Being random, each would be searched for every kind of token.
const HOST_ID = /^(?:[\da-f]{8}-[\da-f-]{27}|(?:toolu|call)_[A-Za-z\d]{24})$/;
const TEXT_LIMIT = 8192;
const LIST_LIMIT = 200;

export function logPath(env: NodeJS.ProcessEnv): string {
  return join(userStateFolder(env), 'guard.jsonl');
}

export function appendToLog(entry: Entry, env: NodeJS.ProcessEnv): void {
  const fields = Object.entries(entry).map(([key, value]) => [
    key,
    typeof value === 'string' ? safe(value) : value && shortened(value).map(safe),
  ]);
  const record = { version: LOG_VERSION, time: new Date().toISOString(), ...Object.fromEntries(fields) };
  appendRecord(logPath(env), record, { isPrivate: true });
}

function shortened(list: readonly string[]): readonly string[] {
  return list.length > LIST_LIMIT ? [...list.slice(0, LIST_LIMIT), `… and ${list.length - LIST_LIMIT} more`] : list;
}

/** Masked first: a token that is cut is no longer recognised. */
function safe(text: string): string {
  const masked = HOST_ID.test(text) ? text : maskCredentials(text);
  const excess = masked.length - TEXT_LIMIT;
  return excess > 0 ? `${masked.slice(0, TEXT_LIMIT)}… and ${plural(excess, 'more character')}` : masked;
}

export function describeAction(action: ToolAction): string {
  if (action.kind === 'shell') return action.command;
  if (action.kind === 'skill') return `skill ${action.name}`;
  if (action.kind === 'mcp') return `${action.tool} ${JSON.stringify(action.input, maskText)}`;
  return `${action.kind} ${action.path}`;
}

/** Before it is escaped, which would hide a secret that follows a line break or stands in quotes. */
function maskText(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? maskCredentials(value) : value;
}
