import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { writeBytecode } from '../src/setup/bytecode.ts';
import { configJsonSchema } from '../src/setup/json-schema.ts';
import { bundleLibrary, bundleProgram } from './bundle.ts';
import { licenceNotices } from './notices.ts';

rmSync('dist', { recursive: true, force: true });
const inputs = await Promise.all([
  bundleProgram(['src/start.ts', 'src/start-and-keep.ts', 'src/main.ts'], 'dist'),
  bundleLibrary({ index: 'src/index.ts', testing: 'src/testing/index.ts' }, 'dist/library'),
]);
const warning = writeBytecode(resolve('dist'));
if (warning) console.warn(warning);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(inputs.flat()));
writeFileSync('schema.json', `${JSON.stringify(configJsonSchema(), undefined, 2)}\n`);
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.types.json'], {
  stdio: 'inherit',
});
