/** Starts the bundled program on Node, and at its end keeps the bytecode of every function that has been compiled. */
import { renameSync, writeFileSync } from 'node:fs';
import { bytecodePath, loadBundle, scripts } from './bundles.ts';

process.on('exit', () => {
  for (const [bundle, script] of scripts) {
    // A hook that starts meanwhile reads the whole of a file, or none of it.
    const draft = `${bytecodePath(bundle)}.${process.pid}`;
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, bytecodePath(bundle));
  }
});

loadBundle(import.meta.dirname, 'main.cjs');
