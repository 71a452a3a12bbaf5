/** Joins the regions into one parallel XState chart. */

import type { CommandType } from '../../types/commands.js';
import { own } from '../basics/own.js';
import { perObject } from '../basics/per-object.js';
import type { CompiledRules } from '../compiled-rules.js';
import type { Action, Guard, Handlers, RegionChart } from '../region-chart.js';
import type { RegionSpec, StateSpec } from '../specs.js';
import { place, type State } from '../state.js';
import { isAllowed, mayGuardOf, runCommand } from './decision.js';

/** The two actions that make the chart work. They cannot be replaced. */
export const RUN_COMMAND = 'vitalchart.runCommand';
export const ARRIVE = 'vitalchart.arrive';

/** The params of the action `ARRIVE`. */
export interface Arrival {
  readonly region: string;
  readonly to: string;
}

export interface TransitionConfig {
  readonly guard?: string | undefined;
  /** With a dot before it, if the transition is a region's. */
  readonly target?: string | undefined;
  readonly actions: string | readonly string[];
}

/** The root, a region or a state, in XState's form. */
export interface NodeConfig {
  readonly on: Readonly<Record<string, TransitionConfig | readonly TransitionConfig[]>>;
  readonly initial?: string;
  readonly states?: Readonly<Record<string, NodeConfig>>;
  readonly entry?: readonly (string | { readonly params: Arrival })[];
  readonly exit?: string | undefined;
}

export interface Chart {
  readonly config: NodeConfig;
  /** Plain functions, which change a draft in place. A guard passes if all of its `parts` do. */
  readonly guards: ReadonlyMap<string, Guard>;
  readonly guardParts: ReadonlyMap<string, readonly string[]>;
  readonly actions: ReadonlyMap<string, Action>;
  /** In the order in which they settle. */
  readonly settling: readonly { readonly region: RegionSpec; readonly chart: RegionChart }[];
}

export function settleEvent(region: string): string {
  return `settle.${region}`;
}

export function respawnedEvent(region: string): string {
  return `respawned.${region}`;
}

/** Machines with the same rules share one `config`, by which `useMachine` knows them for the same machine. */
export const chartOf = perObject(buildChart);

function buildChart(rules: CompiledRules): Chart {
  const regions = rules.regionDefinitions.map((definition, index) => {
    const region = rules.regions[index] as RegionSpec;
    return { region, chart: definition.chart(rules.settings, region) };
  });
  const commands = [...rules.refusedWhile.keys()];
  const guards = new Map<string, Guard>([
    ...commands.map((type) => [mayGuardOf(type), isAllowed] as const),
    ...regions.flatMap(({ chart }) => Object.entries(chart.guards)),
  ]);
  const actions = new Map<string, Action>([
    [RUN_COMMAND, runCommand],
    ...regions.flatMap(({ chart }) => Object.entries(chart.actions ?? {})),
  ]);
  const guardParts = new Map<string, readonly string[]>();
  const config = {
    id: 'character',
    type: 'parallel',
    // XState comes here only with a command that no region takes. These have no target, so they reset no region.
    on: Object.fromEntries(commands.map((type) => [type, { guard: mayGuardOf(type), actions: RUN_COMMAND }])),
    states: Object.fromEntries(regions.map((it) => [it.region.name, nodeOf(it.chart, it.region, rules, guardParts)])),
  };
  const settling = rules.settleOrder.map(({ index }) => regions[index] as Chart['settling'][number]);
  return { config, guards, guardParts, actions, settling };
}

/** The first entry action of every state: the context follows the chart, and the change becomes a cue. */
export function arrive(state: State, region: RegionSpec, to: string): void {
  const from = state.situation.states[region.index] as string;
  place(state, region, to);
  state.step.cues.push({ type: 'changed', region: region.name, from, to, id: state.id, age: state.age });
  for (const onChange of state.rules.hooks.onChange)
    onChange(state, region.states.get(from) as StateSpec, region.states.get(to) as StateSpec);
}

/** The region as an XState node, without the transitions that these rules can never take. */
function nodeOf(
  chart: RegionChart,
  region: RegionSpec,
  rules: CompiledRules,
  guardParts: Map<string, readonly string[]>,
): NodeConfig {
  const guardOn = (type: CommandType, ownGuard: string | undefined): string => {
    const parts = [mayGuardOf(type), ownGuard ?? []].flat();
    if (ownGuard) guardParts.set(parts.join(' && '), parts);
    return parts.join(' && ');
  };
  const eventsOf = ({ on = {}, settle = [], respawned = [] }: Handlers, prefix: string): NodeConfig['on'] => {
    const events: Record<string, TransitionConfig[]> = {};
    const all = { ...on, [settleEvent(region.name)]: settle, [respawnedEvent(region.name)]: respawned };
    for (const [event, choices] of Object.entries(all)) {
      const isCommand = event !== 'tick' && Object.hasOwn(on, event);
      if (isCommand && !rules.refusedWhile.has(event as CommandType)) continue;
      const possible = [choices]
        .flat()
        .filter((it) => it !== false)
        .filter(({ target }) => !target || region.states.has(target));
      if (possible.length === 0) continue;
      events[event] = possible.map(({ guard, target, action }) => ({
        guard: isCommand ? guardOn(event as CommandType, guard) : guard,
        target: target && prefix + target,
        actions: [isCommand ? RUN_COMMAND : [], action ?? []].flat(),
      }));
    }
    return events;
  };
  const states = [...region.states].map(([to, { tags }]) => {
    const state = own(chart.states ?? {}, to) ?? {};
    const entry = [{ type: ARRIVE, params: { region: region.name, to } }, state.entry ?? []].flat();
    return [to, { tags, entry, exit: state.exit, on: eventsOf(state, '') }];
  });
  return { initial: region.initial, on: eventsOf(chart, '.'), states: Object.fromEntries(states) };
}
