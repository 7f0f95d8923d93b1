import { READ_LIMIT } from '../../src/model/content.ts';
import type { Problem } from '../../src/model/finding.ts';
import { defineGate, type FileWith } from '../../src/model/gate.ts';
import { locator } from '../../src/model/lines.ts';
import { findSecrets, MASK, type SecretMatch } from '../../src/model/secrets/index.ts';
import { mayAddSecret, newSecrets } from '../../src/model/secrets/new-secrets.ts';
import { formatSize } from '../../src/model/size.ts';
import { unstageCommand } from '../../src/model/words.ts';

type File = FileWith<'addedText'>;

const REVOKE = 'If it was ever pushed or shared, revoke it.';
const EXCLUDE = 'add the path to this gate\'s "exclude" in the config.';

export default defineGate({
  id: 'secret',
  summary: 'keys, tokens and passwords in added lines and in the message',
  reason: 'A committed secret stays in history, and in every clone, after it is deleted.',
  needs: ['addedText'],
  reads: ['text', 'binary', 'link', 'too-large'],
  takesLineWaiversOnly: true,
  check: {
    message: ({ text }) => placed(findSecrets(text), text, `Take it out of the message. ${REVOKE}`),

    file(file) {
      const problems = [...pathProblems(file), ...sizeProblems(file)];
      return mayAddSecret(file.text, file.addedText) ? withTextProblems(problems, file) : problems;
    },
  },
});

function pathProblems({ path, earlier }: File): Problem[] {
  if (earlier.some((version) => version.path === path)) return [];
  return findSecrets(path)
    .filter((secret) => !earlier.some((version) => version.path.includes(secret.value)))
    .map((secret) => ({ message: `Part of the path ${looksLike(secret)}`, fix: `Rename the file. ${REVOKE}` }));
}

function sizeProblems({ path, oid, content, earlier }: File): Problem[] {
  if (content !== 'too-large' || earlier.some((version) => version.oid === oid)) return [];
  return [
    {
      message: `The file was not searched for secrets: it is text, and over the limit of ${formatSize(READ_LIMIT)}.`,
      fix: `Track it with Git LFS, or leave it out: ${unstageCommand(path)}\nIf it holds no secret, ${EXCLUDE}`,
    },
  ];
}

async function* withTextProblems(
  others: readonly Problem[],
  { path, content, text, addedText, earlier, change }: File,
): AsyncGenerator<Problem> {
  yield* others;
  const before = await Promise.all(earlier.filter(({ kind }) => kind !== 'submodule').map(change.textOf));
  const secrets = newSecrets(
    text,
    addedText,
    before.filter((version) => version !== undefined),
  );
  if (content === 'text') {
    const waive = 'If it is harmless, say why in a comment on its line or above it: gates:allow secret <reason>';
    yield* placed(secrets, text, `Read it from the environment or a secret store. ${REVOKE}\n${waive}`);
    return;
  }
  // These have no lines to point at, or to waive.
  const part = content === 'link' ? "Part of the link's target" : 'Text in this binary file';
  const fix = `Leave it out: ${unstageCommand(path)}\n${REVOKE} If it is harmless, ${EXCLUDE}`;
  for (const secret of secrets) yield { message: `${part} ${looksLike(secret)}`, fix };
}

function placed(secrets: readonly SecretMatch[], text: string, fix: string): Problem[] {
  if (secrets.length === 0) return [];
  const locate = locator(text);
  return secrets.map((secret) => ({ ...locate(secret.start), message: `This ${looksLike(secret)}`, fix }));
}

function looksLike({ name, value, shown }: SecretMatch): string {
  const article = /^(?:[aeiou]|npm|xAI|HCP|NVIDIA)/i.test(name) ? 'an' : 'a';
  return `looks like ${article} ${name}${shown > 0 ? ` (${value.slice(0, shown)}${MASK})` : ''}.`;
}
