/** Poison, slows and whatever else the rules name. Each source has its own dose of an effect. */

import { invalid } from '../../engine/basics/error.js';
import { modest, optional, optionalDuration, optionalText, text } from '../../engine/basics/kinds.js';
import { expectName } from '../../engine/basics/nearest.js';
import { fieldsOf } from '../../engine/basics/shape.js';
import { DEAD } from '../../engine/basics/tags.js';
import { COMPARISONS } from '../../engine/basics/threshold.js';
import type { CompiledRules } from '../../engine/compiled-rules.js';
import { demand, demandKnown, demandOneComparison } from '../../engine/settings/checks.js';
import type { Dose } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { resituate } from '../../engine/timers.js';
import type { EffectView } from '../../types/view.js';
import {
  applyEffect,
  durationVeto,
  effectRules,
  effectTags,
  effectVeto,
  endEffects,
  endFinishedEffects,
  endsDue,
  endsWithCaster,
  forecastOfDose,
  newestFirst,
  sourceOfDose,
  tagsOfEffect,
  takeFrom,
} from './doses.js';
import { effectDue, pulseEffect } from './pulses.js';

// A formula may give any number, so these are rounded down where they are used.
const howMany = optional(modest);

function checkEffectName({ settings }: CompiledRules, { effect }: { effect?: string | undefined }): void {
  expectName('invalidCommand', 'effect', settings.effects, ['effect'], effect);
}

const ofDose = { effect: 'string', source: 'string' } as const;

export const effectsSystem: System = {
  name: 'effects',
  cues: {
    effectApplied: { fields: ofDose, firedBy: ['effect'] },
    effectPulse: { fields: ofDose, firedBy: ['effect'] },
    effectEnded: { fields: { ...ofDose, reason: 'string' }, firedBy: ['effect'] },
  },
  commands: {
    apply: {
      from: 'server',
      writes: ({ effect }) => [`effect:${effect}`],
      fields: {
        effect: text,
        source: optionalText,
        duration: optionalDuration,
        strength: optional(modest),
        by: optionalText,
      },
      subjects: { all: (rules) => [...effectTags(rules)], of: ({ effect }, rules) => tagsOfEffect(rules, effect) },
      checkNames: checkEffectName,
      refusedWhile: DEAD,
      vetoes: (state, command) => [
        effectVeto(state, command.effect, sourceOfDose(command)),
        durationVeto(state, command.effect, command.duration),
      ],
      run: (state, command) => applyEffect(state, command.effect, sourceOfDose(command), command),
    },
    remove: {
      from: 'server',
      writes: ({ effect, tag }) => [tag ? `tag:${tag}` : `effect:${effect}`],
      fields: { effect: optionalText, tag: optionalText, source: optionalText, count: howMany, stacks: howMany },
      checkNames(rules, command) {
        if ((command.effect === undefined) === (command.tag === undefined))
          throw invalid(
            'invalidCommand',
            ['effect'],
            command.tag ? 'does not go with `tag`' : 'is required, or else `tag`',
          );
        if (command.count !== undefined && command.stacks !== undefined)
          throw invalid('invalidCommand', ['stacks'], 'does not go with `count`');
        checkEffectName(rules, command);
        expectName('invalidCommand', 'tag of an effect', effectTags(rules.settings), ['tag'], command.tag);
      },
      run(state, { effect, tag, source, count = Infinity, stacks }) {
        const isNamed = (name: string): boolean =>
          tag ? tagsOfEffect(state.rules.settings, name).includes(tag) : name === effect;
        const doses = newestFirst(
          state.effects.filter((it) => isNamed(it.effect) && (source ?? it.source) === it.source),
        );
        const chosen = [...new Set(doses.map((dose) => dose.effect))].slice(0, Math.floor(count));
        if (stacks !== undefined) takeFrom(state, doses, 'stacks', Math.floor(stacks));
        else endEffects(state, 'removed', (dose) => doses.includes(dose) && chosen.includes(dose.effect));
      },
    },
  },
  pulse(state, chart) {
    for (const old of state.effects) {
      // An earlier pulse may have ended it or, if it is a shield, put a weaker copy in its place.
      const isCopy = (it: Dose): boolean =>
        it.effect === old.effect && it.source === old.source && it.since === old.since;
      const dose = state.effects.includes(old)
        ? old
        : state.rules.shields.has(old.effect) && state.effects.find(isCopy);
      if (dose && pulseEffect(state, dose)) chart.settle(state);
    }
  },
  settle: endFinishedEffects,
  scopeOf(state, { effect }) {
    if (!effect) return undefined;
    const isOfEffect = (it: Dose): boolean => it.effect === effect;
    const dose = newestFirst(state.effects.filter(isOfEffect))[0] ?? (state.step.endedDoses as Dose[]).find(isOfEffect);
    return dose ? { dose, other: dose.by } : undefined;
  },
  onNotice(state, notice) {
    const caster = notice.type === 'delivery' && notice.delivery.gone;
    if (caster) endEffects(state, 'gone', (dose) => dose.by === caster && endsWithCaster(state, dose));
  },
  // With no cue, as if it had never been saved. Its `onExit` still runs.
  onRelog(state) {
    if (!state.effects.some((dose) => endsWithCaster(state, dose))) return;
    state.effects = state.effects.filter((dose) => !endsWithCaster(state, dose));
    resituate(state);
  },
  onLifeEnd(state, cause) {
    endEffects(
      state,
      cause === 'death' ? 'died' : 'respawned',
      ({ effect }) => !effectRules(state, effect).survivesDeath,
    );
  },
  onRespawn(state) {
    const { respawnEffect } = state.rules.settings.life;
    if (respawnEffect !== undefined) applyEffect(state, respawnEffect, 'respawn');
  },
  expire: (state) => state.effects.length > 0 && endEffects(state, 'expired', ({ until }) => until <= state.age),
  due(state) {
    let due = endsDue(state);
    for (const dose of state.effects) due = Math.min(due, effectDue(state, dose));
    return due;
  },
  viewShape: {
    effects: {
      items: fieldsOf<EffectView>({
        effect: 'string',
        source: 'string',
        strength: 'number',
        stacks: 'number',
        remaining: 'duration',
        length: 'duration',
      }),
    },
  },
  view(state, view) {
    view.effects = state.effects.map(forecastOfDose);
  },
  checkRules({ effects }, known) {
    for (const [name, { until }] of Object.entries(effects)) {
      if (!until) continue;
      const path = ['effects', name, 'until'];
      demandKnown(known, 'gauge', [...path, 'gauge'], until.gauge);
      const compares = COMPARISONS.some((key) => until[key] !== undefined);
      if (until.gauge !== undefined) demandOneComparison(until, path);
      else demand(until.when !== undefined && !compares, path, 'needs `when`, or a `gauge` to compare');
    }
  },
};
