/** What a player does at a keypress: a jump, an attack, a spell. The rules name them. */

import { NONE } from '../../engine/basics/entries.js';
import { expectName } from '../../engine/basics/nearest.js';
import { round9 } from '../../engine/basics/numbers.js';
import { own } from '../../engine/basics/own.js';
import { text } from '../../engine/basics/validate.js';
import { AMOUNT, DURATION, holds, numberOf, SIGNED, whileNaN } from '../../engine/evaluate.js';
import { gaugeValue } from '../../engine/gauges.js';
import { demandGauges, demandKnown } from '../../engine/settings/checks.js';
import type { GaugeSpec } from '../../engine/specs.js';
import { cue, type State } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { HELPLESS } from '../../engine/tags.js';
import { ACTION_COOLDOWN, isRunning, startTimer } from '../../engine/timers.js';
import { product } from '../../engine/traits.js';
import { veto, whileAny } from '../../engine/vetoes.js';
import type { CheckedCommand } from '../../types/commands.js';
import { unlessAllowed } from '../custody/allows.js';
import { applyEffect, durationVeto } from '../effects/doses.js';
import { adjust } from '../life/health.js';
import { isStaminaPaused, isTooTired, spendStamina } from '../stamina/gauge.js';
import type { ActionRules } from './settings.js';

function actionRules(state: State, action: string): ActionRules {
  return state.rules.settings.actions[action] as ActionRules;
}

function scaleOf(state: State, gauge: string): number {
  return product(state, ({ costScale }) => costScale && own(costScale, gauge));
}

/** What it takes from each gauge now. While stamina is paused, only the needs that cannot be overdrawn are charged. */
function costsOf(state: State, { costs }: ActionRules): [GaugeSpec, number][] {
  return Object.entries(costs).flatMap(([name, amount]): [GaugeSpec, number][] => {
    const gauge = state.rules.gaugeNamed.get(name);
    if (!gauge || (isStaminaPaused(state) && gauge.need?.overdraw !== false)) return [];
    return [[gauge, numberOf(state, amount, SIGNED) * scaleOf(state, name)]];
  });
}

export const actionsSystem: System = {
  name: 'actions',
  cues: {
    acted: { fields: { action: 'string' }, firedBy: ['action'] },
  },
  commands: {
    act: {
      from: 'player',
      writes: ({ action }) => [`action:${action}`],
      schema: { action: text },
      checkNames: ({ settings }, { action }) =>
        expectName('invalidCommand', 'action', settings.actions, ['action'], action),
      subjects: { all: ({ actions }) => Object.keys(actions), of: ({ action }) => [action] },
      refusedWhile: (rules) =>
        unlessAllowed(rules, 'act', [...HELPLESS, 'carrying', 'hiding', 'catatonic', 'exhausted']),
      vetoes(state, { action }) {
        const rules = actionRules(state, action);
        const { minimum, refusedWhen, requires, effect } = rules;
        return [
          ...whileAny(state, refusedWhen),
          isRunning(state, ACTION_COOLDOWN + action) && veto('stamina', 'cooldown'),
          isTooTired(state, minimum) && veto('stamina', 'tired'),
          requires !== undefined && !holds(state, requires) && veto('actions', 'unmet'),
          whileNaN(state, rules.cost, rules.cooldown, ...Object.values(rules.costs)),
          effect !== undefined && durationVeto(state, effect, rules.effectDuration),
          ...costsOf(state, rules).map(
            ([{ name, index, min, need }, cost]) =>
              need?.overdraw === false && round9(gaugeValue(state, index) - cost) < min && veto(name, 'lacking'),
          ),
        ];
      },
      run(state, { action }) {
        const rules = actionRules(state, action);
        // Every formula is read before anything is paid.
        const stamina = numberOf(state, rules.cost, AMOUNT) * scaleOf(state, 'stamina');
        const [costs, cooldown] = [costsOf(state, rules), numberOf(state, rules.cooldown, DURATION)];
        cue(state, { type: 'acted', action });
        spendStamina(state, stamina);
        for (const [{ index }, cost] of costs) adjust(state, index, -cost, action);
        if (cooldown > 0) startTimer(state, ACTION_COOLDOWN + action, cooldown);
        if (rules.effect !== undefined) applyEffect(state, rules.effect, action, { duration: rules.effectDuration });
      },
    },
  },
  setOff: (state, cause) =>
    cause.type === 'act' ? [[actionRules(state, (cause as CheckedCommand<'act'>).action).do]] : NONE,
  checkRules({ actions }, known) {
    for (const [name, { costs, effect }] of Object.entries(actions)) {
      demandGauges(known, ['actions', name, 'costs'], costs);
      demandKnown(known, 'effect', ['actions', name, 'effect'], effect);
    }
  },
};
