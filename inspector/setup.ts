/** What the page needs to know about a character's rules: its chart, its thresholds and the fields of its commands. */

import * as z from 'zod';
import type { Character } from '../actors/character.js';
import { runtimeOf } from '../actors/character-handle.js';
import type { Band } from '../machines/engine/bands.js';
import { SIGNS } from '../machines/engine/basics/threshold.js';
import type { CompiledRules } from '../machines/engine/compiled-rules.js';
import type { GaugeSpec } from '../machines/engine/specs.js';
import { compileRules } from '../machines/rules/resolve.js';
import { commandSchema } from '../machines/schema/command-schemas.js';
import { COMMAND_TYPES, INTENT_TYPES } from '../machines/schema/command-table.js';
import type { Rules } from '../machines/schema/schema.js';
import { effectTags } from '../machines/systems/effects/doses.js';
import type { CommandType } from '../machines/types/commands.js';
import { describeChart } from './chart/describe.js';
import type { CommandForm, Field, GaugeMarks, Mark, Setup } from './protocol.js';

type Schema = z.core.JSONSchema.JSONSchema;

/** A band is left when its `stay` test fails. */
const LEAVE_SIGNS = { atMost: '>', below: '≥', atLeast: '<', above: '≤' } as const;

const byRules = new WeakMap<Rules, Omit<Setup, 'profile'>>();

export function setupOf(character: Character): Setup {
  const shared = byRules.get(character.rules) ?? describeRules(character);
  byRules.set(character.rules, shared);
  // Worlds with the same rules may have other profiles.
  const { profileNames } = runtimeOf(character).world.machines;
  const choices = [...profileNames, 'null'];
  const forms = shared.forms.flatMap((form) => {
    if (form.type !== 'setProfile') return form;
    return profileNames.length > 0 ? { ...form, fields: form.fields.map((field) => ({ ...field, choices })) } : [];
  });
  return { ...shared, forms, profile: character.profile };
}

function describeRules(character: Character): Omit<Setup, 'profile'> {
  const rules = compileRules(character.rules);
  return {
    chart: describeChart(character.actor.logic),
    gauges: rules.gauges.map((gauge) => marksOf(gauge, rules)),
    forms: COMMAND_TYPES.filter((type) => rules.refusedWhile.has(type)).flatMap((type) => formOf(type, rules) ?? []),
  };
}

function marksOf({ name, inPercent, bands }: GaugeSpec, { settings }: CompiledRules): GaugeMarks {
  const marks = bands.flatMap(edgesOf);
  if (name === 'health') marks.push({ band: 'lowHealth', edge: 'enter', sign: '≤', level: settings.health.low });
  return { name, isRelative: inPercent, marks };
}

function edgesOf({ name: band, enter, stay }: Band): Mark[] {
  const marks: Mark[] = [{ band, edge: 'enter', sign: SIGNS[enter.is], level: enter.level }];
  if (stay.level !== enter.level) marks.push({ band, edge: 'leave', sign: LEAVE_SIGNS[stay.is], level: stay.level });
  return marks;
}

/** Undefined if the command must name something of which the rules have none. */
function formOf(type: CommandType, rules: CompiledRules): CommandForm | undefined {
  const { properties = {}, required = [] } = z.toJSONSchema(commandSchema(type) as z.ZodType);
  const fields: Field[] = [];
  for (const [name, whole] of Object.entries(properties as Record<string, Schema>)) {
    const schema = whole.anyOf?.[0] ?? whole;
    const choices = schema.enum?.map(String) ?? namesFor(type, name, rules);
    const isRequired = required.includes(name);
    // `remove` needs an effect or a tag, so its schema requires neither.
    if (choices?.length === 0 && (isRequired || type === 'remove')) return undefined;
    if (name === 'type' || choices?.length === 0) continue;
    fields.push({
      name,
      kind: kindOf(schema),
      isRequired,
      isNullable: whole.anyOf !== undefined,
      mayBeNegative: (schema.minimum ?? -1) < 0,
      choices: choices ?? [],
      dependsOn: name === 'state' ? statesByRegion(rules.settings as Rules) : undefined,
      onlyWith: name === 'target' ? thoseWithTarget(type, rules) : undefined,
    });
  }
  return { type, isIntent: INTENT_TYPES.some((intent) => intent === type), fields };
}

function statesByRegion({ regions }: Rules): Field['dependsOn'] {
  const choices = Object.entries(regions).map(([name, { states }]) => [name, Object.keys(states)]);
  return { field: 'region', choices: Object.fromEntries(choices) };
}

function thoseWithTarget(type: CommandType, { settings }: CompiledRules): Field['onlyWith'] {
  const [field, all] = type === 'act' ? ['action', settings.actions] : ['activity', settings.activities];
  return { field, values: Object.keys(all).filter((name) => all[name]?.target) };
}

function kindOf({ type, format }: Schema): Field['kind'] {
  if (format === 'duration') return 'duration';
  if (type === 'string') return 'text';
  return type === 'number' || type === 'boolean' ? type : 'json';
}

/** The values of a field that names something in the rules. Undefined for any other. */
function namesFor(type: CommandType, field: string, { settings, gauges, flags }: CompiledRules): string[] | undefined {
  switch (field) {
    case 'action':
      return Object.keys(settings.actions);
    case 'activity':
      return Object.keys(settings.activities);
    case 'effect':
      return Object.keys(settings.effects);
    case 'tag':
      return [...new Set(effectTags(settings))];
    case 'stat':
      return Object.keys(settings.stats).filter((stat) => typeof settings.stats[stat] === 'number');
    case 'kind':
      return Object.keys(settings.damage.kinds);
    case 'gauge':
      return gauges.map(({ name }) => name);
    case 'region':
      return Object.keys(settings.regions);
    case 'name':
      if (type === 'cooldown') return Object.keys({ ...settings.actions, ...settings.activities });
      return type === 'flag' ? [...flags] : undefined;
    default:
      return undefined;
  }
}
