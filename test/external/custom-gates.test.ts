import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { defineGate } from '../../src/index.ts';
import { assertPure, runGate } from '../../src/testing/index.ts';
import { findings, scratchFolders, teamProject, withHooks } from './support.ts';

const custom = (text, settings = {}, files = {}) =>
  teamProject(
    { customGates: { ours: { module: 'checks/ours.js', ...settings } } },
    { 'checks/ours.js': text, ...files },
  );

const gate = (body, imports = '') => `import { defineGate } from 'pure-gates';\n${imports}
export default defineGate({ id: 'ours', reason: 'Ours.', ${body} });\n`;

const onChange = (statements, imports?) => gate(`check: { async *change(change) { ${statements} } }`, imports);

function failure(project) {
  const { status, stderr } = project.stage({ 'a.txt': 'a\n' }).gates(['check']);
  expect(status, stderr).toBe(2);
  expect(scratchFolders(project)).toEqual([]);
  return stderr;
}

const LARGE_FILE = `import { byteSize, defineGate, formatSize, quote } from 'pure-gates';

export default defineGate({
  id: 'large-file',
  needs: ['size'],
  reason: 'Every clone carries a committed file forever, even after it is deleted.',
  options: { maxSize: byteSize('1 MiB') },
  check: {
    *file({ path, size }, { maxSize }) {
      if (size <= maxSize) return;
      yield {
        message: \`\${formatSize(size)} is over the limit of \${formatSize(maxSize)}\`,
        fix: \`git restore --staged \${quote(path)}, or track it with Git LFS\`,
      };
    },
  },
});
`;

describe('a custom gate', () => {
  test('takes options and the settings of every gate, with no pure-gates installed', () => {
    const project = custom(LARGE_FILE, { options: { maxSize: '1 KiB' }, level: 'warn', exclude: ['assets'] });
    project.stage({ 'a b.txt': 'x'.repeat(2048), 'assets/b.txt': 'x'.repeat(2048), 'c.txt': '' });
    expect(findings(project, ['check', '--only', 'ours'])).toMatchObject([
      { gate: 'ours', level: 'warn', path: 'a b.txt', message: '2 KiB is over the limit of 1 KiB' },
    ]);
    expect(project.gates(['list']).stdout).toMatch(/^ours +warn +Every clone carries/m);
    expect(project.gates(['explain', 'ours']).stdout).toContain('maxSize: "1 KiB"');
    expect(project.gates(['check', '--timings']).stdout).toMatch(/ ms {2}ours$/m);
    expect(scratchFolders(project)).toEqual([]);
  });

  test('sees added lines of the files that it selects, and is waived by a comment, in the hook and in replay', () => {
    const body = `needs: ['addedLines'], selects: ({ path }) => path.endsWith('.txt'), load: () => import('./word.js'),
      check: { file: ({ addedLines }, _, { word }) =>
        addedLines.filter(({ text }) => text.includes(word)).map(({ line }) => ({ line, message: 'No.', fix: 'Go.' })) }`;
    const project = custom(gate(body), {}, { 'checks/word.js': 'export const word = "TODO";', 'a.txt': 'TODO old\n' });
    project.stage({ 'a.txt': 'TODO old\nTODO new\nTODO # gates:allow ours it is planned\n', 'b.md': 'TODO\n' });
    expect(findings(project)).toMatchObject([{ path: 'a.txt', line: 2 }]);
    const commit = project.save();
    expect(findings(project, ['replay', 'HEAD~..HEAD'])).toMatchObject([{ commit, path: 'a.txt', line: 2 }]);
  });

  test('reads trees and earlier versions through its parent', () => {
    const reads = `const { tree, parentTrees: [parent], files: [file] } = change;
      const seen = [await tree.text('d/a.txt'), await parent.text('d/a.txt'), await change.textOf(file.earlier[0]),
        await change.sizeOf(file), (await tree.entry('d')).kind, await tree.entry('none'), [...(await tree.list('d')).keys()],
        (await tree.find((name) => name.endsWith('.txt'))).map(({ path }) => path)];
      yield { message: seen.map(String).join(' '), fix: '' };`;
    const project = custom(onChange(reads), {}, { 'd/a.txt': 'old' }).stage({ 'd/a.txt': 'newer' });
    expect(findings(project)[0].message).toBe('newer old old 5 folder undefined a.txt d/a.txt');
  });

  test('judges messages and pushes in the hooks', () => {
    const body = `needs: ['author'], check: {
      async *message({ subject, readChange }) { if (subject.includes('wip')) yield { message: 'By ' + (await readChange()).author.name, fix: '' }; },
      *refUpdate({ ref }) { yield { message: 'Not ' + ref, fix: '' }; } }`;
    const project = withHooks(custom(gate(body)));
    expect(project.commit('feat: wip').output).toContain('By Dev  [ours]');
    expect(project.commit('feat: done')).toMatchObject({ status: 0, output: '' });
    expect(project.sh('git init -q --bare ../remote; git push ../remote main').output).toContain('Not refs/heads/main');
  });

  test('may be CommonJS, import JSON and an installed package, and print', () => {
    const text = `const { defineGate } = require('pure-gates');
      const word = require('@acme/words') + require('./more');
      module.exports = defineGate({ id: 'ours', reason: 'Ours.', check: { *change() {
        console.log('noise'); yield { message: word, fix: '' }; } } });`;
    const project = custom(text, {}, { 'checks/more.json': '"c"' }).write({
      'node_modules/@acme/words/index.js': 'module.exports = require("inner") + "b";',
      'node_modules/inner/index.js': 'module.exports = "a";',
    });
    expect(findings(project)).toMatchObject([{ message: 'abc' }]);
  });

  test('may be TypeScript where Node runs that, and is told so elsewhere', () => {
    const files = { 'ours.ts': onChange(`const message: string = 'Typed.'; yield { message, fix: '' };`) };
    const { output } = custom('', { module: 'ours.ts' }, files).gates(['check']);
    expect(output).toContain(process.features.typescript ? 'Typed.' : 'TypeScript needs Node 22.18 or later');
  });

  test('inherits no variable', () => {
    const project = custom(onChange(`yield { message: String(process.env.HOME), fix: '' };`));
    expect(findings(project)[0].message).toBe('undefined');
  });
});

describe('a custom gate that is not pure', () => {
  const IMPORTS = `import fs, { writeFileSync } from 'node:fs'; import { rm } from 'node:fs/promises';
    import { spawnSync } from 'node:child_process'; import { Worker } from 'node:worker_threads';`;

  test.each([
    ['writes', 'writeFileSync(FILE, "x");', 'write'],
    ['swallows the refusal', 'try { writeFileSync(FILE, "x"); } catch {}', 'write'],
    ['swallows a rejection', 'await rm(FILE).catch(() => {});', 'write'],
    ['ignores a callback', 'try { fs.appendFile(FILE, "x", () => {}); } catch {}', 'write'],
    ['opens a stream', 'fs.createWriteStream(FILE).on("error", () => {}).end("x");', 'write'],
    ['runs a program', 'try { spawnSync("touch", [FILE]); } catch {}', 'start a program'],
    ['starts a thread', 'try { new Worker("", { eval: true }); } catch {}', 'start a thread'],
    ['reads the work tree', 'fs.readFileSync(FILE);', 'read'],
  ])('fails when it %s', async (_, statements, attempt) => {
    const imports = `${IMPORTS}\nconst FILE = fs.readFileSync(new URL('./target', import.meta.url), 'utf8');`;
    const project = custom(onChange(statements, imports));
    project.stage({ 'checks/target': `${project.root}/a.txt`, 'a.txt': 'a\n' }).gates(['trust', '--yes']);
    const { status, stderr } = await assertPure([project.root], () => project.gates(['check']));
    expect([status, stderr]).toEqual([2, expect.stringMatching(`gate ours could not run: it tried to ${attempt}`)]);
  });

  test('fails when it opens a connection', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => server.close());
    await once(server, 'listening');
    const attempt = `try { net.connect(${server.address().port}, '127.0.0.1'); } catch {}`;
    expect(failure(custom(onChange(attempt, 'import net from "node:net";')))).toContain('tried to open a connection');
  });
});

describe('a custom gate that is broken', () => {
  test.each([
    ['throws', onChange('throw new Error("oops");'), 'could not run: oops (checks/ours.js:3).'],
    ['exits', onChange('process.exit(0);'), 'its process ended with exit status 0'],
    ['yields text', onChange('yield "bad";'), 'must be an object with a message and a fix'],
    ['returns nothing', gate('check: { change() {} }'), 'must yield its problems'],
    ['misspells a subject', gate('check: { *files() {} }'), 'Did you mean "file"?'],
    ['misspells a need', gate('needs: ["txt"], check: { *file() {} }'), 'Did you mean "text"?'],
    ['has no default export', 'export const a = 1;', 'export default defineGate'],
    ['imports a package that is not installed', 'import "left-out";', "Cannot find package 'left-out'"],
    ['does not parse', 'export default {', 'could not run: Unexpected end of input'],
    [
      'imports by a computed name',
      onChange('await import("." + "/hidden.js");'),
      "Cannot find module 'checks/hidden.js'",
    ],
  ])('blocks when it %s', (_, text, cause) => {
    expect(failure(custom(text, {}, { 'checks/hidden.js': '' }))).toContain(cause);
  });

  test('is stopped when it never ends', () => {
    expect(failure(custom(onChange('for (;;);'), { timeout: 1 }))).toContain('no answer in its "timeout" of 1 second');
  });

  test('blocks on an option that it does not have, yet lets other gates be run and listed', () => {
    const project = custom(LARGE_FILE, { options: { maxsize: 1 } });
    expect(failure(project)).toContain('in its options, "maxsize" is not a known key. Did you mean "maxSize"?');
    expect(project.gates(['check', '--only', 'secret']).status).toBe(0);
    expect(project.gates(['list']).stdout).toContain('(not loaded)');
  });
});

test('the tester takes a check that is an async function, as the hooks do', async () => {
  const gate = defineGate({
    id: 'no-wip',
    reason: 'Unfinished work stays on a branch.',
    check: { message: async ({ subject }) => [{ message: `It says ${subject}.`, fix: 'Finish it.' }] },
  });
  expect((await runGate(gate, { message: 'wip' })).findings).toMatchObject([{ message: 'It says wip.' }]);
});
