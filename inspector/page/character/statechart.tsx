import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { States } from '../../../machines/types/systems.js';
import { layOutRegion, type RegionLayout } from '../../chart/layout.js';
import { cardSize, GAP, heightOf, pack, type Shelf, type Size } from '../../chart/pack.js';
import type { Chart, ChartRegion } from '../../chart/types.js';
import { useSize } from '../common/use-size.js';
import { isBefore } from '../state/moments.js';
import type { Store } from '../state/store.js';
import { keyOf, RegionCard } from './region-card.js';

const FLASH_MS = 1200;
/** Under this the text is too small, and the chart scrolls instead. */
const MIN_SCALE = 0.9;
const MAX_SCALE = 1.6;

interface Props {
  store: Store;
  chart: Chart;
  states: States;
  /** The regions that show their guards. */
  open: string[];
  onToggle(region: string): void;
}

/** Characters share charts, so moving through the roster lays out nothing anew. */
const layouts = new Map<string, RegionLayout>();

function layoutOf(region: ChartRegion, showsGuards: boolean): RegionLayout {
  const key = JSON.stringify([region, showsGuards]);
  if (layouts.size > 500) layouts.clear();
  if (!layouts.has(key)) layouts.set(key, layOutRegion(region, showsGuards));
  return layouts.get(key) as RegionLayout;
}

/** The largest scale at which everything is in view. */
function fit(cards: RegionLayout[], { width, height }: Size): { shelves: Shelf[]; scale: number } {
  for (let scale = MAX_SCALE; scale >= MIN_SCALE; scale -= 0.02) {
    const shelves = pack(cards, (width - 2) / scale);
    // A pixel is spared: a scroll bar from rounding would change the size, and so the fit, for ever.
    if (heightOf(shelves) * scale < height - 1 && shelves.every((it) => it.width * scale < width - 1))
      return { shelves, scale };
  }
  return { shelves: pack(cards, width - 2), scale: 1 };
}

export function Statechart({ store, chart, states, open, onToggle }: Props): VNode {
  const [ref, size] = useSize();
  const { shelves, scale } = useMemo(
    () =>
      fit(
        chart.regions.map((region) => layoutOf(region, open.includes(region.name))),
        size,
      ),
    [chart, open, size],
  );
  const { shownMoment, isScrubbing } = store;
  const latest = new Map<string, string>();
  const flashing = new Map<string, Set<string>>();
  const now = performance.now();
  for (const { age, step, region, transition, receivedAt } of store.shown?.taken ?? []) {
    if (isBefore(shownMoment, { age, step })) break;
    if (transition.to !== null) latest.set(region, keyOf(transition));
    if ((isScrubbing ? shownMoment.age - age : now - receivedAt) >= FLASH_MS) continue;
    flashing.set(region, (flashing.get(region) ?? new Set<string>()).add(keyOf(transition)));
  }
  const card = (layout: RegionLayout): VNode => {
    const { name } = layout.region;
    return (
      <RegionCard
        key={name}
        layout={layout}
        size={cardSize(layout)}
        active={states[name]}
        latest={latest.get(name)}
        flashing={[...(flashing.get(name) ?? [])]}
        isOpen={open.includes(name)}
        onToggle={onToggle}
      />
    );
  };
  return (
    <section class="chart" aria-label="Statechart">
      <div ref={ref}>
        <div class="shelves" style={{ '--scale': scale, '--gap': `${GAP * scale}px` }}>
          {shelves.map((shelf, row) => (
            <div key={row} class="shelf">
              {shelf.columns.map((column, index) => (
                <div key={index} class="column">
                  {column.cards.map(card)}
                </div>
              ))}
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}
