import type { VNode } from 'preact';
import { CharacterPane } from './character-pane.js';
import { Header } from './header.js';
import { Roster } from './roster.js';
import type { Store } from './store.js';
import { classes } from './words.js';

const TROUBLE = {
  lost: 'Disconnected. Trying again… What you see is the last that was heard.',
  refused: 'The server no longer takes this token; it has probably restarted. Open the new address that it printed.',
};

export function App({ store }: { store: Store }): VNode {
  const { status } = store;
  const trouble = status === 'lost' || status === 'refused' ? TROUBLE[status] : undefined;
  const alert = trouble ?? store.problem;
  return (
    <div class={classes('app', trouble && 'stale')}>
      <Header store={store} />
      {alert && (
        <p class="banner" role="alert">
          {alert}
        </p>
      )}
      <Roster store={store} />
      <CharacterPane store={store} />
    </div>
  );
}
