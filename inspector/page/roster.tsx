import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { LIMITS } from '../../machines/engine/basics/limits.js';
import type { RosterRow } from '../protocol.js';
import { countText } from './common/words.js';
import { Id } from './id.js';
import type { Store } from './state/store.js';
import { StateFilter } from './state-filter.js';

const ROW_HEIGHT = 36;
/** The rows asked for start this far above the screen, or twice as far. */
const MARGIN_ROWS = 20;

/** Only about a hundred rows exist at once, here and on the wire, however many characters there are. */
export function Roster({ store }: { store: Store }): VNode {
  const { roster, query } = store;
  const { rows = [], from = 0, matching = 0, total = 0 } = roster ?? {};
  const selectedRow = rows.findIndex(({ id }) => id === store.history?.id);
  const list = useRef<HTMLDivElement>(null);

  const filter = (change: { search: string } | { state: string | null }): void => {
    list.current?.scrollTo(0, 0);
    store.look({ ...change, from: 0 });
  };
  const onScroll = (): void => {
    const first = (list.current?.scrollTop ?? 0) / ROW_HEIGHT;
    const wanted = Math.max(0, Math.floor(first / MARGIN_ROWS) - 1) * MARGIN_ROWS;
    if (wanted !== store.query.from) store.look({ from: wanted });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (!step || !list.current) return;
    event.preventDefault();
    const current = rows.findIndex(({ id }) => id === store.history?.id);
    const wanted = current < 0 ? Math.ceil(list.current.scrollTop / ROW_HEIGHT) - from : current + step;
    const index = Math.max(0, Math.min(rows.length - 1, wanted));
    if (rows[index]) store.select(rows[index].id);
    document.getElementById(`row-${from + index}`)?.scrollIntoView({ block: 'nearest' });
  };
  const items = rows.map((row, index) => (
    <Row key={row.id} row={row} position={from + index} count={matching} store={store} />
  ));

  return (
    <aside class="roster" aria-label="Roster">
      <h2>
        Characters
        <small>{matching === total ? countText(total) : `${countText(matching)} of ${countText(total)}`}</small>
      </h2>
      <input
        type="search"
        placeholder="Search by id"
        aria-label="Search by id"
        maxLength={LIMITS.text}
        onInput={(event) => filter({ search: event.currentTarget.value })}
        onKeyDown={({ key, isComposing }) => {
          if (key !== 'Enter' || isComposing) return;
          list.current?.scrollTo(0, 0);
          store.selectFirstMatch();
        }}
      />
      {roster && matching === 0 && <p class="empty">{total === 0 ? 'Nobody yet.' : 'Nobody matches.'}</p>}
      <div
        class="rows"
        ref={list}
        role="listbox"
        tabIndex={0}
        aria-label="Characters"
        aria-activedescendant={selectedRow < 0 ? undefined : `row-${from + selectedRow}`}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: `${matching * ROW_HEIGHT}px`, paddingTop: `${from * ROW_HEIGHT}px` }}>{items}</div>
      </div>
      <StateFilter
        counts={roster?.counts}
        tags={roster?.tags}
        chosen={query.state}
        onChoose={(state) => filter({ state })}
      />
    </aside>
  );
}

interface RowProps {
  row: RosterRow;
  position: number;
  count: number;
  store: Store;
}

function Row({ row, position, count, store }: RowProps): VNode {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
    <div
      class="row"
      id={`row-${position}`}
      role="option"
      aria-selected={row.id === store.history?.id}
      aria-posinset={position + 1}
      aria-setsize={count}
      title={[row.id, ...row.states].join('\n')}
      style={{ height: `${ROW_HEIGHT}px` }}
      onClick={() => store.select(row.id)}
    >
      <Id id={row.id} />
      <small>{row.states.map(shortState).join(' · ') || 'at rest'}</small>
      <span class="bars" title={row.stamina === null ? 'Health' : 'Health and stamina'}>
        <i class="health" style={{ width: `${row.health * 100}%` }} />
        {row.stamina !== null && <i class="stamina" style={{ width: `${row.stamina * 100}%` }} />}
      </span>
    </div>
  );
}

/** Most states make sense without their region. */
function shortState(tag: string): string {
  const [region, state = ''] = tag.split('.');
  return ['low', 'empty', 'on'].includes(state) ? `${region} ${state}` : state;
}
