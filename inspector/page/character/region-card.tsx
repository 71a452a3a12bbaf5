import type { VNode } from 'preact';
import { ANY, LINE_HEIGHT, labelOf, type RegionLayout, STATE_HEIGHT } from '../../chart/layout.js';
import type { Size } from '../../chart/pack.js';
import type { ChartTransition } from '../../chart/types.js';
import { classes } from '../common/words.js';

interface Props {
  layout: RegionLayout;
  size: Size;
  active: string | undefined;
  /** The key of the transition by which it came to its state. */
  latest: string | undefined;
  flashing: string[];
  isOpen: boolean;
  onToggle(region: string): void;
}

export function keyOf({ from, to, event, guard }: ChartTransition): string {
  return [from, to, event, guard].join('|');
}

function tooltip(transitions: ChartTransition[]): string {
  return transitions
    .map(({ from, to, event, guard }) => `${from ?? 'any'} → ${to ?? 'stays'} on ${event}${guard ? ` [${guard}]` : ''}`)
    .join('\n');
}

export function RegionCard({ layout, size, active, latest, flashing, isOpen, onToggle }: Props): VNode {
  const { region, left, top, width, height, states, arrows } = layout;
  const scaled = (length: number): string => `calc(${length}px * var(--scale))`;
  const glow = (transitions: ChartTransition[]): string | false =>
    transitions.some((it) => flashing.includes(keyOf(it)))
      ? 'flash'
      : transitions.some((it) => keyOf(it) === latest) && 'latest';
  const guards = (lines: string[], transitions: ChartTransition[], x: number, y: number): VNode[] =>
    lines.map((line, index) => (
      <text
        key={line}
        x={x}
        y={y + index * LINE_HEIGHT + 9}
        class={classes('guard', glow(transitions.filter((it) => labelOf(it) === line.replace('↻ ', ''))))}
      >
        {line}
      </text>
    ));
  // A region moves to another shelf when it opens, which makes a new button.
  const toggle = (): void => {
    onToggle(region.name);
    requestAnimationFrame(() => {
      const card = document.querySelector(`[data-region="${region.name}"]`);
      card?.scrollIntoView({ block: 'nearest' });
      card?.querySelector('button')?.focus();
    });
  };
  return (
    <div
      class={classes('region', (active ?? region.initial) !== region.initial && 'notable')}
      data-region={region.name}
      style={{ minWidth: scaled(size.width), minHeight: scaled(size.height) }}
    >
      <button
        type="button"
        aria-expanded={isOpen}
        title={isOpen ? 'Hide its guards' : 'Show its guards'}
        onClick={toggle}
      >
        {region.name}
      </button>
      <svg
        viewBox={`${left} ${top} ${width} ${height}`}
        style={{ width: scaled(width), height: scaled(height) }}
        role="img"
        aria-label={`${region.name} is ${active}`}
      >
        {arrows.map(({ path, head, transitions }) => (
          <g key={path} class={classes('arrow', glow(transitions))} data-to={transitions[0]?.to}>
            <title>{tooltip(transitions)}</title>
            <path class="reach" d={path} />
            <path class="line" d={path} />
            <path class="head" d={head} />
          </g>
        ))}
        {isOpen &&
          arrows.map(({ path, label: { x, y, width, height }, lines, transitions }) => (
            <g key={`label ${path}`} class="label">
              <title>{tooltip(transitions)}</title>
              <rect x={x - width / 2} y={y - height / 2} width={width} height={height} />
              {guards(lines, transitions, x, y - height / 2)}
            </g>
          ))}
        {states.map(({ name, x, y, width, height, lines, transitions }) => (
          <g key={name} class={classes('node', name === ANY && 'any', name === active && 'active', glow(transitions))}>
            <title>{name === ANY ? 'From any state' : [name, tooltip(transitions)].join('\n').trim()}</title>
            <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={name === ANY ? 8 : 5} />
            <text x={x} y={y - height / 2 + (name === ANY ? 11 : 12.3)}>
              {name === ANY ? 'any' : name}
            </text>
            {guards(lines, transitions, x, y - height / 2 + STATE_HEIGHT - 1)}
          </g>
        ))}
      </svg>
    </div>
  );
}
