/** Asks of each state whether it is a soft-lock or a dead end, and names those that are. */

import { lineAt } from '../../../machines/engine/gauges.js';
import { HEALTH } from '../../../machines/engine/specs.js';
import { is, type State } from '../../../machines/engine/state.js';
import { holdsField, RETRY } from '../../../machines/systems/mobility/chart.js';
import { isTrap } from './findings.js';
import type { Sandbox } from './model/sandbox.js';
import { commandGoals } from './search/command-goals.js';
import { Escapes, type Trap } from './search/escape.js';
import type { Visit } from './search/explore.js';
import { dependsOnHost, GOALS, type Goal, isAtRest, ownerOf, tagOf } from './search/goals.js';
import { waitExactly } from './search/waiting.js';
import type { Suspect } from './suspect.js';

const TEXT = {
  softLock: 'can never again be awake and move',
  deadEnd: 'can move, but stays exhausted or incapacitated for ever',
};

/** Changes to sit through while the timers of a trapped character run out. */
const SETTLING_TURNS = 8;
/** States in which a fresh character must find a way to meet the conditions of an action. */
const FIRST_USE_STATES = 100;

export class Traps {
  /** Obstacles from which the search for a way out met its limit. */
  readonly undecided: Set<string> = new Set();
  /** Actions and activities whose loss is not looked for. */
  readonly unjudged: string[] = [];
  readonly #sandbox: Sandbox;
  readonly #escapes: readonly [Goal, Escapes][];
  readonly #known: Suspect[] = [];

  constructor(sandbox: Sandbox, maxStates: number) {
    this.#sandbox = sandbox;
    // An action or activity whose conditions a fresh character cannot soon meet depends on the host, so it is not judged.
    const goals = [...GOALS];
    for (const goal of commandGoals(sandbox)) {
      if (!goal.conditions || new Escapes(sandbox, goal, FIRST_USE_STATES).from(sandbox.start) === 'free')
        goals.push(goal);
      else this.unjudged.push(goal.lost?.name as string);
    }
    this.#escapes = goals.map((goal) => [goal, new Escapes(sandbox, goal, maxStates)]);
  }

  /** The traps that a visit is in, except those already reached in as few commands. */
  at(visit: Visit): Suspect[] {
    const found: Suspect[] = [];
    if (!isJudged(this.#sandbox, visit.state)) return found;
    for (const [goal, escapes] of this.#escapes) {
      const outlook = this.#isKnown(visit, goal) ? 'known' : escapes.from(visit.state);
      if (outlook === 'free') continue;
      if (outlook === 'unknown') this.undecided.add(obstacleNames(goal, visit.state));
      else if (outlook !== 'known') {
        const first = this.#describe(visit, goal, outlook);
        // Let timers run out first: someone entering a locker that will not open should be reported as hidden in it.
        const settled = this.#settle(visit, outlook);
        const later = settled === visit ? 'free' : escapes.from(settled.state);
        found.push(typeof later === 'object' ? this.#describe(settled, goal, later) : first);
      }
      // A soft-lock or a dead end blocks commands too. Those are not reported as well.
      if (goal.kind !== 'blocked') break;
    }
    return found;
  }

  #isKnown({ state, length }: Visit, goal: Goal): boolean {
    const covers = ({ kind, lost, states, visit }: Suspect): boolean =>
      kind === goal.kind &&
      lost === goal.lost &&
      visit.length <= length &&
      states.every((tag) => is(state, tag) || !is(visit.state, tag));
    return this.#known.some(covers) || (this.undecided.size > 0 && this.undecided.has(obstacleNames(goal, state)));
  }

  #settle(from: Visit, { cone }: Trap): Visit {
    let visit = from;
    for (let turn = 0; turn < SETTLING_TURNS; turn++) {
      const { timers, effects } = visit.state;
      const isTimed = timers.some(({ name }) => name !== RETRY) || effects.some(({ until }) => until < Infinity);
      const state =
        (isTimed || holdsField.of(visit.state).length > 0) && waitExactly(this.#sandbox, visit.state, cone, 'fine');
      if (!state || !isJudged(this.#sandbox, state)) break;
      visit = { state, parent: visit, length: visit.length };
    }
    return visit;
  }

  #describe(visit: Visit, { kind, lost, conditions }: Goal, { obstacles, lasting, cone }: Trap): Suspect {
    const { links, hasPlugins } = this.#sandbox;
    const sources = new Set(cone.flatMap((part) => [...links.sourcesOf(part, true)]));
    for (const obstacle of obstacles)
      if (obstacle.veto.source === 'modifier') for (const owner of ownerOf(links, obstacle)) sources.add(owner);
    const helpers = lasting.filter((it) => !isAtRest(it) && ownerOf(links, it).some((owner) => sources.has(owner)));
    const involved = [...obstacles, ...helpers];
    const states = [...new Set(involved.map(tagOf))];
    const wanted = obstacles.length === 0 ? (conditions?.read ?? []) : [];
    const owners = [...involved.flatMap((influence) => ownerOf(links, influence)), ...wanted];
    // Health has no states to name, so it is listed as a gauge when a wound may be the cause.
    const { value, max } = lineAt(visit.state, HEALTH);
    const wound = owners
      .flatMap((owner) => [...links.sourcesOf(owner, true)])
      .filter(({ gauge }) => gauge?.index === HEALTH);
    const gauges = [...new Set([...owners, ...(value < max ? wound : [])].flatMap(({ gauge }) => gauge?.name ?? []))];
    const fate = kind === 'blocked' ? `is refused \`${lost?.name}\` for ever` : TEXT[kind];
    const who = states.length > 0 ? `in ${states.join(' and ')}` : 'that has run out of what it takes';
    const message = `A character ${who} ${fate}${hasPlugins ? ', with these plugins' : ''}.`;
    const suspect = { kind, message, states, gauges, visit, ...(lost && { lost, command: lost.name }) };
    this.#known.push(suspect);
    return suspect;
  }
}

function isJudged(sandbox: Sandbox, state: State): boolean {
  return is(state, 'life.alive') && !dependsOnHost(sandbox, state);
}

function obstacleNames(goal: Goal, state: State): string {
  return [...new Set(goal.obstacles(state).map(tagOf))].join(' and ') || `a refusal of ${goal.lost?.name}`;
}

/**
 * Of two traps of which one has all the states of the other, keeps the one that is reached sooner. A blocked command is
 * left out where its states are part of a worse trap.
 */
export function withoutRepeats(suspects: readonly Suspect[]): Suspect[] {
  const covers = (a: Suspect, b: Suspect): boolean => b.states.every((tag) => a.states.includes(tag));
  const yields = (suspect: Suspect, other: Suspect): boolean => {
    if (suspect.kind !== other.kind)
      return suspect.kind === 'blocked' && other.kind in TEXT && suspect.states.length > 0 && covers(other, suspect);
    const isAlike = suspect.lost === other.lost && (covers(suspect, other) || covers(other, suspect));
    return isAlike && (other.visit.length - suspect.visit.length || other.states.length - suspect.states.length) < 0;
  };
  return suspects.filter((suspect) => !isTrap(suspect) || !suspects.some((other) => yields(suspect, other)));
}
