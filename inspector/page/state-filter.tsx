import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { StateCount } from '../protocol.js';
import { classes, countText } from './words.js';

interface Props {
  counts: StateCount[] | undefined;
  chosen: string | null;
  onChoose(tag: string | null): void;
}

/** Every state with its head count. They are radio buttons, so the group is one stop for Tab and the arrows move in it. */
export function StateFilter({ counts, chosen, onChoose }: Props): VNode {
  return useMemo(() => {
    const regions = new Map<string, StateCount[]>();
    for (const count of counts ?? []) {
      const [region = ''] = count.tag.split('.');
      regions.set(region, [...(regions.get(region) ?? []), count]);
    }
    return (
      <section class="filter" aria-label="Filter by state">
        <h2>
          By state
          <label class="state">
            <input type="radio" name="state" checked={chosen === null} onChange={() => onChoose(null)} />
            all
          </label>
        </h2>
        <div class="states">
          {[...regions].map(([region, states]) => (
            <div key={region}>
              <h3>{region}</h3>
              {states.map(({ tag, count, isInitial }) => (
                <label key={tag} class={classes('state', count === 0 && 'none', !isInitial && 'notable')}>
                  <input
                    type="radio"
                    name="state"
                    value={tag}
                    checked={chosen === tag}
                    onChange={() => onChoose(tag)}
                  />
                  {tag.slice(region.length + 1)} <b>{countText(count)}</b>
                </label>
              ))}
            </div>
          ))}
        </div>
      </section>
    );
  }, [counts, chosen]);
}
