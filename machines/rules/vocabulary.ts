/** What the names in a formula mean. */

import { quote } from '../engine/basics/error.js';
import { crossesAt, exactValueAt } from '../engine/basics/line.js';
import { unknownName } from '../engine/basics/nearest.js';
import { nextPulse } from '../engine/basics/numbers.js';
import { perObject } from '../engine/basics/per-object.js';
import { roll } from '../engine/basics/random.js';
import { reportNaN } from '../engine/evaluate.js';
import type { Vocabulary } from '../engine/formulas/compile.js';
import { stillTerm, type Term, type Value, type ValueType } from '../engine/formulas/term.js';
import { gaugeValue, lineAt } from '../engine/gauges.js';
import type { Scope } from '../engine/scope.js';
import { readOther } from '../engine/scope.js';
import type { KnownNames } from '../engine/settings/checks.js';
import type { Settings, Specs } from '../engine/specs.js';
import { is, type State } from '../engine/state.js';
import { ACTION_COOLDOWN, timerOf } from '../engine/timers.js';
import { effectTags, tagsOfEffect } from '../systems/effects/doses.js';
import { teamField } from '../systems/life/death.js';
import { statDue, statOf } from '../systems/stats/value.js';
import { localsAt, weakLocalsAt } from './locals.js';
import type { Place } from './places.js';
import { NO_OTHER } from './places.js';

const gaugeIndexes = perObject(({ gauges }: Specs) => new Map(gauges.map(({ name, index }) => [name, index])));

/** As `effect:NAME`, by each effect's name and by each of its tags. */
const effectsByTag = perObject((settings: Settings) => {
  const byTag = new Map<string, string[]>();
  for (const effect of Object.keys(settings.effects))
    for (const tag of tagsOfEffect(settings, effect))
      if (!byTag.get(tag)?.push(`effect:${effect}`)) byTag.set(tag, [`effect:${effect}`]);
  return byTag;
});

/** Each reads by name, so that it suits any character. What its rules lack is 0 or false. */
const READERS = {
  gauge(state, name) {
    const gauge = state.rules.gaugeNamed.get(name);
    return gauge ? gaugeValue(state, gauge.index) : 0;
  },
  maxOf(state, name) {
    const gauge = state.rules.gaugeNamed.get(name);
    return gauge ? lineAt(state, gauge.index).max : 0;
  },
  stat: (state, name) => (Object.hasOwn(state.rules.settings.stats, name) ? statOf(state, name) : 0),
  has: is,
  stacks: ({ effects }, name) => effects.reduce((sum, it) => sum + (it.effect === name ? it.stacks : 0), 0),
  strength: ({ effects }, name) => effects.reduce((sum, it) => sum + (it.effect === name ? it.strength : 0), 0),
  count: ({ effects, rules }, name) =>
    new Set(effects.flatMap(({ effect }) => (tagsOfEffect(rules.settings, effect).includes(name) ? effect : []))).size,
  remaining(state, name) {
    const ends = state.effects.flatMap(({ effect, until }) => (effect === name ? until : []));
    const until = ends.length > 0 ? Math.max(...ends) : (timerOf(state, ACTION_COOLDOWN + name)?.until ?? 0);
    return Math.max(0, until - state.age);
  },
} satisfies Record<string, (state: State, name: string) => Value>;

type Reader = keyof typeof READERS;

const OF_OTHER = 'other.';

/** Adds what the formula depends on to `reads`, as it is compiled. */
export function vocabularyAt(place: Place, specs: Specs, known: KnownNames, reads: Set<string>): Vocabulary<State> {
  const { settings } = specs;
  const { stats, effects, actions, activities } = settings;
  const [locals, weakLocals] = [localsAt(place, specs), weakLocalsAt(place, specs)];
  const gauges = gaugeIndexes(specs);

  const unknown = (kind: string, name: string, names: Iterable<string>): string =>
    known.gauge.has(name) && !gauges.has(name)
      ? `the gauge ${quote(name)} is switched off`
      : unknownName(kind, name, names);
  const ofEffect = (name: string): string[] | string =>
    known.effect.has(name) ? [`effect:${name}`] : unknownName('effect', name, known.effect);
  const onceOnly = (call: string): string | false =>
    !place.isReadOnce &&
    `${call} is allowed only in a formula that is read once, such as a reaction's, a cost or a duration`;

  /** For each function that takes a name: what it depends on, or else what is wrong. */
  const inputs: Partial<Record<Reader, (name: string) => string[] | string>> = {
    has: (name) => (known.tag.has(name) ? [`tag:${name}`] : unknownName('tag', name, known.tag)),
    maxOf: (name) => (gauges.has(name) ? [`max:${name}`] : unknown('gauge', name, gauges.keys())),
    stacks: ofEffect,
    strength: (name) => onceOnly('strength()') || ofEffect(name),
    count(name) {
      return effectsByTag(settings).get(name) ?? unknownName('effect or tag of one', name, effectTags(settings));
    },
    remaining(name) {
      const all = { effect: effects, action: actions, activity: activities };
      const found = Object.entries(all).flatMap(([kind, map]) => (Object.hasOwn(map, name) ? `${kind}:${name}` : []));
      const names = (): string[] => Object.values(all).flatMap(Object.keys);
      return (
        onceOnly('remaining()') || (found.length > 0 ? found : unknownName('effect, action or activity', name, names()))
      );
    },
  };

  function ofOther(key: string, type: ValueType, read: (other: State, self: State) => Value): Term<State> | string {
    if (!place.hasOther) return NO_OTHER;
    reads.add('other');
    const ifAbsent = type === 'boolean' ? false : 0;
    return stillTerm(type, (state, scope) =>
      readOther(state, (scope as Scope | undefined)?.other, key, (other) => read(other, state), ifAbsent),
    );
  }

  function call(reader: Reader, word: string): Term<State> | string {
    const type = reader === 'has' ? 'boolean' : 'number';
    const isOther = word.startsWith(OF_OTHER) && !known.tag.has(word);
    const name = isOther ? word.slice(OF_OTHER.length) : word;
    const found = inputs[reader]?.(name) ?? [];
    if (typeof found === 'string') return found;
    const read = (state: State): Value => READERS[reader](state, name);
    if (isOther) return ofOther(`${reader}(${name})`, type, read);
    for (const input of found) reads.add(input);
    return stillTerm(type, read);
  }

  const readerOf = (name: string): Reader | undefined =>
    gauges.has(name) ? 'gauge' : Object.hasOwn(stats, name) ? 'stat' : known.tag.has(name) ? 'has' : undefined;
  const unknownWord = (name: string, more: readonly string[]): string =>
    unknown('name', name, [...more, ...gauges.keys(), ...Object.keys(stats), ...known.tag.present()]);

  function nameOfOther(name: string): Term<State> | string {
    const reader = readerOf(name);
    if (reader) return ofOther(name, reader === 'has' ? 'boolean' : 'number', (other) => READERS[reader](other, name));
    return name === 'ally' ? ofOther(name, 'boolean', isAlly) : unknownWord(name, ['ally']);
  }

  return {
    name(name) {
      const reader = readerOf(name);
      const local = locals.get(name) ?? (reader ? undefined : weakLocals.get(name));
      if (local) return local;
      if (reader === 'has') return call(reader, name);
      if (reader) reads.add(`${reader}:${name}`);
      if (reader === 'gauge') return gaugeTerm(gauges.get(name) as number);
      if (reader)
        return {
          type: 'number',
          read: (state) => statOf(state, name),
          due: (state, _, note) => (note ? Infinity : statDue(state, name)),
        };
      if (name === 'other') return ofOther(name, 'boolean', () => true);
      if (name.startsWith(OF_OTHER)) return nameOfOther(name.slice(OF_OTHER.length));
      return unknownWord(name, [...locals.keys(), ...weakLocals.keys()]);
    },
    byName: Object.fromEntries(Object.keys(inputs).map((reader) => [reader, (word) => call(reader as Reader, word)])),
    roll: place.hasLuck ? roll : undefined,
    notANumber: (state) => reportNaN(state, place.path),
  };
}

function isAlly(other: State, self: State): boolean {
  return other.id === self.id || (teamField.of(self) !== null && teamField.of(self) === teamField.of(other));
}

function gaugeTerm(gauge: number): Term<State> {
  return {
    type: 'number',
    read: (state) => gaugeValue(state, gauge),
    due(state, _, note) {
      note?.(gauge, { is: 'atLeast', level: gaugeValue(state, gauge) });
      note?.(gauge, { is: 'atMost', level: gaugeValue(state, gauge) });
      const line = lineAt(state, gauge);
      return line.perSecond === 0 || exactValueAt(line, state.age) === line.stop
        ? Infinity
        : nextPulse(state.age, line.every);
    },
    crossing(state, _, threshold, note) {
      note?.(gauge, threshold);
      return crossesAt(lineAt(state, gauge), state.age, threshold.is, threshold.level);
    },
  };
}
