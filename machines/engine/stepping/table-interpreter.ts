/**
 * Takes the transitions of the XState chart as XState would, for the one shape of chart that we build: parallel
 * regions of atomic states. It works from tables built out of the chart's own config, and is many times faster.
 */

import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { NONE } from '../basics/entries.js';
import type { CompiledRules } from '../compiled-rules.js';
import type { RegionChart } from '../region-chart.js';
import type { Situation } from '../situation.js';
import type { RegionSpec } from '../specs.js';
import { perSituation, type State } from '../state.js';
import {
  type Arrival,
  arrive,
  type Chart,
  chartOf,
  type NodeConfig,
  settleEvent,
  type TransitionConfig,
} from './chart.js';
import type { Interpreter } from './interpreter.js';

type ChartEvent = { readonly type: string };
type Callback<Result> = (state: State, event: ChartEvent) => Result;

/** One transition of the chart, as taken from one state. */
interface Move {
  /** The same in the machine, for inspectors. */
  readonly definition: AnyTransitionDefinition | undefined;
  readonly guard: Callback<boolean>;
  readonly exit: readonly Callback<void>[];
  readonly actions: readonly Callback<void>[];
  readonly entry: readonly Callback<void>[];
  /** A list of just this one, since few events move more than one region. */
  readonly alone: Move[];
}

/** What one event can do in one situation. */
interface Row {
  readonly event: ChartEvent;
  /** The choices of each region that handles it. */
  readonly byRegion: readonly (readonly Move[])[];
  /** Tried when no region takes it. */
  readonly atRoot: readonly Move[];
  /** Set if it may meet a guard or an action from `provide`, which only XState's interpreter can run. */
  readonly xstate: Interpreter | undefined;
  readonly isAtRest: RegionChart['isAtRest'];
}

interface Table {
  /** Machines with the same rules share their situations, but not their nodes. */
  readonly owner: TableInterpreter;
  readonly settling: readonly Row[];
  readonly rows: Map<string, Row>;
}

/** The XState machine that a table runs for. A predicting client has none. */
interface XStateSide {
  readonly root: AnyStateNode;
  /** The names of the guards and actions that have been replaced. */
  readonly provided: ReadonlySet<string>;
  readonly interpreter: Interpreter;
}

const tableSlot = perSituation((): { table?: Table } => ({}));

export class TableInterpreter implements Interpreter {
  readonly #chart: Chart;
  readonly #rules: CompiledRules;
  readonly #xstate: XStateSide | undefined;
  readonly #moves = new Map<string, readonly Move[]>();
  readonly #providedMoves = new Set<Move>();
  readonly #tables = new WeakMap<Situation, Table>();

  constructor(rules: CompiledRules, xstate?: XStateSide) {
    this.#chart = chartOf(rules);
    this.#rules = rules;
    this.#xstate = xstate;
  }

  accepts(state: State, event: ChartEvent): boolean {
    const row = this.#rowFor(state, event.type);
    return row.xstate ? row.xstate.accepts(state, event) : choose(state, row, event).length > 0;
  }

  take(state: State, event: ChartEvent): boolean {
    return this.#take(state, this.#rowFor(state, event.type), event);
  }

  settleOne(state: State): boolean {
    // Neighbours may share a quick check, as all needs do.
    let passed: Row['isAtRest'];
    for (const row of this.#tableOf(state).settling) {
      if (row.isAtRest && (row.isAtRest === passed || row.isAtRest(state))) passed = row.isAtRest;
      else if (this.#take(state, row, row.event)) return true;
    }
    return false;
  }

  /** In XState's order: all exits, from the last region back, then the transitions' own actions, then all entries. */
  #take(state: State, row: Row, event: ChartEvent): boolean {
    if (row.xstate) return row.xstate.take(state, event);
    const moves = choose(state, row, event);
    if (moves.length === 0) return false;
    if (state.step.scope)
      for (const { definition } of moves) state.step.taken.push(definition as AnyTransitionDefinition);
    for (let i = moves.length - 1; i >= 0; i--) for (const action of (moves[i] as Move).exit) action(state, event);
    for (const { actions } of moves) for (const action of actions) action(state, event);
    for (const { entry } of moves) for (const action of entry) action(state, event);
    return true;
  }

  #tableOf(state: State): Table {
    const slot = tableSlot(state);
    if (slot.table?.owner === this) return slot.table;
    const { situation } = state;
    slot.table = this.#tables.get(situation) ?? {
      owner: this,
      settling: this.#chart.settling
        .map(({ region, chart }) => this.#row(situation, settleEvent(region.name), [region], chart.isAtRest))
        .filter(({ byRegion }) => byRegion.length > 0),
      rows: new Map(),
    };
    this.#tables.set(situation, slot.table);
    return slot.table;
  }

  #rowFor(state: State, type: string): Row {
    const { rows } = this.#tableOf(state);
    let row = rows.get(type);
    if (!row) {
      row = this.#row(state.situation, type, this.#rules.regions, undefined);
      rows.set(type, row);
    }
    return row;
  }

  #row(situation: Situation, type: string, regions: readonly RegionSpec[], isAtRest: Row['isAtRest']): Row {
    const byRegion = regions
      .map(({ name, index }) => this.#movesFrom(type, name, situation.states[index]))
      .filter((moves) => moves.length > 0);
    const atRoot = this.#movesFrom(type);
    const isProvided = [...byRegion.flat(), ...atRoot].some((move) => this.#providedMoves.has(move));
    const xstate = isProvided ? this.#xstate?.interpreter : undefined;
    // The quick check speaks for our own guards only.
    return { event: { type }, byRegion, atRoot, xstate, isAtRest: isProvided ? undefined : isAtRest };
  }

  /** A state's own transitions come before its region's. With no region, those of the root. */
  #movesFrom(type: string, region?: string, state = ''): readonly Move[] {
    const key = `${region ?? ''}.${state} ${type}`;
    let moves = this.#moves.get(key);
    if (!moves) {
      const { config } = this.#chart;
      const states = (region && config.states?.[region]?.states) || {};
      const definitions = transitionsOf(this.#xstate?.root, region, state, (node) => node.transitions.get(type));
      const all = transitionsOf(config, region, state, (node) => node.on[type]).map((it, index) =>
        this.#compile(
          it,
          states[state],
          it.target ? states[it.target.replace(/^\./, '')] : undefined,
          definitions[index],
        ),
      );
      moves = all.length > 0 ? all : NONE;
      this.#moves.set(key, moves);
    }
    return moves;
  }

  #compile(
    config: TransitionConfig,
    source: NodeConfig | undefined,
    target: NodeConfig | undefined,
    definition: Move['definition'],
  ): Move {
    const { guards, guardParts, actions } = this.#chart;
    const guardName = config.guard;
    const guardNames = guardName === undefined ? [] : (guardParts.get(guardName) ?? [guardName]);
    const [first = () => true, second] = guardNames.map((name) => guards.get(name) as Callback<boolean>);
    const callbackOf = (action: unknown): Callback<void> => {
      if (typeof action === 'string') return actions.get(action) as Callback<void>;
      const { region, to } = (action as { params: Arrival }).params;
      const spec = this.#rules.regionNamed.get(region) as RegionSpec;
      return (state) => arrive(state, spec, to);
    };
    const exit = target && source?.exit ? [source.exit] : [];
    const [own, entry] = [[config.actions].flat(), target?.entry ?? []];
    const move: Move = {
      definition,
      guard: second ? (state, event) => first(state, event) && second(state, event) : first,
      exit: exit.map(callbackOf),
      actions: own.map(callbackOf),
      entry: entry.map(callbackOf),
      alone: [],
    };
    move.alone.push(move);
    const names = [guardName, ...guardNames, ...exit, ...own, ...entry];
    if (names.some((name) => this.#xstate?.provided.has(name as string))) this.#providedMoves.add(move);
    return move;
  }
}

/** Reads a config and the machine that was made from it in the same order. */
function transitionsOf<Node extends { readonly states?: Readonly<Record<string, Node>> }, T>(
  root: Node | undefined,
  region: string | undefined,
  state: string,
  at: (node: Node) => T | readonly T[] | undefined,
): T[] {
  const parent = region ? root?.states?.[region] : root;
  return [region ? parent?.states?.[state] : undefined, parent].flatMap((node) => (node && at(node)) ?? []);
}

/** Every region chooses against the same state. */
function choose(state: State, { byRegion, atRoot }: Row, event: ChartEvent): readonly Move[] {
  let chosen: readonly Move[] = NONE;
  for (const moves of byRegion) {
    for (const move of moves) {
      if (!move.guard(state, event)) continue;
      chosen = chosen.length === 0 ? move.alone : [...chosen, move];
      break;
    }
  }
  return chosen.length === 0 && atRoot[0]?.guard(state, event) ? atRoot : chosen;
}
