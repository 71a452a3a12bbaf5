import type { Chart, ChartRegion } from './types.js';

/** The chart as the config of an XState 4 machine, which calls a guard `cond`. */
export function toXState4({ regions }: Chart): object {
  const nodes = regions.map((region) => {
    const states = region.states.map(({ name, tags }) => [name, { tags, on: eventsFrom(region, name) }]);
    return [region.name, { initial: region.initial, on: eventsFrom(region, null), states: Object.fromEntries(states) }];
  });
  return { id: 'character', type: 'parallel', predictableActionArguments: true, states: Object.fromEntries(nodes) };
}

function eventsFrom({ transitions }: ChartRegion, source: string | null): object {
  const events = new Map<string, object[]>();
  for (const { from, to, event, guard } of transitions) {
    if (from !== source) continue;
    const target = to === null ? undefined : `${from === null ? '.' : ''}${to}`;
    events.set(event, [...(events.get(event) ?? []), { target, cond: guard ?? undefined }]);
  }
  return Object.fromEntries(events);
}
