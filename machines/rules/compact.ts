import { isRecord, own } from '../engine/basics/own.js';
import type { Settings } from '../engine/specs.js';
import { presetNames } from '../schema/preset-names.js';
import { type RulesInput, resolveRules } from './resolve.js';

/** The shortest input that resolves to these rules: a preset's name, changes to a preset, or the rules in full. */
export function compactRules(rules: Settings): RulesInput {
  const whole = JSON.stringify(rules);
  const inputs = [...presetNames, null].map((name): RulesInput => {
    const changes = difference(resolveRules(name ?? { extends: null }), rules);
    return name && changes === undefined ? name : { extends: name, ...(changes as object) };
  });
  inputs.sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length);
  return inputs.find((input) => resolvesTo(input, whole)) ?? (rules as RulesInput);
}

/** Merging keeps a preset's order of bands, which matters, so changes do not always give the same rules. */
function resolvesTo(input: RulesInput, whole: string): boolean {
  try {
    return JSON.stringify(resolveRules(input)) === whole;
  } catch {
    return false;
  }
}

function difference(base: unknown, value: unknown): unknown {
  if (JSON.stringify(base) === JSON.stringify(value)) return undefined;
  if (!isRecord(base) || !isRecord(value)) return value ?? null;
  const keys = new Set([...Object.keys(value), ...Object.keys(base)]);
  const changes = [...keys].map((key) => [key, difference(own(base, key), own(value, key))]);
  return Object.fromEntries(changes.filter(([, change]) => change !== undefined));
}
