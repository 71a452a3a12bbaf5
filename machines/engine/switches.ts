/** Switches that read nothing but one gauge are kept together, and are not read again while that gauge stays as it was. */

import type { Line } from '../types/view.js';
import { valueAt } from './basics/line.js';
import { perObject } from './basics/per-object.js';
import type { CompiledRules } from './compiled-rules.js';
import { dueOf, holds } from './evaluate.js';
import type { Condition } from './formulas/term.js';
import { lineAt } from './gauges.js';
import type { State } from './state.js';

interface Member {
  /** Its place among the rules' switches. */
  readonly index: number;
  readonly when: Condition | undefined;
}

/** What it remembers follows from a gauge alone, so all characters can share it. */
export class SwitchGroup {
  readonly members: Member[] = [];
  /** Undefined for the group of all other switches, which are read every time. */
  readonly #gauge: number | undefined;
  /** The switches that were last found to be right, and for which value and maximum. */
  #switches: string | undefined;
  #value = Number.NaN;
  #max = Number.NaN;
  readonly #dues = new WeakMap<Line, { readonly from: number; readonly due: number }>();

  constructor(gauge: number | undefined) {
    this.#gauge = gauge;
  }

  /** The switches, with each member set by its condition. */
  set(state: State, switches: string): string {
    if (this.#gauge !== undefined) {
      const line = lineAt(state, this.#gauge);
      const value = valueAt(line, state.age);
      if (value === this.#value && line.max === this.#max && switches === this.#switches) return switches;
      this.#value = value;
      this.#max = line.max;
    }
    let set = switches;
    for (const { index, when } of this.members) {
      const position = !when || holds(state, when) ? '1' : '0';
      if (position !== set[index]) set = set.slice(0, index) + position + set.slice(index + 1);
    }
    this.#switches = set;
    return set;
  }

  /** The next age at which time alone can move a member. */
  due(state: State): number {
    const line = this.#gauge === undefined ? undefined : lineAt(state, this.#gauge);
    if (line?.perSecond === 0) return Infinity;
    const known = line && this.#dues.get(line);
    if (known && known.from <= state.age && state.age < known.due) return known.due;
    let due = Infinity;
    for (const { when } of this.members) due = Math.min(due, dueOf(state, when));
    if (line) this.#dues.set(line, { from: state.age, due });
    return due;
  }
}

export const switchGroupsOf = perObject((rules: CompiledRules): readonly SwitchGroup[] => {
  const byGauge = new Map<number | undefined, SwitchGroup>();
  for (const [index, { when }] of rules.switches.entries()) {
    const gauge = soleGaugeOf(rules, when);
    const group = byGauge.get(gauge) ?? new SwitchGroup(gauge);
    group.members.push({ index, when });
    byGauge.set(gauge, group);
  }
  return [...byGauge.values()];
});

function soleGaugeOf({ formulas, gauges }: CompiledRules, when: Condition | undefined): number | undefined {
  const reads = [...(typeof when === 'string' ? (formulas.get(when)?.reads ?? []) : [])];
  if (reads.length === 0) return undefined;
  return gauges.find(({ name }) => reads.every((read) => read === `gauge:${name}` || read === `max:${name}`))?.index;
}

/** Sets each switch by its condition, and says whether any moved. One may depend on another, so call it until none does. */
export function moveSwitches(state: State): boolean {
  const { rules, situation } = state;
  if (rules.switches.length === 0) return false;
  // A state that is being built has no switches yet.
  let switches = situation.switches || '0'.repeat(rules.switches.length);
  for (const group of switchGroupsOf(rules)) switches = group.set(state, switches);
  if (switches === situation.switches) return false;
  state.situation = rules.situations.of(situation.states, situation.extras, switches);
  return true;
}

/** For a state that is being built, and is about to be read before it settles. */
export function setSwitches(state: State): void {
  for (let left = state.rules.switches.length; left > 0 && moveSwitches(state); ) left--;
}
