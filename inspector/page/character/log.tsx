import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Moment } from '../../protocol.js';
import { clockText } from '../common/words.js';
import type { History, LogLine } from '../state/history.js';
import { indexAt, isBefore } from '../state/moments.js';
import type { Store } from '../state/store.js';
import { dealtText } from './hit-rows.js';
import { CharacterLink, CueText, Reaction, Sent } from './log-text.js';

/** Scrubbing back reaches the older ones. */
const MAX_LINES = 200;

const NOTES = {
  gap: 'Some events are missing here: the page was cut off, or could not keep up.',
  arrived: 'Spawned.',
  left: 'Despawned.',
  retuned: 'The rules were changed.',
};
const ORIGINS = { send: 'host', request: 'player', self: 'itself' };

/** The newest line first, up to the moment that is shown. It holds still under the pointer, so that a click lands. */
export function Log({ store, history: latest }: { store: Store; history: History }): VNode {
  const { shownMoment, isScrubbing } = store;
  const [isHovered, setHovered] = useState(false);
  const history = useMemo(
    () => (isHovered && !isScrubbing ? latest.frozen() : latest),
    [latest, latest.life, isHovered, isScrubbing],
  );
  const isBehind = history.log.at(-1)?.times.at(-1) !== latest.log.at(-1)?.times.at(-1);
  const lines = history.log
    .filter(({ entry }) => !isBefore(shownMoment, entry))
    .slice(-MAX_LINES)
    .reverse();
  const time = (moment: Moment): VNode => (
    <button type="button" tabIndex={-1} title="Show this moment" onClick={() => store.scrubTo(moment, history)}>
      {clockText(moment.age)}
    </button>
  );
  return (
    <>
      {isBehind && <small class="held">Held under the pointer</small>}
      {/* Not on entering, which also fires when the log grows under a pointer at rest. */}
      <ol class="log" onPointerMove={() => setHovered(true)} onPointerLeave={() => setHovered(false)}>
        {lines.length === 0 && <li class="empty">Nothing has happened since you selected it.</li>}
        {lines.map(({ key, entry, times }) => {
          const count = indexAt(times, shownMoment) + 1;
          return (
            <li key={key} class={entry.kind === 'command' ? (entry.verdict.ok ? 'allowed' : 'refused') : entry.kind}>
              {time(times[count - 1] as Moment)}
              <p>
                <Text store={store} entry={entry} />
                {count > 1 && (
                  <span class="detail">
                    {' '}
                    ×{count} since {time(times[0] as Moment)}
                  </span>
                )}
                {'reactions' in entry && entry.reactions.map((it, index) => <Reaction key={index} {...it} />)}
              </p>
            </li>
          );
        })}
      </ol>
    </>
  );
}

function Text({ store, entry }: { store: Store } & Pick<LogLine, 'entry'>): VNode {
  if (entry.kind === 'command') {
    const { origin, phase, command, verdict } = entry;
    const completing = command?.type === 'begin' ? 'complete' : `complete ${command?.type}`;
    return (
      <>
        <span class="detail">{ORIGINS[origin]}</span>{' '}
        <Sent command={command} verdict={verdict} name={phase === 'complete' ? completing : undefined} />
      </>
    );
  }
  if (entry.kind === 'hit') {
    const { hit } = entry;
    const isTaken = hit.victim === store.history?.id;
    const other = isTaken ? hit.by : hit.victim;
    const isOpen = store.hit === hit;
    return (
      <>
        <button
          type="button"
          class="opener"
          title="Show how this hit was worked out"
          aria-expanded={isOpen}
          onClick={() => store.openHit(isOpen ? undefined : hit)}
        >
          {isTaken ? 'takes' : 'deals'} {dealtText(hit)} {hit.kind}
        </button>{' '}
        {other !== null && (
          <>
            {isTaken ? 'from' : 'to'} <CharacterLink id={other} />{' '}
          </>
        )}
        <span class="detail">{hit.source}</span>
      </>
    );
  }
  if (entry.kind === 'cue') return <CueText cue={entry.cue} guard={entry.guard} />;
  return <span class="detail">{entry.kind === 'reactions' ? entry.cause : NOTES[entry.kind]}</span>;
}
