/** Judges the states that a search visits, and keeps the shortest way to each fault. */

import { blame, quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import { refusePromise } from '../../../machines/machine/plugins.js';
import type { CharacterReader } from '../../../machines/machine/reader.js';
import { Flaps } from './flapping.js';
import type { Group } from './model/groups.js';
import type { Sandbox } from './model/sandbox.js';
import { TracingReader } from './model/tracing-reader.js';
import type { Visit, Visitor } from './search/explore.js';
import { isAtRest, ownerOf, tagOf } from './search/goals.js';
import type { Suspect } from './suspect.js';
import { Traps } from './traps.js';

/** Must be true of every state of a character. */
export type Invariant = (character: CharacterReader) => boolean;

/** Throws if the invariant does, or if it answers anything but true or false. */
export function holds(name: string, invariant: Invariant, character: CharacterReader): boolean {
  try {
    const answer = invariant(character);
    refusePromise(answer);
    if (typeof answer === 'boolean') return answer;
    throw new VitalchartError('misuse', `it returned ${quote(answer)}, not true or false`);
  } catch (error) {
    throw blame('invalidArgument', `The invariant ${quote(name)} failed`, error);
  }
}

export class Suspects implements Visitor {
  readonly found: Map<string, Suspect> = new Map();
  readonly traps: Traps;
  states = 0;
  readonly #sandbox: Sandbox;
  readonly #invariants: readonly [string, Invariant][];
  readonly #flaps: Flaps;

  constructor(sandbox: Sandbox, invariants: [string, Invariant][], maxStates: number) {
    this.#sandbox = sandbox;
    this.#invariants = invariants;
    this.#flaps = new Flaps(sandbox);
    this.traps = new Traps(sandbox, maxStates);
  }

  arrive(visit: Visit, group: Group): void {
    this.states++;
    for (const [name, invariant] of this.#invariants) this.#judge(visit, group, name, invariant);
    for (const trap of this.traps.at(visit)) this.#keep(`${trap.states.toSorted().join()} ${trap.command}`, trap);
  }

  step(visit: Visit, group: Group): void {
    const { error } = this.#sandbox;
    if (error) this.#keep(error.message, { kind: 'error', message: error.message, states: [], gauges: [], visit });
    for (const flap of this.#flaps.at(visit, group)) this.#keep(flap.states.join(), flap);
  }

  #judge(visit: Visit, group: Group, name: string, invariant: Invariant): void {
    const { links } = this.#sandbox;
    const reader = new TracingReader(visit.state, links);
    const isKept = holds(name, invariant, reader);
    const watched = links.watched.get(name) ?? new Set();
    for (const part of reader.read) watched.add(part);
    links.watched.set(name, watched);
    if (isKept) return;
    const involved = [...reader.read, ...group];
    const influences = visit.state.situation.influences.filter((influence) =>
      ownerOf(links, influence).some((it) => reader.read.has(it) || (involved.includes(it) && !isAtRest(influence))),
    );
    const states = influences.map(tagOf);
    const gauges = [...reader.read].flatMap(({ gauge }) => gauge?.name ?? []);
    const message = `The invariant ${quote(name)} does not hold${states.length ? ` in ${states.join(', ')}` : ''}.`;
    this.#keep(name, { kind: 'invariant', invariant: name, message, states, gauges, visit });
  }

  #keep(name: string, suspect: Suspect): void {
    const key = `${suspect.kind} ${name}`;
    if (suspect.visit.length < (this.found.get(key)?.visit.length ?? Infinity)) this.found.set(key, suspect);
  }
}
