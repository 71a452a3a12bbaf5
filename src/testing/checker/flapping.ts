import { is, type State } from '../../../machines/engine/state.js';
import { wishField } from '../../../machines/systems/gait/wish.js';
import { ambientField } from '../../../machines/systems/needs/rates.js';
import { stressorsField } from '../../../machines/systems/stress/gauge.js';
import type { Part } from './model/parts.js';
import type { Sandbox } from './model/sandbox.js';
import type { Visit } from './search/explore.js';
import { waitExactly } from './search/waiting.js';
import type { Suspect } from './suspect.js';

/** Three round trips. */
const CHANGES = 6;
const QUICK_TRIP_MS = 1000;
/** Changes of other things to sit through between two of its own. */
const MAX_OTHER_CHANGES = 6;

/** Something that can flap: a gauge's bands, a modifier, or a region with transitions of its own. */
interface Flapper {
  readonly name: string;
  readonly gauge?: Part['gauge'];
  /** Its state as a tag; nothing for a modifier that does not hold. */
  stateIn(state: State): string;
}

export class Flaps {
  readonly #sandbox: Sandbox;
  /** By the part's index. */
  readonly #flappers: readonly Flapper[][];
  readonly #probed = new Set<string>();

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
    this.#flappers = sandbox.links.parts.map((part) => flappersOf(sandbox, part));
  }

  /** What has just changed, or been put on an edge, and goes back and forth from there. */
  at(visit: Visit, group: readonly Part[]): Suspect[] {
    const { state, command, parent, length } = visit;
    const found: Suspect[] = [];
    for (const { index, gauge } of group) {
      for (const flapper of this.#flappers[index] ?? []) {
        if (flapper.gauge && state.lines[flapper.gauge.index]?.perSecond === 0) continue;
        const value = command?.type === 'set' && command.gauge === gauge?.name ? command.value : undefined;
        const shouldProbe =
          value === undefined
            ? parent &&
              parent.state.situation !== state.situation &&
              flapper.stateIn(parent.state) !== flapper.stateIn(state)
            : gauge?.coarse.some(({ level }) => level === value);
        if (!shouldProbe) continue;
        const key = `${flapper.name} ${value} ${length === 0} ${wishField.of(state)} ${stressorsField.of(state).length} ${ambientField.of(state)} ${state.situation.key}`;
        if (this.#probed.has(key)) continue;
        this.#probed.add(key);
        const changes = flapsFrom(this.#sandbox, state, group, flapper);
        if (changes && !isDeclared(changes)) found.push(describe(visit, flapper, changes));
      }
    }
    return found;
  }
}

function flappersOf({ rules }: Sandbox, { name, gauge, switches, isBuiltIn }: Part): Flapper[] {
  const ofRegion = (region: string): Flapper => ({
    name: region,
    gauge,
    stateIn: ({ situation }) => `${region}.${situation.stateOf(region)}`,
  });
  const states = isBuiltIn ? [] : Object.values(rules.settings.regions[name]?.states ?? {});
  const modifiers = switches.flatMap((index) => rules.switches[index]?.modifier ?? []);
  return [
    ...(gauge?.bands.length ? [ofRegion(gauge.name)] : states.some((it) => it.transitions) ? [ofRegion(name)] : []),
    ...modifiers.map((tag) => ({ name: tag, stateIn: (state: State) => (is(state, tag) ? tag : '') })),
  ];
}

/** Whether a tag of `cycles` comes and goes with it. */
function isDeclared(changes: readonly State[]): boolean {
  const [first, second] = changes as [State, State];
  return !!first.rules.settings.cycles?.some((tag) => is(first, tag) !== is(second, tag));
}

function describe(visit: Visit, { name, gauge, stateIn }: Flapper, changes: readonly State[]): Suspect {
  const [first, second, third] = changes as [State, State, State];
  const states = [first, second].flatMap((it) => stateIn(it) || []).sort();
  const what = states.length > 1 ? `goes back and forth between ${states.join(' and ')}` : 'comes and goes';
  const cure = gauge
    ? 'Move the value at which the band is left further from that at which it is entered.'
    : 'Leave a gap between what starts it and what ends it.';
  const message = `${name} ${what} by itself, every ${third.age - first.age} ms. ${cure} If it is meant to, list it in \`cycles\`.`;
  return { kind: 'flapping', message, states, gauges: gauge ? [gauge.name] : [], visit, changes };
}

/**
 * The states just after each change, if time alone takes something back and forth between two states: with each round
 * trip done in a second or, for a band, one leg of it in a single pulse.
 */
function flapsFrom(
  sandbox: Sandbox,
  from: State,
  group: readonly Part[],
  { gauge, stateIn }: Flapper,
): State[] | undefined {
  const pulseMs = Math.ceil((gauge?.every ?? 0) / from.rules.tick) * from.rules.tick;
  const changes: State[] = [];
  while (changes.length < CHANGES) {
    const last = changes.at(-1) ?? from;
    let state: State | undefined = last;
    for (let turn = 0; state && stateIn(state) === stateIn(last); turn++) {
      state = turn < MAX_OTHER_CHANGES ? waitExactly(sandbox, state, group, 'coarse') : undefined;
    }
    if (!state || (changes.length > 0 && stateIn(state) !== stateIn(changes.at(-2) ?? from))) return undefined;
    const before = changes.at(-2);
    if (before) {
      const legs = [last.age - before.age, state.age - last.age];
      if (Math.min(...legs) > pulseMs && state.age - before.age > QUICK_TRIP_MS) return undefined;
    }
    changes.push(state);
  }
  return changes;
}
