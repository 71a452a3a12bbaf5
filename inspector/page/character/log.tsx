import type { VNode } from 'preact';
import { cueText } from '../../../machines/catalogue.js';
import type { FollowUp } from '../../../machines/engine/host.js';
import type { Command, Verdict } from '../../../machines/types/commands.js';
import { clockText, detailText, fieldsText } from '../common/words.js';
import type { History, LogLine } from '../state/history.js';
import type { Store } from '../state/store.js';
import { Vetoes } from './vetoes.js';

/** Scrubbing back reaches the older ones. */
const MAX_LINES = 200;

const NOTES = {
  gap: 'Some events are missing here: the page was cut off, or could not keep up.',
  arrived: 'Spawned.',
  left: 'Despawned.',
  retuned: 'The rules were changed.',
};
const ORIGINS = { send: 'host', request: 'player', self: 'itself' };

/** The newest line first, up to the age that is shown. */
export function Log({ store, history }: { store: Store; history: History }): VNode {
  const { shownAge } = store;
  const lines = history.log
    .filter(({ entry }) => entry.age <= shownAge)
    .slice(-MAX_LINES)
    .reverse();
  const moment = (age: number): VNode => (
    <button type="button" tabIndex={-1} title="Show this moment" onClick={() => store.scrubTo(age)}>
      {clockText(age)}
    </button>
  );
  return (
    <ol class="log">
      {lines.length === 0 && <li class="empty">Nothing has happened since you selected it.</li>}
      {lines.map(({ key, entry, ages }) => {
        const times = ages.findLastIndex((age) => age <= shownAge) + 1;
        return (
          <li key={key} class={entry.kind === 'command' ? (entry.verdict.ok ? 'allowed' : 'refused') : entry.kind}>
            {moment(ages[times - 1] as number)}
            <p>
              <Text entry={entry} />
              {times > 1 && (
                <span class="detail">
                  {' '}
                  ×{times} since {moment(entry.age)}
                </span>
              )}
              {'reactions' in entry && entry.reactions.map((it, index) => <Reaction key={index} {...it} />)}
            </p>
          </li>
        );
      })}
    </ol>
  );
}

function Reaction({ reaction, command, verdict }: FollowUp): VNode {
  return (
    <span class="reaction">
      <span class="detail">↳ {reaction}</span> <Sent command={command} verdict={verdict} />
    </span>
  );
}

function Sent({ command, verdict }: { command: Command | null; verdict: Verdict }): VNode {
  const { ok, ...outcome } = verdict;
  return (
    <>
      <b class={ok ? undefined : 'turned-down'}>{command?.type ?? 'bad request'}</b> {command && detailText(command)}
      {verdict.ok ? <span class="detail"> {fieldsText(outcome)}</span> : <Vetoes vetoes={verdict.vetoes} />}
    </>
  );
}

function Text({ entry }: Pick<LogLine, 'entry'>): VNode {
  if (entry.kind === 'command') {
    return (
      <>
        <span class="detail">{ORIGINS[entry.origin]}</span> <Sent {...entry} />
      </>
    );
  }
  if (entry.kind === 'reactions') return <span class="detail">{entry.cause}</span>;
  if (entry.kind !== 'cue') return <span class="detail">{NOTES[entry.kind]}</span>;
  const { cue, guard } = entry;
  if (cue.type === 'changed') {
    return (
      <>
        <span class="detail">{cue.region}</span> {cue.from} → <b class="to">{cue.to}</b>{' '}
        {guard && <span class="detail">[{guard}]</span>}
      </>
    );
  }
  const { type, id: _id, age: _age, ...fields } = cue;
  const known = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  return (
    <span title={cueText(cue)}>
      <span class="detail">cue</span> <b>{type}</b> {fieldsText(known)}
    </span>
  );
}
