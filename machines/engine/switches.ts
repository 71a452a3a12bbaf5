/** Keeps a character's switches right, by reading again only the formulas whose inputs have changed. */

import { differences, NONE } from './basics/entries.js';
import { type Bounds, isWithin, leavesAt, narrowed, UNBOUNDED } from './formulas/bounds.js';
import type { NoteThreshold } from './formulas/term.js';
import type { FormulaCache, SituationInputs, Watcher } from './formulas/watcher.js';
import { gaugeValue, lineAt } from './gauges.js';
import { draftAt, perSituation, type State } from './state.js';

type Cache = FormulaCache<State>;

const toJSON = (): undefined => undefined;

/** Sets each switch by its condition, and says whether any moved. One may depend on another, so call it until none does. */
export function moveSwitches(state: State): boolean {
  const { rules, situation } = state;
  if (rules.switches.length === 0) return false;
  const cache = refresh(state);
  const hasMoved = cache.switches !== situation.switches;
  if (hasMoved) state.situation = rules.situations.of(situation.states, situation.extras, cache.switches);
  // The same text, but a copy that is shared.
  cache.switches = state.situation.switches;
  return hasMoved;
}

/** For a state that is being built, and is about to be read before it settles. */
export function setSwitches(state: State): void {
  for (let left = state.rules.switches.length; left > 0 && moveSwitches(state); ) left--;
}

/** The next age at which time alone can move a switch or change a stat. */
export function watchersDue(state: State): number {
  const { bounds, inputs } = refresh(state);
  let due = Infinity;
  for (const { index } of state.rules.watchers.gauges)
    for (let slot = index; slot < bounds.length; slot += state.lines.length)
      due = Math.min(due, leavesAt(bounds[slot] as Bounds, lineAt(state, index), state.age));
  for (const watcher of inputs.readingClocks) due = Math.min(due, dueOfDoses(state, watcher));
  return due;
}

function dueOfDoses(state: State, { formula, effect }: Watcher<State>, note?: NoteThreshold): number {
  return Math.min(...state.effects.map((dose) => (dose.effect === effect ? formula.due(state, dose, note) : Infinity)));
}

const inputsOf = perSituation(({ rules: { watchers }, situation }): SituationInputs<State> => {
  const ofTraits = new Map<string, readonly Watcher<State>[]>();
  for (const { key, traits, effect } of situation.influences)
    if (traits?.add || traits?.multiply) ofTraits.set(key, watchers.ofTraits(traits, effect));
  const reading = [...ofTraits.values()]
    .flat()
    .filter(({ formula, readsClock }) => readsClock || formula.reads.size > 0);
  return {
    tags: new Set([...situation.tags].map((tag) => `tag:${tag}`).filter((input) => watchers.inputs.has(input))),
    ofTraits,
    reading,
    readingClocks: reading.filter(({ readsClock }) => readsClock),
  };
});

/** Brings the state's cache up to date. */
function refresh(state: State): Cache {
  state.formulaCache = updated(state, state.formulaCache ?? startingCache(state));
  return state.formulaCache;
}

const startingCaches = new WeakMap<object, Cache | undefined>();

/** That of a character with nothing but what the rules give it, so that a spawn or a load reads only what differs. */
function startingCache(state: State): Cache {
  const { rules } = state;
  if (!startingCaches.has(rules)) {
    let gaveNaN = false;
    const cache = readAll(
      Object.assign(draftAt(state, 0, 0), {
        situation: rules.situations.first,
        lines: rules.initialLines,
        effects: NONE,
        fields: rules.initialFields,
        host: { reportOnce: () => (gaveNaN = true) },
      }),
    );
    // Each world must be told of a NaN, but only if one of its own characters meets it.
    startingCaches.set(rules, gaveNaN ? undefined : cache);
  }
  return startingCaches.get(rules) ?? readAll(state);
}

function readAll(state: State): Cache {
  const { lines, effects, fields, rules, situation } = state;
  const [inputs, maxima, bounds] = [
    inputsOf(state),
    lines.map(({ max }) => max),
    [...lines, ...lines].map(() => UNBOUNDED),
  ];
  const cache: Cache = {
    inputs,
    effects,
    fields,
    maxima,
    bounds,
    switches: situation.switches,
    openGates: new Set(),
    toJSON,
  };
  readAgain(state, cache, NONE, [...rules.watchers.all, ...inputs.reading]);
  return cache;
}

function updated(state: State, old: Cache): Cache {
  const { age, effects, fields, rules } = state;
  const inputs = inputsOf(state);
  const changed: string[] = [];
  let { maxima, bounds } = old;
  for (const { index, name } of rules.watchers.gauges) {
    const line = lineAt(state, index);
    if (line.max !== maxima[index]) {
      changed.push(`max:${name}`);
      maxima = maxima.with(index, line.max);
    }
    for (let slot = index; slot < bounds.length; slot += maxima.length) {
      if (isWithin(bounds[slot] as Bounds, line, age)) continue;
      changed.push(`${slot === index ? 'gauge' : 'value'}:${name}`);
      bounds = bounds.with(slot, UNBOUNDED);
    }
  }
  if (fields !== old.fields)
    for (const changedInputs of rules.hooks.changedInputs)
      for (const input of changedInputs(old.fields, fields)) changed.push(input);
  const isSame = inputs === old.inputs && effects === old.effects;
  if (isSame && changed.length + inputs.readingClocks.length === 0) return old;

  const disturbed = [...inputs.readingClocks];
  if (inputs !== old.inputs) {
    for (const tag of inputs.tags) if (!old.inputs.tags.has(tag)) changed.push(tag);
    for (const tag of old.inputs.tags) if (!inputs.tags.has(tag)) changed.push(tag);
    for (const [key, watchers] of inputs.ofTraits) if (!old.inputs.ofTraits.has(key)) disturbed.push(...watchers);
    for (const [key, watchers] of old.inputs.ofTraits)
      if (!inputs.ofTraits.has(key)) for (const { decides } of watchers) changed.push(decides as string);
  }
  if (effects !== old.effects) {
    for (const { effect } of differences(old.effects, effects)) {
      changed.push(`effect:${effect}`);
      disturbed.push(...(inputs.ofTraits.get(`effect:${effect}`) ?? NONE));
    }
  }

  const cache = { inputs, effects, fields, maxima, bounds, switches: old.switches, openGates: old.openGates, toJSON };
  // Most often only a tag such as `sprinting` has changed, and every formula that reads it is behind a closed gate.
  const mayBeRead =
    old.openGates.size + inputs.reading.length > 0
      ? changed.length > 0
      : changed.some((it) => rules.watchers.byInput.has(it));
  if (mayBeRead || disturbed.length > 0) readAgain(state, cache, changed, disturbed);
  return cache;
}

/** Fills in a new cache. It replaces and never changes the lists, which an older cache shares. */
function readAgain(state: State, cache: Cache, changed: readonly string[], first: readonly Watcher<State>[]): void {
  const noteFrom =
    (firstSlot: number): NoteThreshold =>
    (gauge, threshold) => {
      const slot = firstSlot + gauge;
      const bounds = narrowed(cache.bounds[slot] as Bounds, gaugeValue(state, gauge), threshold);
      if (bounds !== cache.bounds[slot]) cache.bounds = cache.bounds.with(slot, bounds);
    };
  const [forComparers, forValues] = [noteFrom(0), noteFrom(state.lines.length)];
  const flipped: number[] = [];
  let openGates: Set<Watcher<State>> | undefined;
  for (const watcher of readersOf(state, cache, changed, first)) {
    const { decides, formula, gate, effect } = watcher;
    const isOpen = !gate || !!gate.read(state, undefined);
    const deciding = isOpen ? formula : gate;
    const note = deciding.readsValues ? forValues : forComparers;
    if (effect) dueOfDoses(state, watcher, note);
    else deciding.due(state, undefined, note);
    if (gate && isOpen !== cache.openGates.has(watcher)) {
      openGates ??= new Set(cache.openGates);
      if (!openGates.delete(watcher)) openGates.add(watcher);
    }
    if (typeof decides === 'number' && (isOpen && formula.read(state, undefined)) !== (cache.switches[decides] === '1'))
      flipped.push(decides);
  }
  if (openGates) cache.openGates = openGates;
  if (flipped.length > 0) cache.switches = withFlipped(cache.switches, flipped);
}

/** `first`, and the watchers that read one of the inputs, directly or through stats. */
function readersOf(
  { rules }: State,
  { openGates, inputs }: Cache,
  changed: readonly string[],
  first: readonly Watcher<State>[],
): Set<Watcher<State>> {
  const found = new Set<Watcher<State>>();
  let next = [...changed];
  const add = (watcher: Watcher<State>): void => {
    if (typeof watcher.decides === 'string' && !found.has(watcher)) next.push(watcher.decides);
    found.add(watcher);
  };
  for (const watcher of first) add(watcher);
  while (next.length > 0) {
    const round = new Set(next);
    next = [];
    for (const input of round) for (const watcher of rules.watchers.byInput.get(input) ?? NONE) add(watcher);
    for (const unindexed of [openGates, inputs.reading])
      for (const watcher of unindexed) for (const input of watcher.formula.reads) if (round.has(input)) add(watcher);
  }
  return found;
}

function withFlipped(switches: string, indexes: number[]): string {
  const parts: string[] = [];
  let from = 0;
  for (const index of indexes.sort((a, b) => a - b)) {
    parts.push(switches.slice(from, index), switches[index] === '1' ? '0' : '1');
    from = index + 1;
  }
  return parts.join('') + switches.slice(from);
}
