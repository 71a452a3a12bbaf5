import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CharacterPane } from './character/pane.js';
import { classes } from './common/words.js';
import { Header } from './header.js';
import { Roster } from './roster.js';
import { keptDraft } from './rules/draft.js';
import { LazyRulesPanel } from './rules/lazy-panel.js';
import type { ConnectionStatus } from './state/connection.js';
import type { Store } from './state/store.js';

const TROUBLE: Partial<Record<ConnectionStatus, string>> = {
  silent: 'The server is not answering. What you see is the last that was heard.',
  lost: 'Disconnected. Trying again… What you see is the last that was heard.',
  refused: 'The server no longer takes this token; it has probably restarted. Open the new address that it printed.',
};

export function App({ store }: { store: Store }): VNode {
  const [wantsRules, setWantsRules] = useState(() => keptDraft() !== undefined);
  const isTuning = wantsRules && store.hasControl;
  const trouble = TROUBLE[store.status];
  const alert = trouble ?? store.problem;
  return (
    <div class={classes('app', trouble && 'stale', isTuning && 'tuning')}>
      <Header store={store} isTuning={isTuning} onTune={() => setWantsRules(!isTuning)} />
      {alert && (
        <p class="banner" role="alert">
          {alert}
        </p>
      )}
      <Roster store={store} />
      <CharacterPane store={store} />
      <LazyRulesPanel store={store} isOpen={isTuning} />
    </div>
  );
}
