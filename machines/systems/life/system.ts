/** Health, dying, death and respawn, and the commands that set any gauge. */

import { NONE } from '../../engine/basics/entries.js';
import { nullable, number, optional, optionalText, optionalToggle, text } from '../../engine/basics/kinds.js';
import { expectName } from '../../engine/basics/nearest.js';
import { DEAD, DYING } from '../../engine/basics/tags.js';
import type { CompiledRules } from '../../engine/compiled-rules.js';
import { levelOf, setValue } from '../../engine/gauges.js';
import { checkMax, setMax } from '../../engine/maxima.js';
import { demand, demandKnown } from '../../engine/settings/checks.js';
import { type GaugeSpec, HEALTH } from '../../engine/specs.js';
import { cue, is, isDead, type State } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { DISABLED, whileAny } from '../../engine/vetoes.js';
import { maximumOf } from '../stats/maximum.js';
import { lifeChart } from './chart.js';
import { respawn, spawnTeamField, teamField } from './death.js';
import { adjust, fatalityField, heal, hitAtField, regeneratesAfter, setGauge } from './health.js';
import { pulseHarms, pulseHealings, pulsesDue } from './pulses.js';

function gaugeNamed(state: State, name: string): GaugeSpec {
  return state.rules.gaugeNamed.get(name) as GaugeSpec;
}

/** What `set`, `adjust` and `setMax` share. */
const onGauge = {
  from: 'server',
  refusedWhile: DEAD,
  writes: ({ gauge }: { gauge: string }) => [`gauge:${gauge}`],
  checkNames: (rules: CompiledRules, { gauge }: { gauge: string }) =>
    expectName('invalidCommand', 'gauge', rules.knownGauges, ['gauge'], gauge),
  vetoes: ({ rules }: State, { gauge }: { gauge: string }) => [!rules.gaugeNamed.has(gauge) && DISABLED],
} as const;

export const lifeSystem: System = {
  name: 'life',
  regions: [
    {
      name: 'life',
      isPublic: true,
      states: {
        alive: { tags: ['alive'] },
        dying: {
          isUrgent: true,
          tags: ['dying', 'down'],
          timer: 'dying',
          whileAway: 'dying',
          isOn: ({ life }) => life.dying > 0,
        },
        dead: { tags: ['dead', 'down'], isUrgent: true },
        permadead: { tags: ['permadead', 'dead', 'down'], isUrgent: true },
      },
      chart: lifeChart,
    },
  ],
  fields: [fatalityField, hitAtField, teamField, spawnTeamField],
  timers: { dying: { shown: 'withBar', endedBy: 'death', mayRunAway: 'toLastTick' } },
  gaugeNames: ['health'],
  gauges: ({ health, stats }) => [{ ...health, ...maximumOf(health.max, stats), name: 'health', inPercent: true }],
  cues: {
    healed: { fields: { amount: 'number', source: 'string', by: 'string' }, firedBy: ['health'] },
    overhealed: { fields: { amount: 'number', by: 'string' }, firedBy: ['health'] },
    killed: { fields: { victim: 'string', cause: 'string' }, firedBy: [] },
    lowHealth: { fields: { value: 'number' }, firedBy: ['health'] },
    died: { fields: { cause: 'string', by: 'string', permanent: 'boolean' }, firedBy: ['life'] },
    respawned: { fields: { penalty: 'boolean' }, firedBy: ['life'] },
  },
  commands: {
    heal: {
      from: 'server',
      writes: () => ['gauge:health'],
      fields: { amount: number(0), by: optionalText },
      refusedWhile: DEAD,
      run(state, { amount, by = null }) {
        const spare = heal(state, amount, 'heal', by);
        if (spare > 0) cue(state, { type: 'overhealed', amount: spare, by });
      },
    },
    kill: {
      from: 'server',
      writes: () => ['gauge:health'],
      fields: { cause: optionalText, permanent: optionalToggle, by: optionalText },
      vetoes: (state, { permanent }) => (permanent ? whileAny(state, ['life.dead']) : NONE),
      run(state, { cause = 'killed', by = null }) {
        if (!isDead(state)) fatalityField.set(state, { cause, by });
      },
    },
    revive: {
      from: 'server',
      fields: { health: optional(number(1e-6)) },
      refusedWhile: ['life.alive', 'life.permadead'],
      run: (state, { health = levelOf(state, HEALTH, state.rules.settings.life.reviveHealth) }) =>
        setValue(state, HEALTH, health),
    },
    respawn: { from: 'server', refusedWhile: ['life.permadead'], run: respawn },
    team: { from: 'server', fields: { name: nullable(text) }, run: (state, { name }) => teamField.set(state, name) },
    // The world then moves it to that profile's rules.
    setProfile: {
      from: 'server',
      isUrgent: true,
      fields: { name: nullable(text) },
      vetoes: ({ host }, { name }) => [!host.hasProfile?.(name) && DISABLED],
      run(state, { name }) {
        state.profile = name;
      },
    },
    set: {
      ...onGauge,
      fields: { gauge: text, value: number() },
      run: (state, { gauge, value }) => setGauge(state, gaugeNamed(state, gauge).index, value, 'set'),
    },
    adjust: {
      ...onGauge,
      fields: { gauge: text, amount: number() },
      run: (state, { gauge, amount }) => adjust(state, gaugeNamed(state, gauge).index, amount, 'adjust'),
    },
    setMax: {
      ...onGauge,
      fields: { gauge: text, max: number(-1e12, 1e12), keepRatio: optionalToggle },
      checkNames: (rules, { gauge, max }) => checkMax(rules, gauge, max, 'invalidCommand', ['max']),
      run: (state, { gauge, max, keepRatio = false }) => setMax(state, gaugeNamed(state, gauge), max, keepRatio),
    },
  },
  pulse: pulseHarms,
  onTick: pulseHealings,
  due: pulsesDue,
  healing: ({ rules: { settings } }) =>
    settings.health.regeneration && {
      ...settings.health.regeneration,
      source: 'regeneration',
      waitsUntil: regeneratesAfter,
    },
  onLoad(state) {
    if (is(state, DYING) || isDead(state)) setValue(state, HEALTH, 0);
  },
  viewShape: { team: 'string', causeOfDeath: 'string' },
  view(state, view) {
    view.team = teamField.of(state);
    view.causeOfDeath = fatalityField.of(state)?.cause ?? null;
  },
  checkRules({ life }, known) {
    demandKnown(known, 'effect', ['life', 'respawnEffect'], life.respawnEffect);
    demand(life.reviveHealth > 0, ['life', 'reviveHealth'], 'must be above 0');
  },
  checkerHints: ({ health, damage, stats }) => ({
    life: {
      regions: ['life'],
      timers: ['dying'],
      commands: [
        { type: 'set', gauge: 'health', value: 0 },
        { type: 'kill' },
        { type: 'kill', permanent: true },
        { type: 'revive' },
        { type: 'respawn' },
      ],
      isFrozen: () => true,
    },
    health: {
      gauge: 'health',
      commands: [{ type: 'damage', amount: maximumOf(health.max, stats).max / 100 }],
      dependsOn: ['consciousness'],
      reads: [damage.invincibleWhen],
    },
  }),
};
