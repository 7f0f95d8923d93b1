import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bytecodePath, compileBundle } from '../../src/bundles.ts';
import { CHECKOUT, gatedProject, Project } from '../support/project.ts';

test("V8 accepts the build's bytecode", () => {
  const bundle = join(CHECKOUT, 'dist/commands-run.cjs');
  expect(compileBundle(bundle, readFileSync(bytecodePath(bundle))).cachedDataRejected).toBe(false);
});

test('the program runs the same when its bytecode is of no use', () => {
  const project = new Project();
  for (const folder of ['bin', 'dist']) cpSync(join(CHECKOUT, folder), join(project.root, folder), { recursive: true });
  writeFileSync(bytecodePath(join(project.root, 'dist/commands-check-message.cjs')), 'made by another V8');

  const { status, stdout } = project.run([process.execPath, 'bin/gates.js', 'check-message'], { input: 'wip' });

  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining('[message-format]') });
});

test('install makes the bytecode for a Node that the package has none for, once', () => {
  const project = gatedProject();
  const copy = join(project.home, 'package');
  for (const folder of ['bin', 'dist']) {
    cpSync(join(CHECKOUT, folder), join(copy, folder), { recursive: true, filter: (path) => !path.endsWith('.v8') });
  }
  const install = () => project.run([process.execPath, join(copy, 'bin/gates.js'), 'install']).output;

  expect(install()).toContain(`Wrote bytecode for Node ${process.version} in ${join(copy, 'dist')}`);
  for (const name of ['commands-run', 'engine-push', 'commands-guard', 'guard-facts-shell-facts']) {
    const bundle = join(copy, `dist/${name}.cjs`);
    expect(compileBundle(bundle, readFileSync(bytecodePath(bundle))).cachedDataRejected).toBe(false);
  }
  expect(install()).not.toContain('bytecode');
});
