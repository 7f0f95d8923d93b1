import { isAbsolute, join } from 'node:path';

export function homeFolder(env: NodeJS.ProcessEnv): string {
  // Not imported, as each guard call would pay for loading it.
  return env.HOME || process.getBuiltinModule('node:os').homedir();
}

/** Holds the trust file and the user's own guard config. It is outside every project. */
export function userConfigFolder(env: NodeJS.ProcessEnv = process.env): string {
  return userFolder(env.XDG_CONFIG_HOME, '.config', env);
}

/** Holds what gates records for the user, such as the guard's log. */
export function userStateFolder(env: NodeJS.ProcessEnv = process.env): string {
  return userFolder(env.XDG_STATE_HOME, '.local/state', env);
}

// The XDG specification has a relative path ignored.
function userFolder(base: string | undefined, inHome: string, env: NodeJS.ProcessEnv): string {
  return join(base && isAbsolute(base) ? base : join(homeFolder(env), inHome), 'pure-gates');
}
