import { execSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { rehearse } from '../src/setup/rehearsal.ts';

// Fetched only by this script, so nothing else in the project needs Bun.
const BUN = 'bun@1.5.0';
const PROFILES = 'build/profiles';

const OPTIONS = [
  '--compile',
  '--bytecode',
  '--minify',
  // A hook is over before optimised code pays for itself. A long run lowers this again.
  '--compile-jit-policy=100',
  // It runs in users' repositories, where these files are not meant for it. A bunfig.toml can preload code.
  '--no-compile-autoload-dotenv',
  '--no-compile-autoload-bunfig',
  '--outfile=build/gates',
];

function compile(...more: string[]): void {
  // The input is the bundle that Node runs, so both builds are the same program.
  execSync(`npm exec --yes --package=${BUN} -- bun build dist/main.cjs ${[...OPTIONS, ...more].join(' ')}`, {
    stdio: 'inherit',
  });
}

// The first executable records what code ordinary work runs. The second has that code together, on fewer pages.
compile();
const profiles: string[] = [];
mkdirSync(PROFILES, { recursive: true });
rehearse([resolve('build/gates')], () => {
  const profile = `${PROFILES}/${profiles.length}`;
  profiles.push(profile);
  return { BUN_BYTECODE_ORDER_OUT: resolve(profile) };
});
compile(`--bytecode-order=${profiles.join(',')}`);
rmSync(PROFILES, { recursive: true });
copyFileSync('dist/THIRD-PARTY-NOTICES.txt', 'build/THIRD-PARTY-NOTICES.txt');
