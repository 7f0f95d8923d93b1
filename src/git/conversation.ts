import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { Inbox } from './inbox.ts';
import { type GitArguments, gitFailure, type Place, startFailure, startGit } from './process.ts';

/** Takes one reply from the inbox. It yields while the rest is still to come, and throws only once it has taken all. */
export type ReplyReader<Reply> = (inbox: Inbox) => Generator<undefined, Reply>;

interface Question {
  readonly line: string;
  readonly read: ReplyReader<unknown>;
  resolve(reply: unknown): void;
  reject(error: unknown): void;
}

/** One git process that answers any number of questions in order, so that cost does not grow by a process a file. */
export class Conversation {
  readonly #place: Place;
  readonly #args: GitArguments;
  readonly #afterBatch: string;
  #child: ChildProcessWithoutNullStreams | undefined;
  #questions: Question[] = [];
  #answered = 0;
  #unsent = '';
  #isClosed = false;

  constructor(place: Place, args: GitArguments, afterBatch = '') {
    this.#place = place;
    this.#args = args;
    this.#afterBatch = afterBatch;
  }

  /** Sends the questions now, and not once the work at hand is done. The first to be sent start git. */
  flush(): void {
    if (!this.#isClosed && this.#unsent !== '') {
      this.#child ??= this.#spawn();
      this.#child.stdin.write(this.#unsent + this.#afterBatch);
    }
    this.#unsent = '';
  }

  ask<Reply>(line: string, read: ReplyReader<Reply>): Promise<Reply> {
    return new Promise((resolve, reject) => this.#enqueue({ line, read, resolve, reject }));
  }

  /** Questions that are still open stay unanswered: whoever closes early has an error to report already. */
  close(): void {
    this.#isClosed = true;
    this.#child?.stdin.destroy();
    this.#child?.stdout.destroy();
  }

  #enqueue(question: Question): void {
    if (this.#unsent === '') setImmediate(() => this.flush());
    this.#unsent += question.line;
    this.#questions.push(question);
  }

  #spawn(): ChildProcessWithoutNullStreams {
    const child = startGit(this.#place, this.#args);
    const inbox = new Inbox();
    const replies = this.#readReplies(inbox);
    let stderr = '';
    child.stdout.on('data', (chunk: Buffer) => {
      inbox.add(chunk);
      replies.next();
    });
    child.stderr.on('data', (chunk: Buffer) => {
      stderr += chunk;
    });
    child.on('error', (error) => {
      for (const question of this.#takeOpenQuestions()) question.reject(startFailure(error));
    });
    child.on('close', () => {
      if (this.#isClosed) return;
      // Git dies on an object that it cannot read. That fails one question; a new process takes the rest.
      this.#child = undefined;
      const [failed, ...others] = this.#takeOpenQuestions();
      failed?.reject(gitFailure(this.#args, stderr));
      for (const question of others) this.#enqueue(question);
    });
    return child;
  }

  *#readReplies(inbox: Inbox): Generator<undefined, never> {
    for (;;) {
      while (this.#answered === this.#questions.length) yield;
      const question = this.#questions[this.#answered] as Question;
      try {
        question.resolve(yield* question.read(inbox));
      } catch (error) {
        question.reject(error);
      }
      this.#answered += 1;
      // Answered questions hold on to their replies, so they go as soon as that is cheap.
      if (this.#answered * 8 >= this.#questions.length) this.#questions.splice(0, this.#resetCount());
    }
  }

  #resetCount(): number {
    const answered = this.#answered;
    this.#answered = 0;
    return answered;
  }

  #takeOpenQuestions(): Question[] {
    this.#unsent = '';
    return this.#questions.splice(0).slice(this.#resetCount());
  }
}
