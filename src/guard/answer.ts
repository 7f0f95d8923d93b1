import { prepareForText } from '../engine/runtime.ts';
import { messageOf } from '../model/error.ts';
import { PROBE_VARIABLE } from '../setup/hooks.ts';
import { beforeCall } from './before-call.ts';
import type { Host, HostEvent, HostId } from './hosts/host.ts';
import { HOSTS, senderOf } from './hosts/index.ts';
import { parsePayload } from './hosts/payload.ts';
import { judgeRequest } from './judge-request.ts';
import { type Caller, keepingState, type Occasion, record } from './occasion.ts';
import { faultsOf, loadSettings, policyOf } from './policy.ts';
import { projectAround } from './project.ts';
import { noteCall } from './state.ts';
import { failureText } from './wording.ts';

export interface Registration {
  readonly host: HostId;
  readonly isUsers: boolean;
}

export interface Answer {
  /** For standard output. */
  readonly reply: object | undefined;
  /** For standard error, which no host shows to the model on a pass. */
  readonly remarks: readonly string[];
}

export const PROBE_ANSWER = 'The guard answers.';

/** Never throws: most hosts run the call when its hook crashes, so what cannot be judged is refused. */
export async function answer(read: () => string, registration: Registration, env: NodeJS.ProcessEnv): Promise<Answer> {
  const remarks: string[] = [];
  const hook = `${registration.host}${registration.isUsers ? ' --user' : ''}`;
  let host = HOSTS[registration.host];
  let known: Caller & Partial<Occasion> = { host: host.id, hook, env, remarks };
  try {
    const text = read();
    prepareForText(text.length);
    const payload = parsePayload(text);
    host = senderOf(payload, registration.host);
    const event = host.read(payload, env);
    known = { ...known, host: host.id, event };
    const settings = await loadSettings(projectAround(event.request.projectFolder ?? event.request.cwd), env);
    const occasion = { ...known, event, settings };
    known = occasion;
    return { reply: await replyTo(occasion, host), remarks };
  } catch (error) {
    if (known.event && known.event.moment !== 'before') {
      return { reply: undefined, remarks: [...remarks, `The guard could not run: ${messageOf(error)}`] };
    }
    record(known, { outcome: 'refused', message: messageOf(error) });
    return { reply: host.deny(failureText(error)), remarks };
  }
}

async function replyTo(occasion: Occasion, host: Host): Promise<object | undefined> {
  const { event, settings, env, remarks } = occasion;
  if (env[PROBE_VARIABLE]) {
    // `gates doctor` is calling. It leaves no trace, and the answer is a refusal, so the variable is no bypass.
    await judgeRequest(event.request, policyOf(settings, false), env);
    return host.deny(PROBE_ANSWER);
  }
  keepingState(occasion, () => noteCall(settings.project, host.id, env));
  remarks.push(...faultsOf(settings).map((fault) => `${fault} The built-in rules still hold.`));
  if (event.moment === 'before') {
    const refusal = await beforeCall(occasion);
    return refusal ? host.deny(refusal) : host.pass;
  }
  if (event.hasFailed) await recordFailure(occasion);
  if (!mayCheck(event, occasion)) return undefined;
  const news = await (await import('./after/index.ts')).newsFor(occasion);
  if (!news) return undefined;
  return event.moment === 'stop' ? host.sendBack(news) : host.tell(news);
}

async function recordFailure(occasion: Occasion): Promise<void> {
  const { event, settings, env } = occasion;
  const { isMutating } = await judgeRequest(event.request, policyOf(settings, false), env);
  if (isMutating) record(occasion, { outcome: 'failed' });
}

function mayCheck({ moment, hasFailed }: HostEvent, { settings: { guard } }: Occasion): boolean {
  if (moment === 'stop') return Boolean(guard.beforeStop ?? guard.afterPush);
  return moment === 'after' && !hasFailed && Boolean(guard.afterEdit ?? guard.afterPush);
}
