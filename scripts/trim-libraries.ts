import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'esbuild';

const UNUSED_MODULES = [
  // Its default loaders, which can execute a config. We pass our own.
  /cosmiconfig[\\/]dist[\\/]defaults\.js$/,
  // For cosmiconfig's search of the home folder.
  /[\\/]env-paths[\\/]index\.js$/,
  // Its stream interface.
  /conventional-commits-parser[\\/]dist[\\/]stream\.js$/,
];

/** If an upgrade makes one miss, the library is only slower. */
const REWRITES: readonly (readonly [file: RegExp, ...edits: (readonly [from: RegExp, to: string])[]])[] = [
  // It wraps each of the module's hundred members in a getter.
  [
    /cosmiconfig[\\/]dist[\\/]util\.js$/,
    [
      /__importStar\(require\("fs"\)\)/,
      '{ default: require("fs"), get promises() { return require("fs").promises; } }',
    ],
  ],
  [
    /js-yaml[\\/]dist[\\/]js-yaml\.mjs$/,
    // Its schemas and its writer's patterns can then be dropped where only its parser is used.
    [/^(?:var|const) \w+ = (?=new (?:RegExp|Schema)\(|define\w+Tag\(|\w+\.withTags\()/gm, '$&/* @__PURE__ */ '],
    // Node 20 gives each object that starts with a spread a shape of its own, which halves the parser's speed.
    [/const state = \{(?=\s*\.\.\.)/g, '$& filename: "",'],
  ],
];

/** Leaves out what our libraries would do as they load, and we never use. A hook pays for that on every commit. */
export const trimLibraries: Plugin = {
  name: 'trim-libraries',
  setup({ onLoad, onResolve }) {
    for (const filter of UNUSED_MODULES) onLoad({ filter }, () => ({ contents: 'export {};' }));
    for (const [filter, ...edits] of REWRITES) {
      onLoad({ filter }, ({ path }) => ({
        contents: edits.reduce((code, [from, to]) => code.replace(from, to), readFileSync(path, 'utf8')),
      }));
    }
    // jsonc-parser fills tables of indents, which only its formatter needs.
    onResolve({ filter: /^\.\/string-intern$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, `${path}.js`),
      sideEffects: false,
    }));
  },
};
