import { existsSync } from 'node:fs';
import { TOOL_CALL_GATES } from '../../gates/tool-call/index.ts';
import { isRecord } from '../config/formats.ts';
import { configureGate } from '../config/gate-settings.ts';
import { validateForGuard } from '../config/guard-schema.ts';
import type { GuardSettings } from '../config/sections/guard.ts';
import { findConfigOnDisk } from '../config/source.ts';
import { userConfigFolder } from '../external/user-folders.ts';
import { messageOf } from '../model/error.ts';
import type { Policy } from './judge-request.ts';
import type { Project } from './project.ts';

type Data = Readonly<Record<string, unknown>>;

/** What one config says of the guard. */
export interface Layer {
  /** The settings of the guard's gates, as written. */
  readonly gates: Data;
  readonly guard: Partial<GuardSettings>;
  /** Why the config is broken, if it is. */
  readonly fault?: string;
}

export interface Settings {
  readonly project: Project;
  readonly userLayer: Layer;
  readonly projectLayer: Layer;
  /** The project's `guard` section, laid over the user's. */
  readonly guard: Partial<GuardSettings>;
}

export const NO_SETTINGS: Layer = { gates: {}, guard: {} };

export async function loadSettings(project: Project, env: NodeJS.ProcessEnv): Promise<Settings> {
  const [userLayer, projectLayer] = await Promise.all([
    readLayer(userConfigFolder(env), "The user's own config is broken"),
    readLayer(project.root, "The project's config is broken"),
  ]);
  return { project, userLayer, projectLayer, guard: { ...userLayer.guard, ...projectLayer.guard } };
}

/** A slip elsewhere in a config is reported, but does not cost the team the rules that it wrote for the guard. */
async function readLayer(folder: string, whenBroken: string): Promise<Layer> {
  let layer = NO_SETTINGS;
  try {
    const source = existsSync(folder) ? await findConfigOnDisk(folder) : undefined;
    if (!source) return layer;
    layer = guardPartOf(source.data, source.label);
    if ('extends' in source.data) {
      const { withPresets } = await import('../config/presets.ts');
      layer = guardPartOf(await withPresets(source, folder), source.label);
    }
    validateForGuard(source.data, source.label);
    return layer;
  } catch (error) {
    return { ...layer, fault: `${whenBroken}: ${messageOf(error)}` };
  }
}

function guardPartOf(data: { gates?: unknown; guard?: unknown }, label: string): Layer {
  const written = Object.entries(isRecord(data.gates) ? data.gates : {});
  const gates = Object.fromEntries(written.filter(([id]) => TOOL_CALL_GATES.some((gate) => gate.id === id)));
  if (Object.keys(gates).length === 0 && data.guard === undefined) return NO_SETTINGS;
  return { gates, guard: validateForGuard({ gates, guard: data.guard }, label).guard ?? {} };
}

export function faultsOf({ userLayer, projectLayer }: Settings): string[] {
  return [projectLayer.fault, userLayer.fault].filter((fault) => fault !== undefined);
}

export function setsRules({ gates, guard }: Layer): boolean {
  return Object.keys(gates).length > 0 || guard.preset !== undefined;
}

/**
 * Until the project's settings are trusted, a call must pass under the user's too, so that the project can add and
 * cannot loosen. A broken config loosens nothing either.
 */
export function policyOf({ userLayer, projectLayer, guard }: Settings, isTrusted: boolean): Policy {
  const standsAlone = isTrusted && !projectLayer.fault;
  const sets = [
    ...(setsRules(projectLayer) ? [overlay(userLayer.gates, projectLayer.gates)] : []),
    ...(setsRules(projectLayer) && standsAlone ? [] : [userLayer.gates]),
    ...(userLayer.fault ? [{}] : []),
  ];
  return {
    gateSets: sets.map((set) => {
      const gates = Object.keys(set).length > 0 ? validateForGuard({ gates: set }, 'The config').gates : undefined;
      return TOOL_CALL_GATES.map((gate) => configureGate(gate, gates?.[gate.id]));
    }),
    isStrict: guard.preset === 'strict' || (!standsAlone && userLayer.guard.preset === 'strict'),
  };
}

/** As with presets, a level keeps the options under it, and options turn a gate on. */
function overlay(under: Data, over: Data): Data {
  const asObject = (setting: unknown): Data => (isRecord(setting) ? setting : setting ? { level: setting } : {});
  const laid = Object.entries(over).map(([id, setting]) => {
    const { level, ...options } = asObject(under[id]);
    return [id, join(level === 'warn' ? { level, ...options } : options, asObject(setting))];
  });
  return { ...under, ...Object.fromEntries(laid) };
}

/** Unlike a preset's, the user's lists are added to: trusting a project's one rule must not drop all of one's own. */
function join(under: unknown, over: unknown): unknown {
  if (Array.isArray(under) && Array.isArray(over)) return [...under, ...over];
  if (!isRecord(under) || !isRecord(over)) return over;
  return {
    ...under,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, join(under[key], value)])),
  };
}

/** The trust file and the hash are loaded only for a project that sets rules. */
export async function areRulesTrusted(settings: Settings, env: NodeJS.ProcessEnv): Promise<boolean> {
  if (!setsRules(settings.projectLayer)) return false;
  const { isApproved, rulesTrustItem } = await import('./approval.ts');
  return isApproved(settings, rulesTrustItem(settings), env);
}
