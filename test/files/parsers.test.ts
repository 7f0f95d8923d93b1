// The parts of the syntax gates that we wrote, each against a parser that we did not.
import fc from 'fast-check';
import { CORE_SCHEMA, dump, loadAll, realMapTag } from 'js-yaml';
import { expect, test } from 'vitest';
import { STRICT_JSON } from '../../src/model/syntax/json.ts';
import { YAML } from '../../src/model/syntax/yaml.ts';
import { isSoundInPieces } from '../../src/model/syntax/yaml-pieces.ts';

function accepts(parse, text) {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}

const edits = (...insertions) =>
  fc.record({ at: fc.nat(), cut: fc.nat(3), insertion: fc.constantFrom('', ...insertions) });

function edited(text, { at, cut, insertion }) {
  const offset = at % (text.length + 1);
  return text.slice(0, offset) + insertion + text.slice(offset + cut);
}

test('strict JSON has a fault of syntax exactly when JSON.parse refuses it', () => {
  const property = fc.property(fc.json(), edits(...'",:{}[]\\/0-.e\t\n\f\u00a0', '//', '/**/'), (json, edit) => {
    const text = edited(json, edit);
    const faults = STRICT_JSON.faultsIn(text).filter(({ message }) => !message.includes('set twice'));
    expect(faults.length === 0).toBe(accepts(JSON.parse, text));
  });
  fc.assert(property, { numRuns: 2000 });
});

test('a duplicate key is found whatever the strings around it hold', () => {
  const text = fc.string({ unit: fc.constantFrom(...'":\\{a') }).map((value) => JSON.stringify(`k${value}`));
  fc.assert(
    fc.property(text, text, (key, value) => STRICT_JSON.faultsIn(`[${value},{${key}:${value},${key}:1}]`).length === 1),
  );
});

test('YAML passes with its brackets and quotes continued at any indentation', () => {
  const property = fc.property(fc.jsonValue(), fc.nat(6), (value, indent) => {
    const flow = JSON.stringify([value], null, 1).replace(/\n */g, `\n${' '.repeat(indent)}`);
    expect(YAML.faultsIn(`a:\n  - b: ${flow}\n    c: "one\n${' '.repeat(indent)}two"\n`)).toEqual([]);
  });
  fc.assert(property);
});

test('each version of a large YAML file, which is parsed entry by entry, gets the verdict of the whole', () => {
  const entry = (n) => [`k${n}`, { list: [n, 'x'], text: 'one\ntwo\n', map: { a: 'b c' } }];
  const entries = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)));
  const large = dump({ first: entries(120), second: { inner: entries(120) }, last: 1 }, { seqNoIndent: true });
  const insertions = [
    ...':-#&*|?\t\n ',
    '\nlast: 2\n',
    '\n  k1: 2\n',
    '\n    k1: 2\n',
    '\n---\n',
    '\n...\n',
    '\n- a\n',
    '\n a: 1\n',
    '\n  "k2": 2\n',
    '\n# note\n',
    '\n\n',
    '\r',
    '\n\u00a0a: 1\n',
  ];
  const verdicts = new Set();
  let lastSound = large;
  const property = fc.property(edits(...insertions), (edit) => {
    const text = edited(lastSound, edit);
    const isSound = accepts((whole) => loadAll(whole, { schema: CORE_SCHEMA.withTags(realMapTag) }), text);
    verdicts.add(isSound);
    expect(YAML.faultsIn(text).length === 0).toBe(isSound);
    if (isSound && !/^(?:---|\.\.\.)|[&*]/m.test(text)) lastSound = text;
  });
  expect(large.length).toBeGreaterThan(2 ** 14);
  fc.assert(property, { numRuns: 250 });
  expect(verdicts.size).toBe(2);
});

test('a version of a large YAML file has only its new entries parsed, and an old entry that comes twice is found', () => {
  const hash = `    integrity: ${'a'.repeat(100)}\n`;
  const entries = Array.from({ length: 2000 }, (_, n) => `  package-${n}:\n    version: ${n}\n${hash}`);
  const parsed = [];
  const parse = (piece) => {
    parsed.push(piece);
    return Object.keys(loadAll(piece)[0] ?? {});
  };
  const isSound = (version) => isSoundInPieces(`# A lockfile\npackages:\n${version.join('')}`, parse);
  expect(isSound(entries)).toBe(true);
  parsed.length = 0;

  const bumped = `  package-700:\n    version: next\n${hash}`;
  expect(isSound(entries.with(700, bumped).toSpliced(900, 300))).toBe(true);
  expect(isSound(entries.toSpliced(1500, 0, ...entries.slice(10, 20)))).toBe(false);
  expect(parsed).toEqual([bumped]);
});
