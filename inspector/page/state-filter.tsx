import type { VNode } from 'preact';
import type { StateCount, TagCount } from '../protocol.js';
import { classes, countText } from './common/words.js';

interface Props {
  counts: StateCount[] | undefined;
  tags: TagCount[] | undefined;
  chosen: string | null;
  onChoose(tag: string | null): void;
}

/** Tags and states with their head counts. They are radio buttons, so the group is one stop for Tab and the arrows move in it. */
export function StateFilter({ counts, tags = [], chosen, onChoose }: Props): VNode {
  const regions = new Map<string, StateCount[]>();
  for (const count of counts ?? []) {
    const [region = ''] = count.tag.split('.');
    regions.set(region, [...(regions.get(region) ?? []), count]);
  }
  const choice = (tag: string, count: number, isNotable: boolean): VNode => (
    <label key={tag} title={tag} class={classes('state', count === 0 && 'none', isNotable && 'notable')}>
      <input type="radio" name="state" value={tag} checked={chosen === tag} onChange={() => onChoose(tag)} />
      {tag.slice(tag.indexOf('.') + 1)} <b>{countText(count)}</b>
    </label>
  );
  return (
    <section class="filter" aria-label="Filter by state">
      <h2>
        By tag or state
        <label class="state">
          <input type="radio" name="state" checked={chosen === null} onChange={() => onChoose(null)} />
          all
        </label>
      </h2>
      <div class="states">
        <div>
          {tags.length > 0 && <h3>tags</h3>}
          {tags.map(({ tag, count }) => choice(tag, count, false))}
        </div>
        {[...regions].map(([region, states]) => (
          <div key={region}>
            <h3>{region}</h3>
            {states.map(({ tag, count, isInitial }) => choice(tag, count, !isInitial))}
          </div>
        ))}
      </div>
    </section>
  );
}
