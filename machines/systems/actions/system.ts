/** What a player does at a keypress: a jump, an attack, a spell. The rules name them. */

import { NONE } from '../../engine/basics/entries.js';
import { optional, optionalText, signedDuration, text } from '../../engine/basics/kinds.js';
import { expectName } from '../../engine/basics/nearest.js';
import { own } from '../../engine/basics/own.js';
import { HELPLESS } from '../../engine/basics/tags.js';
import type { Reactions } from '../../engine/scope.js';
import { demandGauges, demandKnown } from '../../engine/settings/checks.js';
import { cue, post, type State } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { veto, whileAny } from '../../engine/vetoes.js';
import type { Veto } from '../../types/commands.js';
import { unlessAllowed } from '../custody/allows.js';
import { applyEffect, durationVeto } from '../effects/doses.js';
import { isTooTired } from '../stamina/gauge.js';
import { changeCooldown, cooldownVeto, faultyPriceVeto, lackingVetoes, payFor } from './price.js';
import type { ActionRules } from './settings.js';
import { checkTarget, givenTarget, targetDo, targetVetoes, unmetVeto } from './targets.js';

function actionRules(state: State, action: string): ActionRules {
  return state.rules.settings.actions[action] as ActionRules;
}

function vetoesOfTarget(state: State, action: string, id: string): Veto[] {
  return targetVetoes(state, id, (target) => {
    const rules = own(target.rules.settings.actions, action)?.target;
    return [unmetVeto(target, rules?.requires, 'target', { other: state.id })];
  });
}

/** The target's rules may have one though these do not. */
function hasTargetDo(state: State, action: string, id: string): boolean {
  return !!own((state.host.stateOf(id) ?? state).rules.settings.actions, action)?.target?.do;
}

/** With no world to deliver it, the `target.do` on oneself runs within the step. */
function isOwnTargetAlone({ id, host }: State, target: string | undefined): boolean {
  return target === id && !host.deliversLetters;
}

export const actionsSystem: System = {
  name: 'actions',
  cues: {
    acted: { fields: { action: 'string', target: 'string' }, firedBy: ['action'] },
  },
  commands: {
    act: {
      from: 'player',
      writes: ({ action }) => [`action:${action}`],
      isIntent: ({ action }, { actions }) => actions[action]?.intent !== false,
      fields: { action: text, target: optionalText },
      checkNames({ settings: { actions } }, { action, target }) {
        expectName('invalidCommand', 'action', actions, ['action'], action);
        checkTarget(action, !!actions[action]?.target, target);
      },
      subjects: { all: ({ actions }) => Object.keys(actions), of: ({ action }) => [action] },
      refusedWhile: (rules) =>
        unlessAllowed(rules, 'act', [...HELPLESS, 'carrying', 'hiding', 'catatonic', 'exhausted']),
      vetoes(state, { action, target }) {
        const [rules, scope] = [actionRules(state, action), { other: target }];
        const { minimum, refusedWhen, requires, effect } = rules;
        const ofTarget = target === undefined ? NONE : vetoesOfTarget(state, action, target);
        return [
          ...whileAny(state, refusedWhen),
          cooldownVeto(state, action),
          isTooTired(state, minimum) && veto('stamina', 'tired'),
          ...givenTarget(ofTarget, [
            unmetVeto(state, requires, 'actions', scope),
            faultyPriceVeto(state, rules, scope),
            effect !== undefined && durationVeto(state, effect, rules.effectDuration),
            ...lackingVetoes(state, rules, scope),
          ]),
          ...ofTarget,
        ];
      },
      run(state, { action, target = null }) {
        const rules = actionRules(state, action);
        cue(state, { type: 'acted', action, target });
        payFor(state, action, rules, { other: target });
        if (rules.effect !== undefined) applyEffect(state, rules.effect, action, { duration: rules.effectDuration });
        if (target !== null && !isOwnTargetAlone(state, target) && hasTargetDo(state, action, target))
          post(state, target, { type: 'delivery', delivery: { do: { of: 'actions', name: action, by: state.id } } });
      },
    },
    cooldown: {
      from: 'server',
      writes: ({ name }) => [`action:${name}`, `activity:${name}`],
      fields: { name: text, add: optional(signedDuration) },
      checkNames({ settings: { actions, activities } }, { name }) {
        if (!Object.hasOwn(actions, name) && !Object.hasOwn(activities, name))
          expectName('invalidCommand', 'action or activity', { ...actions, ...activities }, ['name'], name);
      },
      run: (state, { name, add }) => changeCooldown(state, name, add),
    },
  },
  setOff(state, cause) {
    if (cause.type === 'delivery') return cause.delivery.do ? [targetDo(state, cause.delivery.do)] : NONE;
    if (cause.type !== 'act') return NONE;
    const { action: name, target } = cause;
    const own: Reactions = [actionRules(state, name).do, { other: target }];
    return isOwnTargetAlone(state, target) ? [own, targetDo(state, { of: 'actions', name, by: state.id })] : [own];
  },
  partner: (state, event) =>
    event.type === 'act' && event.target !== undefined
      ? { id: event.target, asTarget: vetoesOfTarget(state, event.action, event.target)[0]?.reason ?? true }
      : undefined,
  checkRules({ actions }, known) {
    for (const [name, { costs, effect }] of Object.entries(actions)) {
      demandGauges(known, ['actions', name, 'costs'], costs);
      demandKnown(known, 'effect', ['actions', name, 'effect'], effect);
    }
  },
};
