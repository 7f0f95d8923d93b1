import { posix } from 'node:path';
import { homeFolder, userConfigFolder, userStateFolder } from '../../external/user-folders.ts';
import { baseName } from '../../model/paths.ts';
import { HOME_CREDENTIALS, HOME_GUARD_FILES, PROJECT_GUARD_FILES } from '../../model/tool-call/protected-paths.ts';
import type { Location, ToolRequest, Zone } from '../../model/tool-call.ts';
import { portable } from '../shell/folders.ts';
import { credentialByName, isPublicPart } from './credential-names.ts';
import { Disk } from './disk.ts';

/** Where the hosts' agents keep notes and plans, from the home folder. Gemini's `tmp/bin` holds programs. */
const HOST_NOTES =
  /^(?:\.claude\/(?:plans|todos|tasks|agent-memory|projects\/[^/]+\/memory)|\.codex\/(?:plans|memories)|\.gemini\/(?:tmp(?!\/bin(?:\/|$))|GEMINI\.md)|\.cursor\/(?:plans|projects)|\.copilot\/session-state|\.local\/share\/opencode\/plans)(?:\/|$)/;

const HOST_FOLDER = /^\.(?:claude|codex|gemini|cursor|copilot|opencode)$/;

const DEVICE = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|(?:fd|tcp|udp)\/.*)$|^\/proc\/self\/fd\//;

/** Says where a path lies, for one project and one user. */
export class Places {
  readonly disk = new Disk();
  readonly home: string;
  readonly root: string;
  readonly temporaryFolder: string;
  /** The root, and the work trees that are linked to it. The innermost comes first. */
  readonly #roots: readonly string[];
  readonly #temporaryFolders: readonly string[];
  /** Folders that a variable or a link has moved, each with its usual path from the home folder. */
  readonly #moved: readonly (readonly [string, string])[];
  /** The main work tree, whose `.git` a linked one shares. */
  readonly #mainRoot: string | undefined;

  constructor({ cwd, projectFolder }: ToolRequest, env: NodeJS.ProcessEnv) {
    const real = (path: string): string => this.disk.resolve(portable(path));
    const start = real(projectFolder || cwd);
    const tree = this.disk.workTreeAround(start);
    this.home = real(homeFolder(env));
    // A repository of dotfiles does not make the whole home folder the project.
    this.root = tree && tree.root !== this.home ? tree.root : start;
    this.#roots = [this.root, ...(tree ? this.disk.linkedTo(tree) : [])].sort((a, b) => b.length - a.length);
    this.#mainRoot = tree?.commonDir && posix.dirname(tree.commonDir);
    this.temporaryFolder = real(env.TMPDIR || env.TEMP || env.TMP || '/tmp');
    this.#temporaryFolders = [this.temporaryFolder, ...['/tmp', '/var/tmp', '/dev/shm'].map(real)];
    this.#moved = movedFolders(env, this.home).map(([folder, usual]) => [real(folder), usual]);
  }

  /** With `followsLastLink` false, a link is itself the thing meant, as for `rm`. */
  locate(written: string, followsLastLink = true): Location {
    const path = this.disk.resolve(written, followsLastLink);
    const spellings = [...new Set([path, posix.normalize(written).replace(/(?<=.)\/$/, '')])];
    const projectPaths = spellings.flatMap((spelling) => this.#fromRoot(spelling) ?? []);
    const homePaths = spellings.flatMap((spelling) => this.#fromHome(spelling) ?? []);
    const stats = this.disk.stats(path);
    const credential = credentialAt(spellings, homePaths);
    const shared = this.#mainRoot && within(this.#mainRoot, path);
    const inHome = within(this.home, path);
    return {
      path,
      label: this.#fromRoot(path) || (inHome === undefined ? path : `~/${inHome}`),
      projectPaths,
      zone: this.#zoneOf(path),
      exists: stats !== undefined,
      holds: this.#heldBy(path),
      // A folder called `.env` is a Python environment.
      credential: credential === 'env file' && (written.endsWith('/') || stats?.isDirectory()) ? undefined : credential,
      guardPart: guardPartAt(
        shared ? [...projectPaths, shared] : projectPaths,
        homePaths,
        (inner) => this.disk.stats(`${path}/${inner}`) !== undefined,
      ),
    };
  }

  #fromRoot(path: string): string | undefined {
    const root = this.#roots.find((candidate) => within(candidate, path) !== undefined);
    return root && within(root, path);
  }

  #fromHome(path: string): string | undefined {
    const [folder, usual] = this.#moved.find(([moved]) => within(moved, path) !== undefined) ?? [this.home, ''];
    const below = within(folder, path);
    return below === undefined ? undefined : [usual, below].filter(Boolean).join('/');
  }

  #zoneOf(path: string): Zone {
    if (DEVICE.test(path)) return 'device';
    if (this.#fromRoot(path) !== undefined) return 'project';
    if (HOST_NOTES.test(this.#fromHome(path) ?? '')) return 'notes';
    const temporary = this.#temporaryFolders.find((folder) => within(folder, path) !== undefined);
    // The home folder may lie in the temporary one, or the other way round. The inner one counts.
    const isInHome = within(this.home, path) !== undefined && this.home.length > (temporary?.length ?? 0);
    return temporary && !isInHome ? 'temporary' : 'outside';
  }

  #heldBy(path: string): Location['holds'] {
    if (within(path, this.home) !== undefined) return 'the home folder';
    if (this.#roots.some((root) => within(path, root) !== undefined)) return 'the project';
    if (this.#temporaryFolders.includes(path)) return 'the temporary folder';
    const isHistory = /^\.git(?:\/(?:objects(?:\/pack)?|refs(?:\/heads)?|logs))?$/i.test(this.#fromRoot(path) ?? '');
    return isHistory ? "the project's history" : undefined;
  }
}

/** For a path on another machine, or in a folder that is not known: only its name says anything. */
export function locateByName(path: string, zone: Zone): Location {
  return { path, label: path, projectPaths: [], zone, exists: false, credential: credentialByName(path) };
}

/** The path from a folder to what lies in it: empty for the folder itself, and nothing for what lies elsewhere. */
export function within(folder: string, path: string): string | undefined {
  const prefix = folder.endsWith('/') ? folder : `${folder}/`;
  const start = `${path}/`.slice(0, prefix.length);
  const isSame = process.platform === 'linux' ? start === prefix : start.toLowerCase() === prefix.toLowerCase();
  return isSame ? path.slice(prefix.length) : undefined;
}

function movedFolders(env: NodeJS.ProcessEnv, home: string): [string, string][] {
  const folders: [string | undefined, string][] = [
    [userConfigFolder(env), '.config/pure-gates'],
    [userStateFolder(env), '.local/state/pure-gates'],
    [env.CLAUDE_CONFIG_DIR || `${home}/.claude`, '.claude'],
    [env.CODEX_HOME, '.codex'],
    [env.COPILOT_HOME, '.copilot'],
    [env.GEMINI_CLI_HOME && `${env.GEMINI_CLI_HOME}/.gemini`, '.gemini'],
    [env.GNUPGHOME, '.gnupg'],
    [env.XDG_CONFIG_HOME, '.config'],
    [env.XDG_DATA_HOME && `${env.XDG_DATA_HOME}/opencode`, '.local/share/opencode'],
  ];
  return folders.filter((entry): entry is [string, string] => Boolean(entry[0]));
}

function isListed(list: readonly string[], path: string): boolean {
  const lower = path.toLowerCase();
  return list.some((entry) => (entry.endsWith('/') ? `${lower}/`.startsWith(entry.toLowerCase()) : lower === entry));
}

function credentialAt(spellings: readonly string[], homePaths: readonly string[]): Location['credential'] {
  const isInStore = homePaths.some((path) => isListed(HOME_CREDENTIALS, path) && !isPublicPart(path));
  return isInStore ? 'key store' : spellings.map(credentialByName).find(Boolean);
}

function guardPartAt(
  projectPaths: readonly string[],
  homePaths: readonly string[],
  holds: (inner: string) => boolean,
): Location['guardPart'] {
  const pairs = [
    ...projectPaths.map((path) => ({ path: path.toLowerCase(), list: PROJECT_GUARD_FILES })),
    ...homePaths.map((path) => ({ path: path.toLowerCase(), list: HOME_GUARD_FILES })),
  ].filter(({ path }) => !baseName(path).endsWith('.sample'));
  const isInstalledCode = projectPaths.some((path) => /(?:^|\/)node_modules\/pure-gates(?:\/|$)/.test(path));
  if (isInstalledCode || pairs.some(({ path, list }) => isListed(list, path))) return 'file';
  // Packages are installed again after a clean-up, and the loss of `.git` is a matter of its own.
  const holdsOne = ({ path, list }: (typeof pairs)[number]): boolean =>
    !/^(?:node_modules(?:\/\.bin)?|\.git)$/.test(path) &&
    list.some(
      (entry) => entry.startsWith(`${path}/`) && (HOST_FOLDER.test(path) || holds(entry.slice(path.length + 1))),
    );
  return pairs.some(holdsOne) ? 'folder' : undefined;
}
