import type { GitCommand, ToolCall } from '../../model/tool-call.ts';
import { type ShellCommand, texts } from '../shell/command.ts';
import { portable } from '../shell/folders.ts';
import { isGitBuiltin, readGitLine } from '../shell/git-line.ts';
import type { Surroundings } from '../shell/output.ts';
import { readCommands } from '../shell/read.ts';
import { concealedAmong, isHandedOn } from './concealment.ts';
import { dataLossOf } from './databases.ts';
import { deploymentsAmong } from './deployments.ts';
import { disclosuresAmong } from './disclosures.ts';
import { fileEffects, testedForAbsence } from './file-effects.ts';
import type { Files } from './files.ts';
import { gitAliases, readGit } from './git.ts';
import { memoriesOf } from './memories.ts';
import type { Places } from './places.ts';
import { mayChangeMore } from './read-only.ts';

export interface ShellFacts extends Pick<ToolCall, 'commands' | 'git' | 'dataLosses' | 'deployments' | 'disclosures'> {
  readonly mayChangeMore: boolean;
}

export interface Setting {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly places: Places;
  /** What the script does to files is added to these. */
  readonly files: Files;
}

export async function readShell(script: string, dialect: string | undefined, setting: Setting): Promise<ShellFacts> {
  const { cwd, env, places, files } = setting;
  const surroundings = surroundingsOf(setting);
  let commands = readCommands(script, dialect, surroundings);
  const aliases = commands.some(mayBeGitAlias) && places.disk.stats(cwd) ? await gitAliases(cwd, env) : undefined;
  if (aliases?.size) commands = readCommands(script, dialect, { ...surroundings, gitAliases: aliases });

  const concealed = concealedAmong(commands);
  const git: GitCommand[] = [];
  const madeOnlyIfAbsent = new Set<string | undefined>();
  for (const command of commands) {
    const isConcealed = concealed.has(command);
    madeOnlyIfAbsent.add(testedForAbsence(command));
    for (const effect of fileEffects(command, (word) => files.isFolder(word, command))) {
      const replacesNothing = effect.verb === 'write' && madeOnlyIfAbsent.has(effect.word.text);
      files.add(replacesNothing ? { ...effect, verb: 'append' } : effect, command, isConcealed);
    }
    const facts = command.program === 'git' ? readGit(command, places, aliases) : undefined;
    if (!facts) continue;
    git.push(facts.git);
    for (const effect of facts.effects) files.add(effect, { ...command, cwd: facts.cwd }, isConcealed);
  }
  return {
    commands: commands.map(({ program, args }) => ({ program, args: texts(args) })),
    git,
    dataLosses: commands.flatMap((command) => dataLossOf(command) ?? []),
    deployments: deploymentsAmong(commands, memoriesOf(places, env)),
    disclosures: disclosuresAmong(commands, (command) => !concealed.has(command) && !isHandedOn(command)),
    mayChangeMore: commands.some(mayChangeMore),
  };
}

function mayBeGitAlias({ program, args }: ShellCommand): boolean {
  const name = program === 'git' ? readGitLine(args).name : '';
  return name !== '' && !isGitBuiltin(name);
}

function surroundingsOf({ cwd, env, places }: Setting): Surroundings {
  const { home, temporaryFolder, disk } = places;
  const variables: Record<string, string> = { TMPDIR: temporaryFolder, TEMP: temporaryFolder };
  for (const name of Object.keys(env)) variables[name] = folderIn(env, name) ?? `$${name}`;
  variables.HOME = home;
  return { cwd, temporaryFolder, workTreeAround: disk.workTreeAround, variables };
}

/** Only folders are taken from the environment: any other value may be a secret, and would end up in a message. */
function folderIn(env: NodeJS.ProcessEnv, name: string): string | undefined {
  if (name !== 'USER' && !/DIR|HOME|ROOT|PATH|TE?MP|CONFIG|DATA/.test(name.toUpperCase())) return undefined;
  const value = env[name] ?? '';
  return name === 'USER' || /^(?:\/|[A-Z]:\\)/.test(value) ? portable(value) : undefined;
}
