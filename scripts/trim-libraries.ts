import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'acorn';
import type { Plugin } from 'esbuild';

type Edit = (code: string) => string;

const UNUSED_MODULES = [
  // Its default loaders, which can execute a config. We pass our own.
  /cosmiconfig[\\/]dist[\\/]defaults\.js$/,
  // For cosmiconfig's search of the home folder.
  /[\\/]env-paths[\\/]index\.js$/,
  // Its stream interface.
  /conventional-commits-parser[\\/]dist[\\/]stream\.js$/,
];

/** If an upgrade makes one miss, the library is only slower. */
const REWRITES: readonly (readonly [file: RegExp, ...edits: Edit[]])[] = [
  // It wraps each of the module's hundred members in a getter.
  [
    /cosmiconfig[\\/]dist[\\/]util\.js$/,
    replacing(
      /__importStar\(require\("fs"\)\)/,
      '{ default: require("fs"), get promises() { return require("fs").promises; } }',
    ),
  ],
  // Only its search of the home folder needs it.
  [/cosmiconfig[\\/]dist[\\/]ExplorerBase\.js$/, replacing(/require\("os"\)/, '{}')],
  // Only an escape in $'…' needs it.
  [/unbash[\\/]dist[\\/]ansi-c\.js$/, replacing(/new TextDecoder\(.*\)/, '{ decode: (bytes) => $&.decode(bytes) }')],
  // Few runs have a glob to compile.
  [/picomatch[\\/]posix\.js$/, replacing(/require\('.\/lib\/picomatch'\)/, '(...args) => $&(...args)')],
  // A table whose values its compiler has already put in place.
  [/jsonc-parser[\\/].*scanner\.js$/, replacing(/^\(function \(CharacterCodes\) \{.*?^\}\).*?;$/ms, '')],
  [
    /js-yaml[\\/]dist[\\/]js-yaml\.mjs$/,
    // Node 20 gives each object that starts with a spread a shape of its own, which halves the parser's speed.
    replacing(/const state = \{(?=\s*\.\.\.)/g, '$& filename: "",'),
    withDroppableConstants,
  ],
];

/** Leaves out what our libraries would do as they load, and we never use. A hook pays for that on every commit. */
export const trimLibraries: Plugin = {
  name: 'trim-libraries',
  setup({ onLoad, onResolve }) {
    for (const filter of UNUSED_MODULES) onLoad({ filter }, () => ({ contents: 'export {};' }));
    for (const [filter, ...edits] of REWRITES) {
      onLoad({ filter }, ({ path }) => ({
        contents: edits.reduce((code, edit) => edit(code), readFileSync(path, 'utf8')),
      }));
    }
    // jsonc-parser fills tables of indents, which only its formatter needs.
    onResolve({ filter: /^\.\/string-intern$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, `${path}.js`),
      sideEffects: false,
    }));
  },
};

function replacing(from: RegExp, to: string): Edit {
  return (code) => code.replace(from, to);
}

/** Marks each value that a module builds as it loads, so that the bundler drops those that nothing uses. */
function withDroppableConstants(code: string): string {
  return parse(code, { ecmaVersion: 'latest', sourceType: 'module' })
    .body.flatMap((statement) => (statement.type === 'VariableDeclaration' ? statement.declarations : []))
    .flatMap(({ init }) => (init && init.type !== 'Literal' ? [init] : []))
    .reduceRight(
      (rest, { start, end }) =>
        `${rest.slice(0, start)}/* @__PURE__ */ (() => (${rest.slice(start, end)}))()${rest.slice(end)}`,
      code,
    );
}
