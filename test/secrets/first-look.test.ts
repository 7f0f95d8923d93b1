// The quick looks that most text gets, each against the plain search that it stands in for.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addedText } from '../../src/model/added-text.ts';
import { longWords } from '../../src/model/secrets/long-words.ts';
import { mayAddSecret, newSecrets } from '../../src/model/secrets/new-secrets.ts';
import { alnum, armoured, pemKey, randomBytes, SHAPES, wrapped } from './samples.ts';

test('striding finds the long words that a pattern finds', () => {
  const run = fc.string({ unit: fc.constantFrom(...'aaaaaaaazAZ09+_~./-'), maxLength: 45, size: 'max' });
  const gap = fc.constantFrom(...' \n,:@[`{é😀', '\x7f', '');
  const property = fc.property(fc.array(fc.tuple(run, gap)), (parts) => {
    const text = parts.flat().join('');
    const expected = [...text.matchAll(/[\w+./~-]{20,}/g)]
      .filter(([word]) => /\d|(?:[A-Z].*){4}/.test(word))
      .map(({ index, 0: word }) => ({ start: index, end: index + word.length }));
    expect(longWords(text)).toEqual(expected);
  });
  fc.assert(property, { numRuns: 500 });
});

const bareKey = () => wrapped(`MIIEvQIBADANBgkqhkiG9w0BAQEFAAS${randomBytes(600).toString('base64')}`, 64);

const SECRETS = [
  ...SHAPES.map(({ make }) => () => {
    const [start, rest, label = ''] = make();
    return label.replace(/ (?=\S*$)/, '\n') + start + rest;
  }),
  ...Array(15).fill([
    pemKey,
    bareKey,
    () => wrapped(Buffer.from(pemKey()).toString('base64'), 76),
    () => armoured('PRIVATE KEY', bareKey()).replaceAll('\n', '\\n" +\n  "'),
    () => `postgres://app:${alnum(12)}@db.acme.io/app`,
    () => `app:${alnum(12)}@tcp(db.acme.io:3306)/app`,
    () => `jdbc:oracle:thin:app/${alnum(12)}@//db.acme.io:1521/app`,
    () => `"Server=db.acme.io;Database=app;" +\n"Password=${alnum(12)};"`,
  ]),
].flat();

test('the first look misses no secret that the full search reports, whichever of its lines are new', () => {
  const filler = 'an ordinary line\n'.repeat(200);
  let reported = 0;
  const property = fc.property(fc.constantFrom(...SECRETS), fc.array(fc.boolean(), { minLength: 1 }), (make, isNew) => {
    const lines = make().split('\n');
    const others = make().split('\n');
    const before = lines.map((line, index) => (isNew[index % isNew.length] ? others[index] : line));
    const [text, earlier] = [lines, before].map((version) => `${filler}${version.join('\n')}\n${filler}`);
    const added = addedText(text, [earlier]);
    if (newSecrets(text, added, [earlier]).length === 0) return;
    reported += 1;
    expect(mayAddSecret(text, added), lines.join('\n')).toBe(true);
  });
  fc.assert(property, { numRuns: 1000 });
  expect(reported).toBeGreaterThan(400);
});

test('a hash beside an old secret gets no more than the first look', () => {
  const earlier = `url = postgres://app:${alnum(12)}@db.acme.io/app\n`;
  const text = `${earlier}integrity: sha512-${randomBytes(64).toString('base64')}\n`;
  expect(mayAddSecret(text, addedText(text, [earlier]))).toBe(false);
});
