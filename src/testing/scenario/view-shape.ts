/** Every path that a view or an outcome can ever have, so that a mistyped one is an error and not an absence. */

import { fieldsOf, named, type Shape } from '../../../machines/engine/basics/shape.js';
import { COOLDOWN } from '../../../machines/engine/timers.js';
import { knownGauges, knownTags } from '../../../machines/mistakes/references.js';
import { resolveRules } from '../../../machines/rules/resolve.js';
import type { Rules } from '../../../machines/schema/schema.js';
import { BUILT_IN_REGIONS, SYSTEMS } from '../../../machines/systems/list.js';
import type { Outcome } from '../../../machines/types/systems.js';
import type { Bar, GaugeView } from '../../../machines/types/view.js';

const SHOWN = SYSTEMS.flatMap(({ timers = {} }) => Object.entries(timers))
  .flatMap(([name, { shown }]) => (shown === 'never' ? [] : name))
  .sort();
export const TIMERS = SHOWN.filter((name) => !name.startsWith(COOLDOWN));
export const COOLDOWNS = SHOWN.flatMap((name) => (name.startsWith(COOLDOWN) ? name.slice(COOLDOWN.length) : []));
const prefixed = (prefix: string, names: string[]): string[] => names.map((name) => `${prefix}:${name}`);
/** What an accepted command can report. */
export const OUTCOME_SHAPE: Shape = fieldsOf<Outcome>({ dealt: 'number', gait: 'string', cooldown: 'duration' });

/** Names from the `default` preset always count, so that a scenario can expect a system to be off. */
export function viewShape(ownRules: readonly Rules[]): Shape {
  const standard = resolveRules('default');
  const all = [standard, ...ownRules];
  const keysOf = (group: 'needs' | 'regions' | 'actions' | 'stats' | 'activities'): string[] =>
    all.flatMap((rules) => Object.keys(rules[group]));
  const gauges = all.flatMap((rules) => [...knownGauges(rules, standard)]);
  const cooldowns = named([...COOLDOWNS, ...keysOf('actions'), ...prefixed('action', keysOf('actions'))], 'duration');
  const common = {
    id: 'string',
    age: 'duration',
    states: named(
      [...BUILT_IN_REGIONS.map(({ name }) => name), 'activity', ...keysOf('needs'), ...keysOf('regions')],
      'string',
    ),
    tags: { items: 'string', knownTags: new Set(all.flatMap(knownTags)) },
    gauges: named(gauges, fieldsOf<GaugeView>({ value: 'number', min: 'number', max: 'number', perSecond: 'number' })),
    stats: named(keysOf('stats'), 'number'),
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
    cooldowns,
    cooldownLengths: cooldowns,
    bars: { items: fieldsOf<Bar>({ id: 'string', kind: 'string', fraction: 'number', state: 'string' }) },
  };
  return { fields: Object.assign(common, ...SYSTEMS.map(({ viewShape }) => viewShape)) };
}
