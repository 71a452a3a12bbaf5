import { invalid, movedTo, type Path, quote } from '../engine/basics/error.js';
import { unknownName } from '../engine/basics/nearest.js';
import { deepFreeze, isRecord, own, valueAtPath } from '../engine/basics/own.js';
import { validate } from '../engine/basics/validate.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import type { Settings } from '../engine/specs.js';
import { checkCircles } from '../mistakes/circles.js';
import { refuseMistakes } from '../mistakes/errors.js';
import { checkReactions } from '../mistakes/reactions.js';
import { checkRules, knownNames } from '../mistakes/references.js';
import { checkRemovals } from '../mistakes/removals.js';
import { COMMANDS_WITH_SCHEMAS } from '../schema/command-schemas.js';
import type { RulesOverrides } from '../schema/input.js';
import { type PresetName, presetNames } from '../schema/preset-names.js';
import { presets } from '../schema/presets.js';
import { type Rules, rulesSchema } from '../schema/schema.js';
import { sitesOf } from '../schema/sites.js';
import { SYSTEMS } from '../systems/list.js';
import { compile } from './compile.js';

/** A preset's name, or changes to a preset or to other rules. */
export type RulesInput = PresetName | RulesOverrides;

const MAX_DEPTH = 24;
export const MAX_VALUES = 2_000_000;
const OPTIONAL = SYSTEMS.filter(({ isOptional }) => isOptional).map(({ name }) => name as keyof Settings);
const resolved = new WeakSet<object>();
const compiled = new WeakMap<Settings, CompiledRules>();
const resolvedPresets = new Map<string, Settings>();

/** The complete, frozen rules that an input stands for. Throws a VitalchartError that names the setting at fault. */
export function resolveRules(input: RulesInput = 'default'): Rules {
  return resolveSettings(input) as Rules;
}

/** The same, typed for the engine. */
export function resolveSettings(input: RulesInput | Settings = 'default'): Settings {
  if (typeof input === 'string') return preset(input, []);
  if (!isRecord(input)) throw invalid('invalidRules', [], `expected a preset's name or an object, got ${quote(input)}`);
  if (isResolved(input)) return input as Settings;
  return extendRules(parentOf(input as RulesOverrides), input);
}

export function isResolved(input: object): boolean {
  return resolved.has(input);
}

function parentOf({ extends: parent = 'default' }: RulesOverrides): object {
  if (!isRecord(parent)) return parent === null ? {} : preset(parent, ['extends']);
  if (!resolved.has(parent)) checkSize(parent, ['extends'], { left: MAX_VALUES });
  try {
    return resolveSettings(parent);
  } catch (error) {
    throw movedTo(error, 'invalidRules', ['extends']);
  }
}

/** The rules of files that name nothing to extend, with what the file says. */
export const changesInFile: WeakMap<object, object> = new WeakMap();

/** A profile that names nothing to extend is changes to its world's rules. Gives those changes, if it is such a one. */
export function changesOf(profile: RulesInput | Settings): object | undefined {
  if (!isRecord(profile)) return undefined;
  return profile.extends === undefined ? profile : changesInFile.get(profile);
}

export function resolveProfile(world: Settings, profile: RulesInput | Settings): Settings {
  const changes = changesOf(profile);
  return changes ? extendRules(world, changes) : resolveSettings(profile);
}

/** Lays changes over complete rules, whether a preset's or a file's. The changes' own `extends` is not read. */
export function extendRules(parent: object, input: object): Settings {
  const { extends: _parent, $schema: _schema, ...overrides } = input as RulesOverrides;
  checkSize(overrides, [], { left: MAX_VALUES });
  const base: Record<string, unknown> = { ...parent };
  delete base.extends;
  for (const system of OPTIONAL) {
    // Switching a system back on starts from its usual settings.
    if (base[system] === null && isRecord(own<unknown>(overrides, system)))
      base[system] = preset('default', [])[system];
  }
  checkRemovals(base, overrides);
  const rules: Settings = { extends: null, ...validate(rulesSchema, merge(base, overrides), 'invalidRules') };
  yieldToUserNames(rules, overrides);
  const standard = input === presets.default ? rules : preset('default', []);
  checkRules(rules, standard);
  const compiledRules = compileChecking(rules, standard);
  refuseMistakes(compiledRules, (path) => valueAtPath(input, path));
  compiled.set(rules, compiledRules);
  resolved.add(rules);
  return deepFreeze(rules);
}

/** Worlds with the same resolved rules, such as the rooms of one game, share what has been worked out from them. */
export function compileRules(settings: Settings): CompiledRules {
  const rules = compiled.get(settings) ?? compileChecking(settings, preset('default', []));
  compiled.set(settings, rules);
  return rules;
}

/** `standard` is the `default` preset. */
function compileChecking(settings: Settings, standard: Settings): CompiledRules {
  const known = knownNames(settings, standard);
  checkReactions(settings, known);
  const rules = compile(settings, sitesOf(settings), known, COMMANDS_WITH_SCHEMAS);
  checkCircles(rules);
  return rules;
}

function preset(name: unknown, path: Path): Settings {
  if (typeof name !== 'string')
    throw invalid('invalidRules', path, `expected a preset's name or rules, got ${quote(name)}`);
  const overrides = own(presets, name);
  if (!overrides) {
    const problem = /\.(ya?ml|json)$/i.test(name)
      ? `${quote(name)} is not a preset; to read a file, use loadRules from vitalchart/server`
      : unknownName('preset', name, presetNames);
    throw invalid('invalidRules', path, problem);
  }
  const rules = resolvedPresets.get(name) ?? resolveSettings(overrides);
  resolvedPresets.set(name, rules);
  return rules;
}

/** Also catches an object that contains itself. */
function checkSize(value: unknown, path: Path, budget: { left: number }): void {
  if (--budget.left < 0) throw invalid('invalidRules', [], `has more than the limit of ${MAX_VALUES} values`);
  if (typeof value !== 'object' || value === null) return;
  if (path.length > MAX_DEPTH) throw invalid('invalidRules', path, `is nested deeper than the limit of ${MAX_DEPTH}`);
  for (const [key, child] of Object.entries(value)) {
    if (key === '__proto__') throw invalid('invalidRules', [...path, key], 'a name must start with a letter');
    checkSize(child, [...path, Array.isArray(value) ? Number(key) : key], budget);
  }
}

/** Maps merge, and anything else replaces. Nulls are kept: the schema knows what each one removes or switches off. */
export function merge(base: unknown, overrides: unknown): unknown {
  if (overrides === undefined) return base;
  if (!isRecord(overrides)) return overrides;
  // A Map, so that a key named __proto__ stays a key, and is refused.
  const merged = new Map(Object.entries(isRecord(base) ? base : {}));
  for (const [key, value] of Object.entries(overrides)) {
    if (value === undefined) continue;
    const entries = merge(merged.get(key), value);
    merged.set(key, key === 'bands' || key === 'stages' ? inGivenOrder(entries, value) : entries);
  }
  return Object.fromEntries(merged);
}

/** The order of bands and of stages matters, and new ones go last. Naming them all is the way to put one elsewhere. */
function inGivenOrder(bands: unknown, given: unknown): unknown {
  if (!isRecord(bands) || !isRecord(given) || Object.keys(bands).some((name) => !Object.hasOwn(given, name)))
    return bands;
  return Object.fromEntries(
    Object.keys(given)
      .filter((name) => Object.hasOwn(bands, name))
      .map((name) => [name, bands[name]]),
  );
}

/** A need or region named like a built-in one replaces it, so that a later built-in breaks nobody's rules. */
function yieldToUserNames(rules: Settings, overrides: Pick<RulesOverrides, 'needs'>): void {
  const isTaken = (name: string): boolean => Object.hasOwn(rules.needs, name) || Object.hasOwn(rules.regions, name);
  for (const system of OPTIONAL) if (isTaken(system) && system !== 'stamina') Object.assign(rules, { [system]: null });
  if (rules.stress && isTaken('perception')) rules.stress.hallucinations = null;
  for (const name of Object.keys(rules.regions)) {
    if (own(overrides.needs ?? {}, name)) throw invalid('invalidRules', ['regions', name], 'a need has this name too');
    delete rules.needs[name];
  }
}
