import type { VNode } from 'preact';
import type { Moment } from '../../protocol.js';
import { Icon } from '../common/icons.js';
import { clockText, spanText } from '../common/words.js';
import type { History } from '../state/history.js';
import { endOf, isBefore } from '../state/moments.js';
import type { Store } from '../state/store.js';

const STEP_MS = 100;
const MAX_MARKS = 200;

export function Scrubber({ store, history }: { store: Store; history: History }): VNode {
  const { start, age } = history;
  const { shownMoment, isScrubbing } = store;
  const shownAge = shownMoment.age;
  const present = store.history ?? history;
  const isSameLife = present.life === history.life;
  const changes = history.changes();
  const earlier = changes.findLast((at) => isBefore(at, isScrubbing ? shownMoment : history));
  const later = (): Moment | undefined =>
    [...changes, ...(isSameLife ? present.changes() : [])].find((at) => isBefore(shownMoment, at));
  const marks = changes.slice(-MAX_MARKS).map((at) => `M${((at.age - start) / (age - start || 1)) * 1000} 0v1`);
  // Counted back from the right end, which is the way to the present.
  const steps = Math.ceil((age - start) / STEP_MS);
  return (
    <section class={isScrubbing ? 'scrubber past' : 'scrubber'} aria-label="History">
      <h2>History</h2>
      <button
        type="button"
        aria-label="Previous change of state"
        title="Previous change of state"
        onClick={() => store.scrubTo(earlier ?? endOf(start))}
      >
        <Icon name="previous" />
      </button>
      <button
        type="button"
        aria-label="Next change of state"
        title="Next change of state"
        onClick={() => store.scrubTo(later())}
      >
        <Icon name="next" />
      </button>
      <div class="track">
        <svg viewBox="0 0 1000 1" preserveAspectRatio="none" aria-hidden="true">
          <path d={marks.join('')} />
        </svg>
        <input
          type="range"
          aria-label="Scrub through history"
          aria-valuetext={`age ${clockText(shownAge)}`}
          min={-Math.max(1, steps)}
          max={0}
          value={Math.round((shownAge - age) / STEP_MS)}
          onInput={({ currentTarget: { valueAsNumber } }) =>
            store.scrubTo(valueAsNumber === 0 ? undefined : endOf(age + valueAsNumber * STEP_MS))
          }
        />
      </div>
      <span class="clock">
        {isScrubbing && isSameLife && `${spanText(present.age - shownAge)} ago, `}age <b>{clockText(shownAge)}</b>
      </span>
      <button
        type="button"
        aria-pressed={!isScrubbing}
        onClick={() => store.scrubTo(isScrubbing ? undefined : { age, step: history.step })}
      >
        Live
      </button>
    </section>
  );
}
