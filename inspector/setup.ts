/** What the page needs to know about a character's rules: its chart, its thresholds and the fields of its commands. */

import * as z from 'zod';
import type { Character } from '../actors/character.js';
import { runtimeOf } from '../actors/character-handle.js';
import type { Band } from '../machines/engine/bands.js';
import { SIGNS } from '../machines/engine/basics/threshold.js';
import type { CompiledRules } from '../machines/engine/compiled-rules.js';
import type { GaugeSpec } from '../machines/engine/specs.js';
import { compileRules } from '../machines/rules/resolve.js';
import { COMMAND_TYPES, commandOfType, INTENT_TYPES } from '../machines/schema/command-table.js';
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
  const choices = [...runtimeOf(character).world.machines.profileNames, 'null'];
  const forms = shared.forms.map((form) =>
    form.type === 'setProfile' ? { ...form, fields: form.fields.map((field) => ({ ...field, choices })) } : form,
  );
  return { ...shared, forms, profile: character.profile };
}

function describeRules(character: Character): Omit<Setup, 'profile'> {
  const rules = compileRules(character.rules);
  return {
    chart: describeChart(character.actor.logic),
    gauges: rules.gauges.map((gauge) => marksOf(gauge, rules)),
    forms: COMMAND_TYPES.filter((type) => rules.refusedWhile.has(type)).map((type) => formOf(type, rules)),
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

function formOf(type: CommandType, rules: CompiledRules): CommandForm {
  const { properties = {}, required = [] } = z.toJSONSchema(commandOfType(type).whole());
  const fields = Object.entries(properties as Record<string, Schema>)
    .filter(([name]) => name !== 'type')
    .map(([name, whole]): Field => {
      const schema = whole.anyOf?.[0] ?? whole;
      return {
        name,
        kind: kindOf(schema),
        isRequired: required.includes(name),
        isNullable: whole.anyOf !== undefined,
        choices: schema.enum?.map(String) ?? namesFor(type, name, rules),
        dependsOn: name === 'state' ? statesByRegion(rules.settings as Rules) : undefined,
        onlyWith: name === 'target' ? activitiesWithTarget(rules) : undefined,
      };
    });
  return { type, isIntent: INTENT_TYPES.some((intent) => intent === type), fields };
}

function statesByRegion({ regions }: Rules): Field['dependsOn'] {
  const choices = Object.entries(regions).map(([name, { states }]) => [name, Object.keys(states)]);
  return { field: 'region', choices: Object.fromEntries(choices) };
}

function activitiesWithTarget({ settings: { activities } }: CompiledRules): Field['onlyWith'] {
  return { field: 'activity', values: Object.keys(activities).filter((name) => activities[name]?.target) };
}

function kindOf({ type, format }: Schema): Field['kind'] {
  if (format === 'duration') return 'duration';
  if (type === 'string') return 'text';
  return type === 'number' || type === 'boolean' ? type : 'json';
}

/** The values of a field that names something in the rules. */
function namesFor(type: CommandType, field: string, { settings, gauges, flags }: CompiledRules): string[] {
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
    default:
      return type === 'flag' && field === 'name' ? [...flags] : [];
  }
}
