import { texts, type Word } from './command.ts';

export interface Syntax {
  /** The options that take a value, with spaces between them. */
  readonly valued?: string;
  /** Options end at the first operand, as they do for a program that runs another. */
  readonly stopsAtOperand?: boolean;
  /** A long option may be cut short, as git allows. */
  readonly abbreviates?: boolean;
}

/** A command's arguments, read as getopt would. Not `util.parseArgs`: it cannot stop at an operand. */
export class Arguments {
  readonly operands: Word[] = [];
  /** The operands after `--`, if there is one. */
  readonly afterDashes: readonly Word[] | undefined;
  readonly #options = new Map<string, Word[]>();
  readonly #valued: string;
  readonly #abbreviates: boolean;

  constructor(words: readonly Word[], { valued = '', stopsAtOperand = false, abbreviates = false }: Syntax = {}) {
    this.#valued = ` ${valued} `.replaceAll('\n', ' ');
    this.#abbreviates = abbreviates;
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as Word;
      const isOption = word.text.length > 1 && word.text.startsWith('-');
      if (word.text === '--' || (stopsAtOperand && !isOption)) {
        const rest = words.slice(isOption ? index + 1 : index);
        this.operands = this.operands.concat(rest);
        if (isOption) this.afterDashes = rest;
        break;
      }
      if (!isOption) this.operands.push(word);
      else if (word.text.startsWith('--')) index += this.#readLong(word, words[index + 1]);
      else index += this.#readBundle(word, words[index + 1]);
    }
  }

  get names(): string[] {
    return texts(this.operands);
  }

  has(...options: string[]): boolean {
    if (options.some((option) => this.#options.has(option))) return true;
    if (!this.#abbreviates) return false;
    return [...this.#options.keys()].some(
      (given) => given.length > 3 && options.some((option) => option.startsWith(given)),
    );
  }

  valuesOf(...options: string[]): Word[] {
    return options.flatMap((option) => this.#options.get(option) ?? []);
  }

  last(...options: string[]): Word | undefined {
    return this.valuesOf(...options).at(-1);
  }

  /** Each of these two returns how many further words it took. */
  #readLong(word: Word, next: Word | undefined): number {
    const equals = word.text.indexOf('=');
    if (equals > 0) return this.#add(word.text.slice(0, equals), { text: word.text.slice(equals + 1) }, 0);
    return this.#takesValue(word.text) ? this.#add(word.text, next, 1) : this.#add(word.text, undefined, 0);
  }

  #readBundle({ text }: Word, next: Word | undefined): number {
    for (let index = 1; index < text.length; index++) {
      const option = `-${text[index]}`;
      if (this.#takesValue(option)) {
        const attached = text.slice(index + 1);
        return attached ? this.#add(option, { text: attached.replace(/^=/, '') }, 0) : this.#add(option, next, 1);
      }
      this.#add(option, undefined, 0);
    }
    return 0;
  }

  #takesValue(option: string): boolean {
    return this.#valued.includes(` ${option} `);
  }

  #add(option: string, value: Word | undefined, wordsTaken: number): number {
    const values = this.#options.get(option) ?? [];
    if (value) values.push(value);
    this.#options.set(option, values);
    return wordsTaken;
  }
}

/** Looks a name up in a table whose keys are lists of names, with spaces between them. */
export function byName<Entry>(table: Readonly<Record<string, Entry>>): (name: string) => Entry | undefined {
  // A call asks for a few names, so only those are indexed.
  const known = new Map<string, Entry | undefined>();
  return (name) => {
    if (!known.has(name)) {
      const key = Object.keys(table).findLast((names) => names.includes(name) && names.split(/\s+/).includes(name));
      known.set(name, key === undefined ? undefined : table[key]);
    }
    return known.get(name);
  };
}

/** Tests a name against a list with spaces between its names. */
export function among(names: string): (name: string | undefined) => boolean {
  const lookUp = byName({ [names]: true });
  return (name) => lookUp(name ?? '') ?? false;
}
