import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../common/download.js';
import { Icon } from '../common/icons.js';
import { clockText, countText } from '../common/words.js';
import type { History } from '../state/history.js';
import type { Store } from '../state/store.js';

/** What the page and the file say about a journal that starts later than the log. */
function lateStartText(history: History, fromAge: number, fromStep: number): string | undefined {
  const missing = history.commandsBefore(fromStep);
  if (missing === 0 && fromAge <= history.start) return undefined;
  const commands = missing === 1 ? '1 earlier command' : `${countText(missing)} earlier commands`;
  return [
    `This journal runs only from ${clockText(fromAge)}${missing > 0 ? `, and lacks ${commands} of the log` : ''}.`,
    'A journal starts again after a relog, a change of rules or a lost connection, and drops its older half when full.',
  ].join(' ');
}

export function JournalButton({ store, history }: { store: Store; history: History }): VNode {
  const [note, setNote] = useState<string | undefined>(undefined);
  const save = async (): Promise<void> => {
    const { scenario, fromStep = 0 } = await store.press({ type: 'journal', id: history.id });
    if (!scenario) return;
    const character = scenario.characters?.[0];
    const lateStart = lateStartText(history, (typeof character === 'object' && character.save?.age) || 0, fromStep);
    setNote(lateStart);
    const about = [scenario.about, lateStart].filter(Boolean).join('\n');
    const name = `${history.id.replace(/[^\w-]/g, '_').slice(0, 64)}.scenario.json`;
    download(name, `${JSON.stringify({ ...scenario, about }, null, 2)}\n`, 'application/json');
  };
  return (
    <>
      <button
        type="button"
        title="Download what has happened to it lately, as a scenario for `vitalchart run`"
        disabled={store.status !== 'live'}
        onClick={save}
      >
        <Icon name="download" /> Journal
      </button>
      {note && (
        <p class="journal-note" role="alert">
          {note}
          <button type="button" onClick={() => setNote(undefined)}>
            Close
          </button>
        </p>
      )}
    </>
  );
}
