import type { Change, Message, Tree } from './subjects.ts';
import { parseTrailers } from './trailers.ts';

type Circumstances = Partial<
  Pick<Message, 'readChange' | 'author' | 'isTitle' | 'auditVariable' | 'isAmending' | 'isMerge'>
>;

const EMPTY_TREE: Tree = {
  list: async () => new Map(),
  entry: async () => undefined,
  text: async () => undefined,
  find: async () => [],
};

/** What a message that is checked on its own describes. */
const NO_CHANGE: Change = {
  files: [],
  isMerge: false,
  tree: EMPTY_TREE,
  parentTrees: [],
  textOf: async () => undefined,
  sizeOf: async () => 0,
};

/** For a message whose change has been read already. */
export function describing(change: Change): Pick<Message, 'readChange' | 'author'> {
  return { readChange: async () => change, author: change.author };
}

/** From text that git stores, or will. Comments are not stripped: by now they are part of the message. */
export function parseMessage(stored: string, circumstances: Circumstances = {}): Message {
  const written = stored.split('\n').map((line) => line.trimEnd());
  const lines = written.slice(Math.max(written.findIndex(Boolean), 0), written.findLastIndex(Boolean) + 1);
  return {
    text: lines.join('\n'),
    lines,
    subject: lines[0] ?? '',
    trailers: parseTrailers(lines),
    isTitle: false,
    readChange: async () => NO_CHANGE,
    ...circumstances,
  };
}
