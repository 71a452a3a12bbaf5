/** The regions that a designer adds to the chart. */

import { entryOf, NONE } from '../../engine/basics/entries.js';
import { text } from '../../engine/basics/kinds.js';
import { expectName } from '../../engine/basics/nearest.js';
import { DEAD } from '../../engine/basics/tags.js';
import { whileNaN } from '../../engine/evaluate.js';
import { forgetStateAside } from '../../engine/saves/set-aside.js';
import { demand } from '../../engine/settings/checks.js';
import { OWN_REGION } from '../../engine/specs.js';
import { isDead } from '../../engine/state.js';
import { type System, statesWithTraits } from '../../engine/system.js';
import { isRunning, REGION_TIMER } from '../../engine/timers.js';
import { whileAny } from '../../engine/vetoes.js';
import { customChart } from './chart.js';
import { startRegionTimer, startRegionTimers } from './timer.js';
import { transitionsDue } from './transitions.js';

export const regionsSystem: System = {
  name: 'regions',
  addedRegions: ({ regions }) =>
    Object.entries(regions).map(([name, rules]) => ({
      name,
      kind: 'custom',
      initial: rules.initial,
      states: statesWithTraits(rules.states),
      chart: (_, spec) => customChart(spec, rules),
    })),
  commands: {
    enter: {
      from: 'server',
      writes: ({ region }) => [`region:${region}`],
      fields: { region: text, state: text },
      checkNames({ settings: { regions } }, { region, state }) {
        expectName('invalidCommand', 'region of your own', regions, ['region'], region);
        expectName('invalidCommand', 'state', regions[region]?.states ?? {}, ['state'], state);
      },
      subjects: { all: ({ regions }) => Object.keys(regions), of: ({ region }) => [region] },
      vetoes(state, { region, state: to }) {
        if (state.situation.stateOf(region) === to) return NONE;
        return [
          ...whileAny(state, DEAD),
          whileNaN(state, [state.rules.settings.regions[region]?.states[to]?.duration]),
        ];
      },
    },
  },
  onRespawn: startRegionTimers,
  afterLoad(state, saved) {
    for (const name of Object.keys(state.rules.settings.regions)) {
      // The timer of a dead character's region may have run out already, and must not start again.
      const hasRunOut = isDead(state) && entryOf(saved, OWN_REGION + name) && !isRunning(state, REGION_TIMER + name);
      if (!hasRunOut) startRegionTimer(state, name);
    }
  },
  due: transitionsDue,
  onChange: (state, _, to) => forgetStateAside(state, to.veto.source),
  checkRules({ regions }) {
    for (const [region, { initial, states }] of Object.entries(regions)) {
      expectName('invalidRules', 'state', states, ['regions', region, 'initial'], initial);
      for (const [name, { duration, next, transitions = [] }] of Object.entries(states)) {
        const at = ['regions', region, 'states', name];
        expectName('invalidRules', 'state', states, [...at, 'next'], next);
        for (const [index, { to }] of transitions.entries()) {
          expectName('invalidRules', 'state', states, [...at, 'transitions', index, 'to'], to);
          demand(to !== name, [...at, 'transitions', index, 'to'], 'leads back to this same state');
        }
        if (duration === undefined) demand(next === undefined, [...at, 'next'], 'needs a duration to follow');
        else
          demand(
            (next ?? initial) !== name,
            [...at, 'duration'],
            'leads back to this same state; name another in `next`',
          );
      }
    }
  },
};
