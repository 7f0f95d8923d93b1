import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRawDiff } from '../../src/git/diff.ts';
import { Inbox } from '../../src/git/inbox.ts';

test('a raw diff gives back any path, even one that looks like a record', () => {
  const path = fc.oneof(
    fc.string({ unit: 'grapheme', minLength: 1 }),
    fc.constantFrom(':100644 100644 a b M', 'a\nb', ' '),
  );
  const record = fc.record({ letter: fc.constantFrom('A', 'M', 'T', 'D', 'R087'), from: path, to: path });
  const statuses = { A: 'added', M: 'modified', T: 'modified', D: 'deleted', R087: 'renamed' };
  fc.assert(
    fc.property(fc.array(record), (records) => {
      const raw = records.map(
        ({ letter, from, to }) => `:100644 100755 old new ${letter}\0${letter === 'R087' ? `${from}\0` : ''}${to}\0`,
      );

      expect(parseRawDiff(raw.join(''))).toMatchObject(
        records.map(({ letter, from, to }) => ({
          path: to,
          status: statuses[letter],
          oid: letter === 'D' ? 'old' : 'new',
          earlier: letter === 'A' ? [] : [{ path: letter === 'R087' ? from : to, oid: 'old', isExecutable: false }],
        })),
      );
    }),
  );
});

test('the inbox gives back the same pieces however the stream is cut', () => {
  const end = Buffer.from('<end>');
  const piece = fc.record({ text: fc.stringMatching(/^[a<en]{0,40}$/), isCounted: fc.boolean() });
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), fc.integer({ min: 1, max: 50 }), (pieces, chunkLength) => {
      const stream = Buffer.from(pieces.map(({ text, isCounted }) => (isCounted ? text : `${text}<end>`)).join(''));
      const inbox = new Inbox();
      let offset = 0;
      for (const { text, isCounted } of pieces) {
        const take = () => (isCounted ? inbox.take(text.length)?.toString() : inbox.takeUntil(end));
        let taken = take();
        for (; taken === undefined && offset < stream.length; taken = take()) {
          inbox.add(stream.subarray(offset, offset + chunkLength));
          offset += chunkLength;
        }
        expect(taken).toBe(text);
      }
    }),
  );
});
