/** Hunger, thirst and whatever else the rules name: a gauge that moves by itself, and a region of its bands. */

import { bandOf } from '../../engine/bands.js';
import { NONE } from '../../engine/basics/entries.js';
import type { Path } from '../../engine/basics/error.js';
import { number, optional, optionalText, optionalToggle } from '../../engine/basics/kinds.js';
import { expectName } from '../../engine/basics/nearest.js';
import { DEAD, DYING, HELPLESS } from '../../engine/basics/tags.js';
import { gaugeValue } from '../../engine/gauges.js';
import { checkBand, demand, demandGauges, demandKnown, type KnownNames } from '../../engine/settings/checks.js';
import { type GaugeDefinition, HEALTH } from '../../engine/specs.js';
import type { State } from '../../engine/state.js';
import { type CheckerHints, type System, statesWithTraits } from '../../engine/system.js';
import { RATE_DELAY } from '../../engine/timers.js';
import { veto, whileAny } from '../../engine/vetoes.js';
import { DEFAULT_SOURCE } from '../../types/names.js';
import { unlessAllowed } from '../custody/allows.js';
import { applyEffect, durationVeto, effectVeto, isEffectBlocked } from '../effects/doses.js';
import { adjust, heal } from '../life/health.js';
import { maximumOf } from '../stats/maximum.js';
import { needChart } from './chart.js';
import { ambientField, areNeedsQuiet, movesNeedsAlike, needsDue, rateNeeds, withinAmbientRange } from './rates.js';
import type { NeedRules } from './settings.js';

export const needsSystem: System = {
  name: 'needs',
  fields: [ambientField],
  gauges: ({ needs, stats }) =>
    Object.entries(needs).map(([name, need]) => gaugeOfNeed(name, need, maximumOf(need.max, stats))),
  addedRegions: ({ needs }) =>
    Object.entries(needs).map(([name, { bands }]) => ({
      name,
      kind: 'need',
      states: statesWithTraits({ ok: {}, ...bands }),
      chart: needChart,
    })),
  commands: {
    consume: {
      from: 'server',
      writes: ({ restores = {}, effect }) => [
        ...Object.keys(restores).map((gauge) => `gauge:${gauge}`),
        `effect:${effect}`,
      ],
      fields: { restores: optional({ is: 'byGauge', of: number() }), effect: optionalText, assisted: optionalToggle },
      checkNames({ knownGauges, settings }, { restores = {}, effect }) {
        for (const gauge of Object.keys(restores))
          expectName('invalidCommand', 'gauge', knownGauges, ['restores', gauge], gauge);
        expectName('invalidCommand', 'effect', settings.effects, ['effect'], effect);
      },
      refusedWhile: DEAD,
      vetoes: (state, { restores = {}, effect, assisted }) => [
        ...(assisted ? NONE : whileAny(state, unlessAllowed(state.rules.settings, 'consume', HELPLESS))),
        effect === undefined
          ? isFull(state, restores) && veto('needs', 'full')
          : !isEffectBlocked(state, effect) &&
            (effectVeto(state, effect, DEFAULT_SOURCE) ?? durationVeto(state, effect)),
      ],
      run(state, { restores = {}, effect }) {
        for (const [name, amount] of Object.entries(restores)) {
          const gauge = state.rules.gaugeNamed.get(name);
          if (gauge?.index === HEALTH && amount > 0) heal(state, amount, 'consume');
          else if (gauge) adjust(state, gauge.index, amount, 'consume');
        }
        if (effect !== undefined) applyEffect(state, effect, DEFAULT_SOURCE);
      },
    },
    ambient: {
      from: 'server',
      isSolo: true,
      fields: { temperature: number() },
      run: (state, { temperature }) => ambientField.set(state, withinAmbientRange(temperature, state)),
    },
  },
  afterStep(state, before) {
    if (!movesNeedsAlike(state, before)) state.needsDue = 0;
  },
  rate(state) {
    if (!areNeedsQuiet(state)) rateNeeds(state);
  },
  due: needsDue,
  viewShape: { ambient: 'number', smell: 'number' },
  view(state, view) {
    const { gauge } = state.rules.settings.smell;
    view.ambient = ambientField.of(state);
    view.smellGauge = state.rules.gaugeNamed.has(gauge) ? gauge : null;
  },
  checkRules({ needs, ambient: { min, start, max }, smell, stats }, known) {
    demandKnown(known, 'gauge', ['smell', 'gauge'], smell.gauge);
    demand(min <= start && start <= max, ['ambient', 'start'], `must be between min (${min}) and max (${max})`);
    for (const [name, need] of Object.entries(needs))
      checkNeed({ ...need, ...maximumOf(need.max, stats) }, ['needs', name], known);
  },
  checkerHints({ needs, ambient }): Record<string, CheckerHints> {
    if (!Object.values(needs).some(({ drift }) => drift?.perAmbient)) return {};
    return {
      'ambient temperature': {
        commands: [ambient.min, ambient.max, ambient.start].map((temperature) => ({ type: 'ambient', temperature })),
        memory: (state) => ambientField.of(state),
        isFrozen: () => true,
      },
    };
  },
};

function gaugeOfNeed(name: string, need: NeedRules, maximum: ReturnType<typeof maximumOf>): GaugeDefinition {
  const across = (durationMs: number): number => ((maximum.max - need.min) * 1000) / durationMs;
  return {
    ...need,
    ...maximum,
    name,
    isPlain: true,
    rates: need.rates.map(({ when, perSecond, emptyIn, fillIn, delay }, index) => ({
      when,
      delay: delay ? { timer: `${RATE_DELAY}${name}.${index}`, ms: delay } : undefined,
      perSecond: perSecond ?? (emptyIn ? -across(emptyIn) : across(fillIn as number)),
    })),
    pausedWhen: [[DYING], need.pausedWhen],
    bands: Object.entries(need.bands).map(([band, limits]) => bandOf(band, limits)),
    need,
  };
}

/** Gauges that are switched off are passed over. */
function isFull(state: State, restores: Readonly<Record<string, number>>): boolean {
  const gauges = Object.keys(restores).flatMap((name) => state.rules.gaugeNamed.get(name) ?? []);
  return (
    gauges.length > 0 &&
    gauges.every(({ index, need }) => {
      const value = gaugeValue(state, index);
      return value > (need?.fullAbove ?? Infinity) || value < (need?.fullBelow ?? -Infinity);
    })
  );
}

function checkNeed(
  { min, max, start = max, rates, bands, respawnPenalty }: NeedRules & { max: number },
  path: Path,
  known: KnownNames,
): void {
  demandGauges(known, [...path, 'respawnPenalty', 'start'], respawnPenalty?.start);
  demand(min < max, [...path, 'max'], `must be above min (${min})`);
  demand(min <= start && start <= max, [...path, 'start'], `must be between min (${min}) and max (${max})`);
  for (const [index, { perSecond, emptyIn, fillIn }] of rates.entries()) {
    const given = [perSecond, emptyIn, fillIn].filter((value) => value !== undefined);
    demand(given.length === 1, [...path, 'rates', index], 'needs exactly one of perSecond, emptyIn and fillIn');
  }
  for (const [name, band] of Object.entries(bands)) {
    demand(name !== 'ok', [...path, 'bands', name], 'is the state outside every band; rename this one');
    checkBand(band, [...path, 'bands', name]);
  }
}
