import type { ToolAction, ToolCall, ToolRequest } from '../../model/tool-call.ts';
import { portable } from '../shell/folders.ts';
import type { Effect, IsFolder } from './file-effects.ts';
import { Files } from './files.ts';
import type { McpFacts } from './mcp.ts';
import { Places } from './places.ts';
import type { ShellFacts } from './shell-facts.ts';

export interface Gathered {
  readonly call: ToolCall;
  readonly isMutating: boolean;
}

/** All that the gates need to know of a request. It reads the disk, and writes and runs nothing of the request's. */
export async function gatherFacts(request: ToolRequest, isStrict: boolean, env: NodeJS.ProcessEnv): Promise<Gathered> {
  const places = new Places(request, env);
  const files = new Files(places);
  const cwd = places.disk.resolve(portable(request.cwd));
  const tools: McpFacts[] = [];
  for (const action of request.actions) {
    if (action.kind === 'mcp') tools.push((await import('./mcp.ts')).readMcp(action.tool, action.input));
  }
  const actions = [...request.actions, ...tools.flatMap((tool) => tool.actions)];

  const here = { cwd, cwdIfCdFails: undefined, machine: 'local' } as const;
  const scripts: ShellFacts[] = [];
  for (const action of actions) {
    for (const effect of effectsOf(action, places.home, (word) => files.isFolder(word, here))) files.add(effect, here);
    if (action.kind !== 'shell') continue;
    const { readShell } = await import('./shell-facts.ts');
    scripts.push(await readShell(action.command, action.dialect, { cwd, env, places, files }));
  }

  const call: ToolCall = {
    actions,
    subagent: request.subagent,
    isStrict,
    root: places.root,
    home: places.home,
    commands: scripts.flatMap(({ commands }) => commands),
    git: scripts.flatMap(({ git }) => git),
    files: files.accesses,
    dataLosses: [
      ...scripts.flatMap(({ dataLosses }) => dataLosses),
      ...tools.flatMap(({ dataLoss }) => dataLoss ?? []),
    ],
    deployments: [
      ...scripts.flatMap(({ deployments }) => deployments),
      ...tools.flatMap(({ deployment }) => deployment ?? []),
    ],
    disclosures: scripts.flatMap(({ disclosures }) => disclosures),
  };
  const isMutating =
    scripts.some(({ mayChangeMore }) => mayChangeMore) ||
    tools.some((tool) => tool.isMutating) ||
    call.git.some(({ changesState }) => changesState) ||
    call.files.some(({ verb, zone }) => verb !== 'read' && zone !== 'device');
  return { call, isMutating };
}

function effectsOf(action: ToolAction, home: string, isFolder: IsFolder): Effect[] {
  if (!('path' in action)) return [];
  // A file tool's path is no shell word: a `$` that starts it is part of a name.
  const text = action.path.replace(/^~(?=[/\\]|$)/, () => home).replace(/^(?=\$)/, './');
  if (action.kind !== 'search')
    return [{ verb: action.kind, word: { text }, isRecursive: action.kind === 'delete' && isFolder({ text }) }];
  const glob = action.glob?.startsWith('!') ? undefined : action.glob?.replace(/^(?:\*\*\/)+/, '');
  const matched = glob ? [{ text: `${text || '.'}/${glob}`, isPattern: true }] : [];
  return [{ text }, ...matched].map((word) => ({ verb: 'read', word }));
}
