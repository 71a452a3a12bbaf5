import type { Chart, ChartRegion } from './types.js';

/** The chart as a Mermaid state diagram, with one box for each region. */
export function chartMermaid({ regions }: Chart): string {
  // Mermaid lines up unconnected boxes across the direction, so this stacks the regions down a page.
  return `${['stateDiagram-v2', '  direction LR', ...regions.flatMap(linesOf)].join('\n')}\n`;
}

/** Ids are numbered, because regions share state names and a user's name may be one of Mermaid's keywords. */
function linesOf({ name, initial, states, transitions }: ChartRegion, index: number): string[] {
  const idOf = (state: string | null): string =>
    state === null ? `r${index}any` : `r${index}s${states.findIndex((it) => it.name === state)}`;
  const body = [
    'direction LR',
    ...states.map((state) => `state "${state.name}" as ${idOf(state.name)}`),
    ...(transitions.some(({ from }) => from === null) ? [`state "(any state)" as ${idOf(null)}`] : []),
    `[*] --> ${idOf(initial)}`,
  ];
  // Mermaid draws only one loop on a state, and a pile of parallel arrows is unreadable.
  const arrows = new Map<string, string[]>();
  for (const { from, to, event, guard } of transitions) {
    const arrow = `${idOf(from)} --> ${idOf(to ?? from)}`;
    const label = [!event.startsWith('settle.') && event.split('.')[0], guard && `[${guard}]`]
      .filter(Boolean)
      .join(' ');
    arrows.set(arrow, [...(arrows.get(arrow) ?? []), label]);
  }
  for (const [arrow, labels] of arrows) body.push(`${arrow}: ${labels.join('<br>')}`);
  return [`  state "${name}" as r${index} {`, ...body.map((line) => `    ${line}`), '  }'];
}
