import type { Problem } from '../../src/model/finding.ts';
import { defineGate } from '../../src/model/gate.ts';
import { misspeltBreakingFooters } from '../../src/model/messages/breaking-footer.ts';
import { isGenerated, ownSubject } from '../../src/model/messages/generated.ts';
import { formatHeader, meantType, readHeader } from '../../src/model/messages/header.ts';
import { faultOfScope, type Scopes, scopesSchema } from '../../src/model/messages/scopes.ts';
import { count, option, textList } from '../../src/model/options.ts';
import type { Message } from '../../src/model/subjects.ts';
import { plural, readerLength } from '../../src/model/words.ts';

const TYPES = ['feat', 'fix', 'docs', 'style', 'refactor', 'test', 'chore', 'perf', 'ci', 'build', 'revert'];

// Three dots are an ellipsis.
const FINAL_PERIOD = /(?<!\.)(?:\.{1,2}|。)$/;

export default defineGate({
  id: 'message-format',
  summary: 'a subject that is not `type(scope)!: text`, is too long or ends in a period',
  reason: 'People skim subjects in one-line logs, and release tools read their types.',
  sparesExemptAuthors: true,
  options: {
    types: textList(TYPES, 'The allowed types. "*" allows any.'),
    scopes: option(
      scopesSchema,
      [],
      'The allowed scopes, as a list or each with the globs of its paths. Empty allows any in lower case, and "*" any at all.',
    ),
    maxLength: count(72, 'The most characters in a subject.'),
  },
  check: {
    async message(message, { types, scopes, maxLength }) {
      if (await isGenerated(message)) return [];
      const subject = ownSubject(message);
      const problems = await formProblems(message, subject, types, scopes);

      const length = subject.length > maxLength ? readerLength(subject) : 0;
      if (length > maxLength) {
        problems.push({
          line: 1,
          message: `The subject is ${length} characters; the limit is ${maxLength}.`,
          fix: `Remove ${plural(length - maxLength, 'character')}, or move the detail into the body.`,
        });
      }
      if (message.lines[1]) {
        problems.push({
          line: 2,
          message: 'The body follows the subject directly.',
          fix: 'Put a blank line between them.',
        });
      }
      for (const { line, text } of misspeltBreakingFooters(message)) {
        problems.push({
          line,
          message: 'Release tools will not see this as a breaking change.',
          fix: `Write: ${text}`,
        });
      }
      return problems;
    },
  },
});

/** Everything wrong with the subject's form, each with the one corrected subject that answers them all. */
async function formProblems(
  message: Message,
  subject: string,
  types: readonly string[],
  allowed: readonly string[] | Scopes,
): Promise<Problem[]> {
  const { header, fault } = readHeader(subject, types);
  const withAnyType = (description: string): string =>
    `Write: <type>: ${description || '<text>'}\nThe types are ${types.join(', ')}.`;
  if (!header) return [{ line: 1, message: subject ? `${fault}` : 'The message is empty.', fix: withAnyType(subject) }];

  const faults = fault ? [fault] : [];
  const type = types.includes(header.type) || types.includes('*') ? header.type : meantType(header.type, types);
  if (type !== header.type) faults.push(`The type "${header.type}" is not one of ${types.join(', ')}.`);

  const scopes = new Set<string>();
  for (const scope of header.scope ? header.scope.split(',').map((name) => name.trim()) : []) {
    const wrong = await faultOfScope(scope, allowed, message);
    if (wrong) faults.push(wrong.message);
    scopes.add(wrong ? (wrong.better ?? '<scope>') : scope);
  }

  const description = header.description.replace(FINAL_PERIOD, '');
  if (description !== header.description) faults.push('The subject ends in a period.');
  if (faults.length === 0) return [];

  const scope = [...scopes].filter(Boolean).join(',');
  const fix = `Write: ${formatHeader({ ...header, type: type ?? '<type>', scope, description: description || '<text>' })}`;
  return faults.map((text) => ({ line: 1, message: text, fix }));
}
