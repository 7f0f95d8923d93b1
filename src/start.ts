/** Starts the bundled program on Node, with the bytecode that was kept for it. */
import { loadBundle } from './bundles.ts';

loadBundle(import.meta.dirname, 'main.cjs');
