/** Parses YAML into events and builds no values, so every tag passes and no alias is ever expanded. */
import {
  COLLECTION_STYLE,
  EVENT_ID,
  type Event,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from 'js-yaml';
import { MIB } from '../size.ts';
import { plural } from '../words.ts';
import {
  DEPTH_LIMIT,
  duplicateKey,
  FAULT_LIMIT,
  type Fault,
  type Language,
  pastLimit,
  quotedName,
  syntaxError,
  tooDeep,
} from './language.ts';
import { isDeclaredTemplate } from './templates.ts';
import { withStrictSpacing } from './yaml-leniency.ts';
import { isSoundInPieces } from './yaml-pieces.ts';
import { isYamlPlaceholder } from './yaml-templates.ts';

export const YAML: Language = {
  name: 'YAML',
  maxSize: 16 * MIB,
  faultsIn,
  isTemplate: isDeclaredTemplate,
  isPlaceholder: isYamlPlaceholder,
};

const ALIASED_VALUE_LIMIT = 2_000_000;
const NONE = -1;
const DOCUMENT_MARK = /^(?:---|\.\.\.|\ufeff)/m;
// The parser may count a level twice. The walk holds the text to the limit itself.
const PARSER_OPTIONS = { maxDepth: 2 * DEPTH_LIMIT + 2 };
// A piece does not know how deep it lies, so one that nests far is left to the whole.
const PIECE_OPTIONS = { maxDepth: DEPTH_LIMIT / 2 };

function faultsIn(text: string): Fault[] {
  if (isSoundInPieces(text, keysOfSoundMapping)) return [];
  const faults = strictFaultsIn(text);
  if (!faults.at(-1)?.isFatal) return faults;
  const respaced = withStrictSpacing(text);
  if (respaced.text.length === text.length) return faults;
  return strictFaultsIn(respaced.text).map((fault) => ({ ...fault, offset: respaced.originalOffset(fault.offset) }));
}

function strictFaultsIn(text: string): Fault[] {
  try {
    return new Walk(text).faultsIn(parseEvents(text, PARSER_OPTIONS));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = Math.min(error.mark?.position ?? 0, text.length);
    return [error.reason.includes('maxDepth') ? tooDeep(offset) : syntaxError('YAML', offset, causeOf(error.reason))];
  }
}

function keysOfSoundMapping(text: string): string[] | undefined {
  if (DOCUMENT_MARK.test(text)) return undefined;
  try {
    const events = parseEvents(text, PIECE_OPTIONS);
    const [, root] = events;
    if (!root) return [];
    const isBlockMapping = root.type === EVENT_ID.MAPPING && root.style === COLLECTION_STYLE.BLOCK;
    if (!isBlockMapping || root.anchorStart !== NONE || root.tagStart !== NONE) return undefined;
    // What aliases stand for is counted over the whole file.
    if (events.some(({ type }) => type === EVENT_ID.ALIAS)) return undefined;
    const walk = new Walk(text);
    return walk.faultsIn(events).length === 0 ? [...walk.rootKeys] : undefined;
  } catch {
    return undefined;
  }
}

function causeOf(reason: string): string {
  const causes: Record<string, string> = {
    'deficient indentation': 'a bracket or a quote above is not closed',
    'bad indentation of a mapping entry': 'the indentation is wrong, or a value needs quotes',
  };
  return causes[reason] ?? reason;
}

interface Collection {
  /** Only a mapping has them. */
  readonly keys: Set<string> | undefined;
  readonly anchor: string | undefined;
  readonly valuesBefore: number;
  children: number;
}

/** Finds what only a loader would: duplicate keys, aliases with no anchor, and aliases that stand for too much. */
class Walk {
  rootKeys: ReadonlySet<string> = new Set();
  readonly #text: string;
  readonly #faults: Fault[] = [];
  readonly #open: Collection[] = [];
  /** How many values each anchor stands for. */
  readonly #anchors = new Map<string, number>();
  #values = 0;
  #aliasedValues = 0;

  constructor(text: string) {
    this.#text = text;
  }

  faultsIn(events: readonly Event[]): Fault[] {
    for (const event of events) {
      this.#take(event);
      if (this.#faults.length > 0 && (this.#faults.length >= FAULT_LIMIT || this.#faults.at(-1)?.isFatal)) break;
    }
    return this.#faults;
  }

  #take(event: Event): void {
    if (event.type === EVENT_ID.DOCUMENT) this.#anchors.clear();
    else if (event.type === EVENT_ID.POP) this.#close();
    else {
      const parent = this.#open.at(-1);
      const siblings = parent && parent.children++ % 2 === 0 ? parent.keys : undefined;
      const anchor = event.anchorStart === NONE ? undefined : this.#text.slice(event.anchorStart, event.anchorEnd);
      this.#values += 1;
      if (event.type === EVENT_ID.ALIAS) {
        this.#alias(anchor ?? '', event.anchorStart - 1);
        return;
      }
      if (anchor !== undefined) this.#anchors.set(anchor, 1);
      if (event.type !== EVENT_ID.SCALAR) this.#begin(event.type === EVENT_ID.MAPPING, event.start, anchor, !!siblings);
      else if (siblings) this.#key(event, siblings);
    }
  }

  #begin(isMapping: boolean, start: number, anchor: string | undefined, isKey: boolean): void {
    const collection = {
      keys: isMapping ? new Set<string>() : undefined,
      anchor,
      valuesBefore: this.#values,
      children: 0,
    };
    if (this.#open.push(collection) > DEPTH_LIMIT) this.#faults.push(tooDeep(start));
    // YAML reads `{{ name }}` as a map whose key is a map, which loaders refuse.
    else if (isKey && this.#text.startsWith('{{', start - 1)) {
      const message = 'A value that starts with "{{" is read as a map, not as text.';
      this.#faults.push({ offset: start - 1, message, fix: 'Put the value in quotes.' });
    }
  }

  #close(): void {
    const closed = this.#open.pop();
    if (closed?.keys && this.#open.length === 0) this.rootKeys = closed.keys;
    if (closed?.anchor !== undefined) this.#anchors.set(closed.anchor, this.#values - closed.valuesBefore + 1);
  }

  #alias(name: string, offset: number): void {
    const values = this.#anchors.get(name) ?? 0;
    this.#values += values;
    this.#aliasedValues += values;
    if (values === 0) {
      const message = `The alias ${quotedName(`*${name}`)} has no anchor before it in its document.`;
      this.#faults.push({ offset, message, fix: 'Define the anchor, or put the value in quotes if it is text.' });
    } else if (this.#aliasedValues > ALIASED_VALUE_LIMIT) {
      this.#faults.push(pastLimit(offset, `The aliases stand for over ${plural(ALIASED_VALUE_LIMIT, 'value')}`));
    }
  }

  #key(event: ScalarEvent, siblings: Set<string>): void {
    // A tag can make anything of a key.
    if (event.valueStart === NONE || event.tagStart !== NONE) return;
    const key = getScalarValue(this.#text, event);
    // Each of these adds keys of its own: a merge key, and the conditions of Azure Pipelines.
    if (key === '<<' || key.startsWith('${{')) return;
    const isPlain = event.style === SCALAR_STYLE.PLAIN;
    // Quotes make "1" another key than 1.
    const identity = !isPlain && /^(?:[-+]?\d*\.?\d*|true|false|null|~)$/.test(key.slice(0, 30)) ? `"${key}` : key;
    if (siblings.has(identity)) this.#faults.push(duplicateKey(event.valueStart - Number(!isPlain), key));
    siblings.add(identity);
  }
}
