/** For each kind of manifest: what it depends on, and which lockfiles record that. */
import { lazily } from '../lazily.ts';

type Table = Record<string, unknown>;

/** A package's name, and what is asked of it. */
export type Dependency = readonly [name: string, wanted: string];

export interface Edit {
  readonly kind: 'added' | 'altered' | 'removed';
  readonly name: string;
  readonly wanted: string;
}

export interface Ecosystem {
  /** By name: the command that brings it up to date. */
  readonly lockfiles: Readonly<Record<string, string>>;
  /** May throw, if the manifest does not parse. */
  dependenciesIn(manifest: string): Promise<Dependency[]> | Dependency[];
  /** The globs of the folders that a lockfile further up covers. `read` gives the files beside that lockfile. */
  members?(read: (name: string) => Promise<string | undefined>): Promise<string[]>;
  /** The lockfile needs no change for this edit. Without the function, every edit needs one. */
  isSettled?(edit: Edit, lockfile: string, manifest: string): boolean;
}

const PNPM_WORKSPACE = 'pnpm-workspace.yaml';

export const ECOSYSTEMS: Readonly<Record<string, Ecosystem>> = {
  'package.json': {
    lockfiles: {
      'pnpm-lock.yaml': 'pnpm install',
      'yarn.lock': 'yarn install',
      'bun.lock': 'bun install',
      'bun.lockb': 'bun install',
      'package-lock.json': 'npm install',
      'npm-shrinkwrap.json': 'npm install',
    },
    dependenciesIn: (text) => listed(JSON.parse(text), 'dependencies', 'devDependencies', 'optionalDependencies'),
    async members(read) {
      const pnpm = await read(PNPM_WORKSPACE);
      if (pnpm !== undefined) return texts(at(await parseYaml(pnpm), 'packages'));
      const workspaces = at(JSON.parse((await read('package.json')) ?? '{}'), 'workspaces');
      return texts(at(workspaces, 'packages') ?? workspaces);
    },
    isSettled: (edit, lockfile, manifest) =>
      lockfile.includes('# yarn lockfile v1') && suitsYarn1(edit, lockfile, manifest),
  },
  [PNPM_WORKSPACE]: {
    lockfiles: { 'pnpm-lock.yaml': 'pnpm install' },
    dependenciesIn: async (text) => listed(await parseYaml(text), 'catalog', 'catalogs.*', 'overrides'),
    // A catalog entry is locked only once a package uses it.
    isSettled: ({ kind, name }, lockfile) => kind === 'removed' || !lockfile.includes(name),
  },
  'Cargo.toml': {
    lockfiles: { 'Cargo.lock': 'cargo check' },
    async dependenciesIn(text) {
      const manifest = await parseToml(text);
      const tables = ['dependencies', 'dev-dependencies', 'build-dependencies'].flatMap((key) => [
        key,
        `target.*.${key}`,
      ]);
      return entriesAt(manifest, [...tables, 'workspace.dependencies']).map(([name, wanted]) => [
        String(at(wanted, 'package') ?? name),
        // Features and paths leave the lockfile as it is.
        typeof wanted === 'string'
          ? wanted
          : ['version', 'git', 'rev', 'tag', 'branch'].flatMap((key) => at(wanted, key) ?? []).join(' '),
      ]);
    },
    members: async (read) => texts(at(await parseToml((await read('Cargo.toml')) ?? ''), 'workspace', 'members')),
    // The locked version already is the one that is now asked for.
    isSettled({ kind, name, wanted }, lockfile) {
      const entry = `name = "${name}"\nversion = "${wanted.replace(/^[\^~=]/, '')}`;
      return kind === 'altered' && ['"', '.', '+'].some((end) => lockfile.includes(entry + end));
    },
  },
  'pyproject.toml': {
    lockfiles: { 'uv.lock': 'uv lock', 'poetry.lock': 'poetry lock', 'pdm.lock': 'pdm lock' },
    async dependenciesIn(text) {
      const manifest = await parseToml(text);
      const lists = [
        'project.dependencies',
        'project.optional-dependencies.*',
        'dependency-groups.*',
        'tool.uv.dev-dependencies',
        'tool.pdm.dev-dependencies.*',
      ];
      const requirements = lists.flatMap((path) => valuesAt(manifest, path)).flatMap(texts);
      return [
        ...requirements.map(
          (line): Dependency => [/^[\w.-]*/.exec(line)?.[0].toLowerCase() ?? '', line.replace(/\s/g, '').toLowerCase()],
        ),
        ...listed(
          manifest,
          'tool.poetry.dependencies',
          'tool.poetry.dev-dependencies',
          'tool.poetry.group.*.dependencies',
        ),
      ];
    },
    members: async (read) =>
      texts(at(await parseToml((await read('pyproject.toml')) ?? ''), 'tool', 'uv', 'workspace', 'members')),
  },
  Pipfile: {
    lockfiles: { 'Pipfile.lock': 'pipenv lock' },
    dependenciesIn: async (text) => listed(await parseToml(text), 'packages', 'dev-packages'),
  },
  'go.mod': {
    lockfiles: { 'go.sum': 'go mod tidy' },
    dependenciesIn(text) {
      const replaced = new Set(pairs(text, /^(?:replace |\t)(\S+) (?:v\S+ )?(=>)/gm).map(([name]) => name));
      const required = pairs(text.replace(/^exclude \([^)]*/gm, ''), /^(?:require |\t)(\S+) (v\S+)/gm);
      return required.filter(([name]) => !replaced.has(name));
    },
    isSettled: ({ kind, name, wanted }, lockfile) =>
      kind === 'removed' || lockfile.includes(`${name} ${wanted}/go.mod `),
  },
  Gemfile: {
    lockfiles: { 'Gemfile.lock': 'bundle install' },
    dependenciesIn: (text) =>
      pairs(text, /^[ \t]*gem[ (]+["']([^"'\n]+)["']((?:, *["'][^"'\n]*["']){0,9})/gm).map(([name, wanted]) => [
        name,
        wanted.replace(/["' ]/g, ''),
      ]),
  },
  'composer.json': {
    lockfiles: { 'composer.lock': 'composer update --minimal-changes' },
    dependenciesIn: (text) => listed(JSON.parse(text), 'require', 'require-dev'),
  },
  'pubspec.yaml': {
    lockfiles: { 'pubspec.lock': 'dart pub get' },
    dependenciesIn: async (text) => listed(await parseYaml(text), 'dependencies', 'dev_dependencies'),
  },
  'Chart.yaml': {
    lockfiles: { 'Chart.lock': 'helm dependency update' },
    dependenciesIn: async (text) =>
      valuesAt(await parseYaml(text), 'dependencies.*').map((chart) => [
        String(at(chart, 'name')),
        `${at(chart, 'version')} ${at(chart, 'repository')}`,
      ]),
  },
};

/** Yarn 1 lists each range that any package asks for, and leaves out the workspace's own packages. */
function suitsYarn1({ kind, name, wanted }: Edit, lockfile: string, manifest: string): boolean {
  if (kind === 'removed' || lockfile.includes(`${name}@${wanted}`)) return true;
  const isListed = ['\n', '"', ' '].some((before) => lockfile.includes(`${before}${name}@`));
  const sharesScope = name.startsWith('@') && String(JSON.parse(manifest).name).split('/')[0] === name.split('/')[0];
  return !isListed && (kind === 'altered' || sharesScope || wanted === '*');
}

const yaml = lazily(() => import('js-yaml'));
const toml = lazily(() => import('smol-toml'));

async function parseYaml(text: string): Promise<unknown> {
  // Aliases could stand for billions of values, and no manifest needs many.
  return (await yaml()).load(text, { maxAliases: 20 });
}

async function parseToml(text: string): Promise<unknown> {
  return (await toml()).parse(text);
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null;
}

function at(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (isTable(value) ? value[key] : undefined), data);
}

/** What a dotted path leads to. A `*` stands for every key. */
function valuesAt(data: unknown, path: string): unknown[] {
  const step = (values: unknown[], key: string): unknown[] =>
    values.filter(isTable).flatMap((table) => (key === '*' ? Object.values(table) : [table[key]]));
  return path.split('.').reduce(step, [data]);
}

function entriesAt(data: unknown, paths: readonly string[]): [string, unknown][] {
  return paths.flatMap((path) => valuesAt(data, path).filter(isTable).flatMap(Object.entries));
}

/** The dependencies in tables that map a name to what is wanted. */
function listed(data: unknown, ...paths: string[]): Dependency[] {
  return entriesAt(data, paths).map(([name, wanted]) => [
    name,
    typeof wanted === 'string' ? wanted : JSON.stringify(wanted),
  ]);
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

function pairs(text: string, pattern: RegExp): Dependency[] {
  return Array.from(text.matchAll(pattern), ([, name = '', wanted = '']) => [name, wanted]);
}
