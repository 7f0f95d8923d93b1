import * as v from 'valibot';
import { GATES } from '../../gates/index.ts';
import { closedObject, nonEmptyText, option, optional, textList } from '../model/options.ts';
import { gateEntries } from './gate-settings.ts';
import { externalSections } from './sections/external.ts';
import { guardSections } from './sections/guard.ts';
import { isolationSections } from './sections/isolation.ts';
import { validateAs } from './validation.ts';

export const configSchema = closedObject({
  $schema: optional(v.string(), 'Where editors find the JSON Schema.'),
  extends: option(
    v.pipe(
      v.union([v.array(nonEmptyText), nonEmptyText], 'must be the name of a preset, or a list of them'),
      v.transform((names) => [names].flat()),
    ),
    [],
    'Presets to start from: files ("./base.json") or packages.',
  ),
  exemptAuthors: textList(
    [],
    'Names or addresses of authors, such as bots, whom the message gates and the docs audit spare.',
  ),
  gates: optional(
    closedObject(gateEntries(GATES)),
    'For each gate, a level or an object of settings. Gates that are not named keep their defaults.',
  ),
  ...externalSections,
  ...guardSections,
  ...isolationSections,
});

export type ValidConfig = v.InferOutput<typeof configSchema>;

export function validate(data: unknown, label: string): ValidConfig {
  return validateAs(configSchema, data, label);
}
