/**
 * The parts that a character is split into for searching: what each remembers, and the commands that move it. A built-in
 * system is one part or several. So is each need, effect and the like of the rules. Reports call them all "systems".
 */

import type { CompiledRules } from '../../../../machines/engine/compiled-rules.js';
import { gaugeValue } from '../../../../machines/engine/gauges.js';
import type { GaugeSpec } from '../../../../machines/engine/specs.js';
import type { State } from '../../../../machines/engine/state.js';
import type { CheckerHints } from '../../../../machines/engine/system.js';
import { timerOf } from '../../../../machines/engine/timers.js';
import { activeTraits, factorOf } from '../../../../machines/engine/traits.js';
import { systemsOn } from '../../../../machines/systems/list.js';
import type { CheckedCommand } from '../../../../machines/types/commands.js';
import type { Hints, Move } from './activities.js';
import { authoredParts } from './authored-parts.js';
import { bucketOf, type Cuts, cutsOf, samplesOf } from './buckets.js';
import type { Level } from './levels.js';
import type { Script } from './script.js';

export interface Part extends Omit<CheckerHints, 'regions' | 'gauge'> {
  /** `stamina`, `hunger`, `effect poison`, `flag vehicle`, `action jump`, `stat load`, `cue signal`, `targetOf escort`. */
  readonly name: string;
  readonly index: number;
  readonly isBuiltIn: boolean;
  readonly regions: readonly number[];
  readonly gauge: (GaugeSpec & Cuts) | undefined;
  readonly tags: readonly string[];
  /** What a `Script` calls it, and the things in it. */
  readonly things: readonly string[];
  /** The modifiers and formula conditions that read it, by their index. They are no parts, as they remember nothing. */
  readonly switches: readonly number[];
  readonly fineMoves: readonly Move[];
  readonly coarseMoves: readonly Move[];
}

export function partsOf(fresh: State, script: Script, levels: readonly Level[]): Part[] {
  const { rules } = fresh;
  // Names with a space cannot be those of a user's need or region.
  const builtIn = systemsOn(rules.settings).flatMap((it) => Object.entries(it.checkerHints?.(rules.settings) ?? {}));
  const switchReads = rules.switches.map(({ when, modifier }) =>
    script.expand(modifier ? [`modifier:${modifier}`] : (rules.formulas.get(when as string)?.reads ?? [])),
  );
  return [...builtIn, ...authoredParts(fresh, script, levels)].map(([name, part]: [string, Hints], index) => {
    const isBuiltIn = index < builtIn.length;
    const regions = (part.regions ?? []).flatMap((region) => rules.regionNamed.get(region) ?? []);
    const spec = rules.gaugeNamed.get(part.gauge ?? '');
    const gauge = spec && { ...spec, ...withFormulas(cutsOf(rules.settings, spec), spec, script, levels) };
    const sets = (detail: keyof Cuts): CheckedCommand[] =>
      gauge ? samplesOf(gauge, gauge[detail]).map((value) => ({ type: 'set', gauge: gauge.name, value })) : [];
    const moves = [...(part.intents ?? []), ...(part.commands ?? [])];
    const granted = regions.flatMap(({ states }) => [...states.values()].flatMap(({ tags }) => tags));
    const tags = [...granted, ...(part.tags ?? [])];
    const things = [
      isBuiltIn ? `system:${name}` : name.replace(' ', ':'),
      ...regions.map((region) => `region:${region.name}`),
      ...(gauge ? [`gauge:${gauge.name}`] : []),
      ...new Set(tags.map((tag) => `tag:${tag}`)),
    ];
    return {
      ...part,
      name,
      index,
      isBuiltIn,
      regions: regions.map((region) => region.index),
      gauge,
      tags,
      things,
      switches: switchReads.flatMap((reads, at) => (things.some((thing) => reads.has(thing)) ? at : [])),
      fineMoves: [...moves, ...(part.partnerMoves ?? []), ...sets('fine')],
      coarseMoves: [...moves.filter((move) => !part.isDetail?.(move)), ...(part.partnerMoves ?? []), ...sets('coarse')],
    };
  });
}

/** A formula is likeliest to go wrong at the ends of a gauge that it reads, so there they always count. */
function withFormulas(cuts: Cuts, { name, min, max }: GaugeSpec, script: Script, levels: readonly Level[]): Cuts {
  const found = levels.filter(({ of }) => of === `gauge:${name}`);
  if (found.length === 0 && !script.readAt([]).includes(`gauge:${name}`)) return cuts;
  return {
    coarse: [...cuts.coarse, ...found, { is: 'atMost', level: min }, { is: 'atLeast', level: max }],
    fine: [...cuts.fine, ...found],
  };
}

/** What a search remembers of a state. Life always counts; time never does. */
export function keyOf(state: State, parts: readonly Part[], detail: keyof Cuts): string {
  const { states, switches: answers } = state.situation;
  let key = states[0] as string;
  for (const { regions, gauge, timers, memory, switches } of parts) {
    key += '|';
    for (const region of regions) key += states[region];
    if (gauge) key += ` ${bucketOf(gaugeValue(state, gauge.index), gauge[detail])} `;
    if (timers && state.timers.length > 0) {
      for (const name of timers) {
        const timer = timerOf(state, name);
        if (timer) key += `${timer.until === Infinity ? '!' : '+'}${name}`;
      }
    }
    if (memory) key += memory(state);
    for (const index of switches) key += answers[index];
  }
  return hasFormulas(state.rules) && isStoppedByFormula(state) ? `${key}|stopped` : key;
}

export function hasFormulas({ formulas, doseFormulas }: CompiledRules): boolean {
  return formulas.size + doseFormulas.size > 0;
}

function isStoppedByFormula(state: State): boolean {
  return activeTraits(state).some(
    (it) => typeof it.traits.speed === 'string' && factorOf(state, it, it.traits.speed) === 0,
  );
}
