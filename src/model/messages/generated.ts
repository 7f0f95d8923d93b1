/** Messages that tools write. Each is known by its evidence as well as its wording, so a look-alike is not. */
import type { Message } from '../subjects.ts';
import { trailersNamed } from '../trailers.ts';
import { versionBumps } from '../version-bump.ts';

const PULL_REQUEST_NUMBERS = /(?: \(#\d{1,9}\)){1,4}$/;
const REVERT_SUBJECT = /^(?:Revert|Reapply) ".+"$/;
// Git's line, and GitHub's for a reverted pull request.
const REVERT_BODY = /^(?:This reverts commit [\da-f]{7,64}\b|Reverts [\w./-]{0,200}#\d)/m;
const BARE_VERSION = /^v?(\d+\.\d+\.\d+(?:-[\w.-]+)?(?:\+[\w.-]+)?)$/;

/** The subject without the " (#123)" that a squash merge appends. */
export function ownSubject({ subject }: Message): string {
  return subject.replace(PULL_REQUEST_NUMBERS, '');
}

/** "fixup", "squash" or "amend", for a commit that `git rebase --autosquash` would fold into another. */
export function autosquashKind({ subject }: Message): string | undefined {
  return /^(fixup|squash|amend)! \S/.exec(subject)?.[1];
}

/** Gives no promise for a subject that reads like none of them, as most do. */
export function isGenerated(message: Message): boolean | Promise<boolean> {
  const { subject, trailers, isMerge, readChange } = message;
  // Git and the forges word it in many ways, but all begin alike.
  if (/^Merged? \S/.test(subject)) return isMerge ?? readChange().then((change) => change.isMerge);
  if (/^(?:Squashed|Add|Split) '/.test(subject)) return trailersNamed(trailers, 'git-subtree-dir').length > 0;
  const version = BARE_VERSION.exec(subject)?.[1];
  return version ? isRelease(message, version) : isRevert(message) || autosquashKind(message) !== undefined;
}

function isRevert(message: Message): boolean {
  const subject = ownSubject(message);
  // A pull request's title has no body, and a squash merge may keep only the title.
  const mayLackBody = message.isTitle || subject !== message.subject;
  return REVERT_SUBJECT.test(subject) && (mayLackBody || REVERT_BODY.test(message.text));
}

/** What `npm version` writes. Rewording that commit shows the hook no change at all. */
async function isRelease({ readChange }: Message, version: string): Promise<boolean> {
  const change = await readChange();
  return change.files.length === 0 || (await versionBumps(change)).some(({ to }) => to === version);
}
