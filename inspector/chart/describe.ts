/** Reads a character's real machine into plain data, from which every picture of the chart is drawn. */
import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { Chart, ChartTransition } from './types.js';

export function describeChart(machine: Pick<AnyStateMachine, 'root'>): Chart {
  return {
    regions: Object.values(machine.root.states).map((region) => {
      const states = Object.values(region.states);
      return {
        name: region.key,
        initial: String(region.config.initial),
        states: states.map(({ key, tags }) => ({ name: key, tags: [...tags] })),
        transitions: [...states, region].flatMap((node) =>
          [...node.transitions.values()].flat().map(describeTransition),
        ),
      };
    }),
  };
}

export function describeTransition({ source, target, eventType, guard }: AnyTransitionDefinition): ChartTransition {
  return {
    from: isRegion(source) ? null : source.key,
    to: target?.[0]?.key ?? null,
    event: eventType,
    guard: typeof guard === 'string' ? guard : null,
  };
}

export function regionOf({ source }: AnyTransitionDefinition): string {
  return source.path[0] as string;
}

function isRegion(node: AnyStateNode): boolean {
  return node.path.length === 1;
}
