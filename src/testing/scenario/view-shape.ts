/** Every path that a view or an outcome can ever have, so that a mistyped one is an error and not an absence. */

import { COOLDOWN } from '../../../machines/engine/timers.js';
import { knownGauges, knownTags } from '../../../machines/mistakes/references.js';
import { resolveRules } from '../../../machines/rules/resolve.js';
import type { Rules } from '../../../machines/schema/schema.js';
import { BUILT_IN_REGIONS, SYSTEMS } from '../../../machines/systems/list.js';
import type { Item, Outcome } from '../../../machines/types/commands.js';
import { STRESS_TIERS } from '../../../machines/types/names.js';
import type { Bar, EffectView, GaugeView, View } from '../../../machines/types/view.js';

/** A single value, a map with known keys, or a list. */
export type Shape =
  | 'number'
  | 'duration'
  | 'string'
  | 'boolean'
  | { fields: Record<string, Shape> }
  | { items: Shape; knownTags?: ReadonlySet<string> };

const SHOWN = SYSTEMS.flatMap(({ timers = {} }) => Object.entries(timers))
  .flatMap(([name, { shown }]) => (shown === 'never' ? [] : name))
  .sort();
const TIMERS = SHOWN.filter((name) => !name.startsWith(COOLDOWN));
const COOLDOWNS = SHOWN.flatMap((name) => (name.startsWith(COOLDOWN) ? name.slice(COOLDOWN.length) : []));
const prefixed = (prefix: string, names: string[]): string[] => names.map((name) => `${prefix}:${name}`);
const TEXTS: Shape = { items: 'string' };

/** The compiler checks that these are all the fields of `T`. */
function fieldsOf<T>(fields: Record<keyof T, Shape>): Shape {
  return { fields };
}

function named(names: Iterable<string>, shape: Shape): Shape {
  return { fields: Object.fromEntries([...names].map((name) => [name, shape])) };
}

/** What an accepted command can report. */
export const OUTCOME_SHAPE: Shape = fieldsOf<Outcome>({ dealt: 'number', gait: 'string', cooldown: 'duration' });

/** Names from the `default` preset always count, so that a scenario can expect a system to be off. */
export function viewShape(ownRules: readonly Rules[]): Shape {
  const standard = resolveRules('default');
  const all = [standard, ...ownRules];
  const keysOf = (group: 'needs' | 'regions' | 'actions' | 'stats' | 'activities'): string[] =>
    all.flatMap((rules) => Object.keys(rules[group]));
  const gauges = all.flatMap((rules) => [...knownGauges(rules, standard)]);
  return fieldsOf<View>({
    id: 'string',
    age: 'duration',
    states: named(
      [...BUILT_IN_REGIONS.map(({ name }) => name), 'activity', ...keysOf('needs'), ...keysOf('regions')],
      'string',
    ),
    tags: { items: 'string', knownTags: new Set(all.flatMap(knownTags)) },
    gauges: named(gauges, fieldsOf<GaugeView>({ value: 'number', min: 'number', max: 'number', perSecond: 'number' })),
    speed: fieldsOf<View['speed']>({ now: 'number', walk: 'number', run: 'number' }),
    stats: named(keysOf('stats'), 'number'),
    activity: fieldsOf<NonNullable<View['activity']>>({ name: 'string', target: 'string' }),
    targetOf: { items: fieldsOf<View['targetOf'][number]>({ activity: 'string', by: 'string' }) },
    weapons: 'string',
    timers: named(
      [
        ...TIMERS,
        ...keysOf('regions'),
        ...prefixed('region', keysOf('regions')),
        ...prefixed('target', keysOf('activities')),
      ],
      'duration',
    ),
    cooldowns: named([...COOLDOWNS, ...keysOf('actions'), ...prefixed('action', keysOf('actions'))], 'duration'),
    bars: { items: fieldsOf<Bar>({ id: 'string', kind: 'string', fraction: 'number', state: 'string' }) },
    effects: {
      items: fieldsOf<EffectView>({
        effect: 'string',
        source: 'string',
        strength: 'number',
        stacks: 'number',
        remaining: 'duration',
      }),
    },
    wish: 'string',
    movement: fieldsOf<View['movement']>({
      noise: 'number',
      acceleration: 'number',
      deceleration: 'number',
      friction: 'number',
      halfHeight: 'number',
    }),
    inputInverted: 'boolean',
    flags: TEXTS,
    holds: TEXTS,
    stressors: { items: fieldsOf<View['stressors'][number]>({ source: 'string', perSecond: 'number' }) },
    worn: {
      items: fieldsOf<Item & { slot: string }>({
        slot: 'string',
        name: 'string',
        warmth: 'number',
        armour: 'string',
        zones: TEXTS,
        durability: 'number',
      }),
    },
    spot: 'string',
    spotKind: 'string',
    peek: 'string',
    captor: 'string',
    strugglesLeft: 'number',
    team: 'string',
    causeOfDeath: 'string',
    ambient: 'number',
    seen: 'boolean',
    stuck: 'boolean',
    smell: 'number',
    stressTime: named(['calm', ...STRESS_TIERS], 'duration'),
  });
}
