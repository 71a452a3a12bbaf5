/** What the names in a formula mean. */

import { type Path, quote } from '../engine/basics/error.js';
import { crossesAt, exactValueAt } from '../engine/basics/line.js';
import { unknownName } from '../engine/basics/nearest.js';
import { nextPulse } from '../engine/basics/numbers.js';
import { perObject } from '../engine/basics/per-object.js';
import { roll } from '../engine/basics/random.js';
import { reportNaN } from '../engine/evaluate.js';
import type { Vocabulary } from '../engine/formulas/compile.js';
import { stillTerm, type Term, type Value, type ValueType } from '../engine/formulas/term.js';
import { gaugeValue, lineAt } from '../engine/gauges.js';
import type { KnownNames } from '../engine/settings/checks.js';
import type { Specs } from '../engine/specs.js';
import { type Dose, is, type State } from '../engine/state.js';
import { effectTags, tagsOfEffect } from '../systems/effects/doses.js';
import { CUES } from '../systems/list.js';
import { statDue, statOf } from '../systems/stats/value.js';
import type { Cue } from '../types/cues.js';
import { namesInCue } from './cue-names.js';

/** Where a formula stands, which decides what else it may name. */
export interface Place {
  readonly path: Path;
  readonly hasDose?: boolean;
  readonly cue?: Cue['type'] | undefined;
  readonly hasLuck?: boolean;
}

const gaugeIndexes = perObject(({ gauges }: Specs) => new Map(gauges.map(({ name, index }) => [name, index])));

/** Adds what the formula depends on to `reads`, as it is compiled. */
export function vocabularyAt(place: Place, specs: Specs, known: KnownNames, reads: Set<string>): Vocabulary<State> {
  const { stats, effects } = specs.settings;
  const locals = localsAt(place, specs);
  const gauges = gaugeIndexes(specs);
  const noted = (kind: string, name: string, term: Term<State>): Term<State> => {
    reads.add(`${kind}:${name}`);
    return term;
  };
  const unknown = (kind: string, name: string, names: Iterable<string>): string =>
    known.gauge.has(name) && !gauges.has(name)
      ? `the gauge ${quote(name)} is switched off`
      : unknownName(kind, name, names);
  const tag = (name: string): Term<State> =>
    noted(
      'tag',
      name,
      stillTerm('boolean', (state) => is(state, name)),
    );
  return {
    name(name) {
      const [local, gauge] = [locals.get(name), gauges.get(name)];
      if (local) return local;
      if (gauge !== undefined) return noted('gauge', name, gaugeTerm(gauge));
      if (Object.hasOwn(stats, name))
        return noted('stat', name, {
          type: 'number',
          read: (state) => statOf(state, name),
          due: (state) => statDue(state, name),
        });
      if (known.tag.has(name)) return tag(name);
      return unknown('name', name, [...locals.keys(), ...gauges.keys(), ...Object.keys(stats), ...known.tag.present()]);
    },
    byName: {
      has: (name) => (known.tag.has(name) ? tag(name) : unknownName('tag', name, known.tag)),
      maxOf(name) {
        const gauge = gauges.get(name);
        if (gauge === undefined) return unknown('gauge', name, gauges.keys());
        return noted(
          'max',
          name,
          stillTerm('number', (state) => lineAt(state, gauge).max),
        );
      },
      stacks(name) {
        if (!known.effect.has(name)) return unknownName('effect', name, known.effect);
        return noted(
          'effect',
          name,
          stillTerm('number', (state) =>
            state.effects.reduce((sum, it) => sum + (it.effect === name ? it.stacks : 0), 0),
          ),
        );
      },
      count(name) {
        const counted = Object.keys(effects).filter((effect) => tagsOfEffect(specs.settings, effect).includes(name));
        if (counted.length === 0) return unknownName('effect or tag of one', name, effectTags(specs.settings));
        for (const effect of counted) reads.add(`effect:${effect}`);
        return stillTerm(
          'number',
          (state) => counted.filter((effect) => state.effects.some((it) => it.effect === effect)).length,
        );
      },
    },
    roll: place.hasLuck ? roll : undefined,
    notANumber: (state) => reportNaN(state, place.path),
  };
}

function gaugeTerm(gauge: number): Term<State> {
  return {
    type: 'number',
    read: (state) => gaugeValue(state, gauge),
    due(state) {
      const line = lineAt(state, gauge);
      return line.perSecond === 0 || exactValueAt(line, state.age) === line.stop
        ? Infinity
        : nextPulse(state.age, line.every);
    },
    crossing: (state, _, threshold) => crossesAt(lineAt(state, gauge), state.age, threshold.is, threshold.level),
  };
}

/** A number of milliseconds that rises or falls with age. */
function clockTerm(direction: 1 | -1, read: (state: State, dose: Dose) => number): Term<State> {
  return {
    type: 'number',
    read: (state, dose) => read(state, dose as Dose),
    due: (state, dose) => (read(state, dose as Dose) === Infinity ? Infinity : state.age + 1),
    crossing(state, dose, { level }) {
      const wait = (level - read(state, dose as Dose)) * direction;
      return wait >= 0 ? state.age + wait : Infinity;
    },
  };
}

function localsAt({ hasDose, cue: type }: Place, specs: Specs): Map<string, Term<State>> {
  const locals = new Map<string, Term<State>>();
  if (hasDose) {
    locals.set(
      'elapsed',
      clockTerm(1, (state, dose) => state.age - (dose.appliedAt ?? dose.since)),
    );
    locals.set(
      'remaining',
      clockTerm(-1, (state, dose) => Math.max(0, dose.until - state.age)),
    );
  }
  for (const [field, valueType] of Object.entries<ValueType>(
    type ? { ...CUES[type]?.fields, age: 'number', id: 'string' } : {},
  ))
    locals.set(`cue.${field}`, {
      ...stillTerm(valueType, (_, fields) => (fields as Record<string, Value | null>)[field] ?? ''),
      cannotBe(name) {
        const names = name !== '' && namesInCue(specs, type as Cue['type'], field);
        return (
          !!names && !names.has(name) && unknownName(field === 'from' || field === 'to' ? 'state' : field, name, names)
        );
      },
    });
  return locals;
}
