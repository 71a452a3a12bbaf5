import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { clockText } from '../common/words.js';
import type { Store } from '../state/store.js';
import { Chip, Chips } from './chips.js';
import { CommandForm } from './command-form.js';
import { ExplanationCard } from './explanation.js';
import { Gauges } from './gauges.js';
import { HitCard } from './hit-card.js';
import { JournalButton } from './journal-button.js';
import { Log } from './log.js';
import { Scrubber } from './scrubber.js';
import { Statechart } from './statechart.js';
import { WhyNot } from './why-not.js';

/** Those that answer "why will it not get up?". In a small window they would push the others out of sight. */
const FIRST_OPEN = innerWidth < 1100 ? [] : ['life', 'mobility', 'stamina'];
const TABS = ['Gauges', 'Why not?', 'Log'];

export function CharacterPane({ store }: { store: Store }): VNode {
  // Kept here, so that they outlast a change of character.
  const [open, setOpen] = useState(FIRST_OPEN);
  const [gauge, setGauge] = useState('stamina');
  const [tab, setTab] = useState('Log');
  const { history: present, shown: history, shownMoment } = store;
  const shownAge = shownMoment.age;
  const view = history?.viewAt(shownMoment);
  const setup = history?.setupAt(shownMoment);
  if (!present || !history || !setup || !view) return <EmptyPane store={store} />;
  const { chart, profile } = setup;
  const { forms } = present.setupAt() ?? setup;
  const names = chart.regions.map(({ name }) => name);
  const isAllOpen = names.every((name) => open.includes(name));
  return (
    <main class="character">
      <div class="title">
        <h2>{history.id}</h2>
        <ul class="chips" aria-label="Timers and effects">
          {!present.isPresent && <li class="gone">Not in the world. This is the last that was seen.</li>}
          {view.age < shownAge && <li class="gone">This moment was missed. Showing {clockText(view.age)}.</li>}
          <Chips store={store} view={view} {...history.extrasAt(shownMoment)} />
          {profile !== null && <Chip kind="profile" name={profile} />}
        </ul>
        <button
          type="button"
          aria-pressed={isAllOpen}
          title="Or click the name of one region"
          onClick={() => setOpen(isAllOpen ? [] : names)}
        >
          All guards
        </button>
        <JournalButton key={present.id} store={store} history={present} />
      </div>
      <Statechart
        store={store}
        chart={chart}
        states={view.states}
        open={open}
        onToggle={(name) => setOpen((old) => (old.includes(name) ? old.filter((it) => it !== name) : [...old, name]))}
      />
      <ExplanationCard store={store} />
      {store.hit && <HitCard store={store} hit={store.hit} />}
      <datalist id="others">
        {store.roster?.rows.map(({ id }) => id !== history.id && <option key={id} value={id} />)}
      </datalist>
      <Scrubber store={store} history={history} />
      <div class="panels" data-tab={tab}>
        <fieldset class="segments tabs" aria-label="Panel">
          {TABS.map((name) => (
            <button type="button" key={name} aria-pressed={name === tab} onClick={() => setTab(name)}>
              {name}
            </button>
          ))}
        </fieldset>
        <Gauges store={store} history={history} view={view} age={shownAge} chosen={gauge} onChoose={setGauge} />
        <WhyNot store={store} {...history.verdictsAt(shownMoment)} />
        <section class="panel events" aria-label="Log">
          <h2>Log</h2>
          <Log store={store} history={history} />
        </section>
        {store.hasControl && <CommandForm store={store} id={history.id} forms={forms} />}
      </div>
    </main>
  );
}

function EmptyPane({ store: { history, roster } }: { store: Store }): VNode {
  const [title, advice] =
    history?.isPresent === false
      ? [`“${history.id}” is not in the world`, 'It will show here as soon as it spawns.']
      : roster?.total === 0
        ? ['Nobody is in this world', 'Characters show here as soon as the host calls world.spawn(id).']
        : ['', 'Waiting for the server…'];
  return (
    <main class="vacancy">
      {title && <h2>{title}</h2>}
      <p>{advice}</p>
    </main>
  );
}
