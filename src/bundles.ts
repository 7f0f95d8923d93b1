import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

/** Bytecode is good for one build of V8. Under any other there is no such file, and Node compiles as it goes. */
export function bytecodePath(bundle: string): string {
  return `${bundle}.${process.version}-${process.platform}-${process.arch}.v8`;
}

export function compileBundle(bundle: string, cachedData?: Buffer): Script {
  // Bundles are in ASCII, and this is the quickest way to read one.
  const code = readFileSync(bundle).toString('latin1');
  const source = `(function (exports, require, module, __filename, __dirname) {${code}\n})`;
  return new Script(source, { filename: bundle, cachedData });
}

const loaded = new Map<string, { exports: unknown }>();

/** By path, each bundle that has been loaded. */
export const scripts = new Map<string, Script>();

/** Node's `require`, but for the bytecode: compiling is most of what a hook would otherwise spend. */
export function loadBundle(folder: string, name: string): unknown {
  let module = loaded.get(name);
  if (!module) {
    module = { exports: {} };
    loaded.set(name, module);
    const bundle = `${folder}/${name}`;
    const bytecode = bytecodePath(bundle);
    const script = compileBundle(bundle, existsSync(bytecode) ? readFileSync(bytecode) : undefined);
    scripts.set(bundle, script);
    const load = (id: string): unknown =>
      id.startsWith('./') ? loadBundle(folder, id.slice(2)) : process.getBuiltinModule(id);
    script.runInThisContext()(module.exports, load, module, bundle, folder);
  }
  return module.exports;
}
