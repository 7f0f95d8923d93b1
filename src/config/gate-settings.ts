import * as v from 'valibot';
import { LEVELS, type Level } from '../model/finding.ts';
import { type ConfiguredGate, type Gate, levelWhenOn, seesPaths } from '../model/gate.ts';
import { lazily } from '../model/lazily.ts';
import { closedObject, type OptionSchemas, oneOf, optional } from '../model/options.ts';
import { commonSettings } from './common-settings.ts';
import { isRecord } from './formats.ts';

export function gateSettings(gate: Gate): v.GenericSchema<unknown, Record<string, unknown>> {
  const { include, exclude, ...general } = commonSettings;
  const pathSettings: OptionSchemas = seesPaths(gate) ? { include, exclude } : {};
  return closedObject({ ...general, ...pathSettings, ...gate.options });
}

/** A level or an object. Choosing first, where a union would try both, keeps the error about what the user wrote. */
function gateValue(gate: Gate): v.GenericSchema {
  return v.lazy((input) => {
    // With no input, it is the JSON Schema that is being made.
    if (input === undefined) return v.union([oneOf(LEVELS), gateSettings(gate)]);
    return isRecord(input) ? gateSettings(gate) : oneOf(LEVELS);
  });
}

/** The entries of a config's `gates` object. */
export function gateEntries(gates: readonly Gate[]): OptionSchemas {
  return Object.fromEntries(gates.map((gate) => [gate.id, optional(gateValue(gate), gate.reason)]));
}

/** `setting` is a level, an object that `gateSettings` has parsed, or nothing. */
export function configureGate(gate: Gate, setting: unknown): ConfiguredGate {
  if (!isRecord(setting)) return withDefaults(gate, (setting as Level | undefined) ?? gate.level ?? 'error');
  const { level = levelWhenOn(gate), reason = gate.reason, waivable, include = [], exclude = [], ...options } = setting;
  return { gate, level, reason, waivable, include, exclude, options } as ConfiguredGate;
}

function withDefaults(gate: Gate, level: Level): ConfiguredGate {
  // A hook runs few of the gates, so their options are worked out when they are used.
  const readOptions = lazily(() => (gate.options ? v.parse(v.object(gate.options), {}) : {}));
  return {
    gate,
    level,
    reason: gate.reason,
    waivable: true,
    include: [],
    exclude: [],
    get options() {
      return readOptions();
    },
  };
}
