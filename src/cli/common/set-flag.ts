/** Changes to rules that are given on the command line, as `--set PATH=VALUE`. */

import { isDeepStrictEqual } from 'node:util';
import { TextFault } from '../../../inspector/text/fault.js';
import { parseText } from '../../../inspector/text/parse.js';
import { parseYaml } from '../../../inspector/text/yaml.js';
import { quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import { unknownName } from '../../../machines/engine/basics/nearest.js';
import { isRecord, own, valueAtPath } from '../../../machines/engine/basics/own.js';
import { extendRules, merge, type RulesInput, resolveProfile, resolveRules } from '../../../machines/rules/resolve.js';
import type { Rules } from '../../../machines/schema/schema.js';
import { profilesOnSharedFile } from '../../testing/scenario/file.js';
import { readAs } from '../../testing/scenario/schema.js';
import { within } from '../../testing/scenario/within.js';
import { UsageError } from './failure.js';

/** One value for one setting. */
export interface Setting {
  path: string;
  value: unknown;
  /** The value as it was typed. */
  text: string;
}

/** For each path that the flags name, the values to try. */
export function parseSettings(flags: readonly string[]): Setting[][] {
  const byPath = new Map<string, Setting[]>();
  for (const flag of flags) {
    const [, path, values] = /^\s*([^=]+?)\s*=(.*)$/s.exec(flag) ?? [];
    if (path === undefined || values === undefined) {
      throw new UsageError(`--set takes PATH=VALUE, such as gaits.sprint.drain=8; got ${quote(flag)}`);
    }
    const settings = splitAtCommas(values).map((text) => ({ path, text, value: parseValue(text, path) }));
    byPath.set(path, [...(byPath.get(path) ?? []), ...settings]);
  }
  return [...byPath.values()];
}

/** A comma inside brackets or quotes belongs to its value: a list, a map or a formula. */
function splitAtCommas(text: string): string[] {
  const values = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:\\.|[^"\\])*"|'[^']*'|./gs)) {
    if (/^[[{(]$/.test(token)) depth++;
    if (/^[\]})]$/.test(token)) depth--;
    if (token === ',' && depth === 0) values.push('');
    else values[values.length - 1] += token;
  }
  return values.map((value) => value.trim());
}

function parseValue(text: string, path: string): unknown {
  if (text === '') throw new UsageError(`--set ${path}: a value is missing; null removes a setting`);
  if (!/^([[{"']|(null|true|false)$)/.test(text)) return readAs('number', text);
  try {
    return parseText(text, parseYaml)?.value;
  } catch (error) {
    throw error instanceof TextFault ? new UsageError(`--set ${path}: ${error.message}`) : error;
  }
}

/** A scenario whose rules have these settings. A path that starts with `profiles.NAME` changes that profile. */
export function withSettings(scenario: Record<string, unknown>, settings: readonly Setting[]): Record<string, unknown> {
  const profiles = new Map(Object.entries(isRecord(scenario.profiles) ? scenario.profiles : {}));
  const stray = settings.find(
    ({ path }) =>
      path.startsWith('profiles.') && ![...profiles.keys()].some((name) => path.startsWith(`profiles.${name}.`)),
  )?.path;
  if (stray) throw new UsageError(`${stray}: ${unknownName('profile', stray.split('.')[1] ?? '', profiles.keys())}`);
  const worldOf = (input: unknown): Rules => within(['rules'], () => resolveRules(input as RulesInput));
  const ofWorld = settings.filter(({ path }) => !path.startsWith('profiles.'));
  const rules = ofWorld.length > 0 ? changeRules(worldOf(scenario.rules), ofWorld, '') : scenario.rules;
  for (const [name, input] of profiles) {
    const prefix = `profiles.${name}.`;
    const inherited = profilesOnSharedFile.has(input as object)
      ? ofWorld.filter((setting) => isInherited(setting, input as Rules, worldOf(scenario.rules)))
      : [];
    const mine = [
      ...inherited.map((setting) => ({ ...setting, path: prefix + setting.path })),
      ...settings.filter(({ path }) => path.startsWith(prefix)),
    ];
    if (mine.length === 0) continue;
    const world = worldOf(rules);
    const own = within(['profiles', name], () => resolveProfile(world, input as RulesInput) as Rules);
    profiles.set(name, changeRules(own, mine, prefix));
  }
  return { ...scenario, rules, ...(profiles.size > 0 && { profiles: Object.fromEntries(profiles) }) };
}

/** Whether a profile has left a setting as the world has it, and so would follow an edit of their common file. */
function isInherited({ path }: Setting, profile: Rules, world: Rules): boolean {
  const keys = path.split('.');
  const hasPlace = isRecord(valueAtPath(profile, keys.slice(0, -1))) || valueAtPath(profile, keys) !== undefined;
  return hasPlace && isDeepStrictEqual(valueAtPath(profile, keys), valueAtPath(world, keys));
}

/** Checked only at the end, because two settings may be valid only together. */
function changeRules(rules: Rules, settings: readonly Setting[], prefix: string): Rules {
  let changes: unknown = {};
  for (const setting of settings) {
    const keys = setting.path.slice(prefix.length).split('.');
    if (keys[0] === 'extends') throw new UsageError('extends cannot be set; use --rules');
    changes = merge(changes, changeAt(merge(rules, changes), keys, setting));
  }
  try {
    return extendRules(rules, changes as object) as Rules;
  } catch (error) {
    if (!(error instanceof VitalchartError)) throw error;
    throw new UsageError(`with ${settingsText(settings)}: ${error.message}`);
  }
}

/** What a rules file would have to say to change the setting at `keys` of `current`. */
function changeAt(current: unknown, [key, ...rest]: string[], setting: Setting): unknown {
  if (key === undefined) return setting.value;
  const refuse = (problem: string): never => {
    throw new UsageError(`${setting.path}: ${problem}`);
  };
  if (Array.isArray(current)) {
    const index = current.findIndex((_, each) => String(each) === key);
    if (index === -1) refuse(`there is no item ${quote(key)} in a list of ${current.length}; items count from 0`);
    // A list replaces, so it is given whole.
    const item = changeAt(current[index], rest, setting);
    return current.map((each, at) => (at === index ? merge(each, item) : each));
  }
  if (current !== null && !isRecord(current)) refuse(`there is no ${quote(key)} inside a single value`);
  const child = isRecord(current) ? own(current, key) : null;
  // Otherwise a mistyped name would make a new effect or need, and change nothing that is played.
  if (child === undefined && (rest.length > 0 || setting.value === null)) {
    const hint = rest.length > 0 ? ` (to add it, set it whole, as in ${key}={ ${rest[0]}: … })` : '';
    refuse(unknownName('setting', key, Object.keys(current as object)) + hint);
  }
  return { [key]: changeAt(child, rest, setting) };
}

/** `a=1 b=2`. */
function settingsText(settings: readonly Setting[]): string {
  return settings.map(({ path, text }) => `${path}=${text}`).join(' ');
}
