/** Worlds that are given equal rules, such as the rooms of one game, share one resolved copy and all that follows from it. */

import { perObject } from '../engine/basics/per-object.js';
import type { Settings } from '../engine/specs.js';
import { changesOf, isResolved, MAX_VALUES, type RulesInput, resolveProfile, resolveSettings } from './resolve.js';

/** So that rules which no world uses any more are let go. */
const MOST_KEPT = { worlds: 16, profiles: 64 };

/** By the input's text, the latest last. */
const recentWorlds = new Map<string, Settings>();
const recentProfiles = perObject((_world: Settings) => new Map<string, Settings>());

/** A world's rules or, given those, one of its profiles. */
export function resolveShared(world: Settings | undefined, input: RulesInput | Settings = 'default'): Settings {
  const resolve = (): Settings => (world ? resolveProfile(world, input) : resolveSettings(input));
  const given = (world && changesOf(input)) ?? input;
  const text = typeof given === 'object' && !isResolved(given) ? exactJson(given) : undefined;
  if (text === undefined) return resolve();
  const [recent, most] = world ? [recentProfiles(world), MOST_KEPT.profiles] : [recentWorlds, MOST_KEPT.worlds];
  const rules = recent.get(text) ?? resolve();
  recent.delete(text);
  recent.set(text, rules);
  if (recent.size > most) recent.delete(recent.keys().next().value as string);
  return rules;
}

/** Undefined unless the text says all about the value. JSON would write NaN as null, which means something else. */
function exactJson(input: object): string | undefined {
  let left = MAX_VALUES;
  function check(this: Record<string, unknown>, key: string, value: unknown): unknown {
    if (--left < 0 || value !== this[key] || !isPlain(value)) throw new TypeError('Not plain data');
    return value;
  }
  try {
    return JSON.stringify(input, check);
  } catch {
    return undefined;
  }
}

function isPlain(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean';
  return value === null || [Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value));
}
